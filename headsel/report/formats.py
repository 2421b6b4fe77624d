"""What the reports of every experiment have in common."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from headsel.corpora import Corpus
from headsel.report.tables import Column, Table

# Left alone by `json`, though some terminals obey them.
_CONTROL = {code: f"\\u{code:04x}" for code in range(0x7F, 0xA0)}


def to_json(result: Mapping[str, Any]) -> str:
    return json.dumps(result, ensure_ascii=False, indent=2, allow_nan=False).translate(_CONTROL)


def to_csv(records: Sequence[Mapping[str, Any]], corpus: str, signature: str) -> str:
    """CSV has no title, so every row says where it came from."""
    columns = [Column(name) for name in (*records[0], "corpus", "signature")]
    return Table(columns, [(*row.values(), corpus, signature) for row in records]).render("csv")


def show_interval(low: float, high: float) -> str:
    return f"{low:.3f}–{high:.3f}"


def caveat(note: str) -> str:
    return f"The articles are {note}: do not quote these figures as results."


def caveats(corpus: Corpus) -> list[str]:
    return [caveat(corpus.note)] if corpus.note else []
