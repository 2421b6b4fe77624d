"""What every experiment's result can do: be printed, and be given as records."""

import json
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from headsel.errors import HeadselError
from headsel.evaluation.seen import LEARNERS
from headsel.output.records import Setup
from headsel.output.tables import Column, Table

if TYPE_CHECKING:
    import pandas


FORMATS = "table", "json", "csv", "markdown", "latex"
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


def show_p(p_value: float) -> str:
    return "<0.001" if p_value < 0.001 else f"{p_value:.3f}"


def show_seen(setup: Setup) -> list[str]:
    total = setup.test_articles
    return [
        f"Not held out: {LEARNERS[learner]} {len(ids):,} of the {total:,} test articles."
        for learner, ids in setup.seen.items()
    ]


def caveats(*notes: str) -> list[str]:
    distinct = dict.fromkeys(filter(None, notes))
    return [f"The articles are {note}: do not quote these figures as results." for note in distinct]


class Result(ABC):
    _FORMATS: ClassVar[tuple[str, ...]] = FORMATS
    rows: Sequence[NamedTuple]
    signature: str
    setup: Setup

    def __repr__(self) -> str:
        return self.render()

    def render(self, output_format: str = "table") -> str:
        """As "table", "json", "csv", "markdown" or "latex"."""
        if output_format not in self._FORMATS:
            formats = ", ".join(self._FORMATS)
            raise HeadselError(f"there is no format {output_format!r}; choose from {formats}")
        if output_format == "json":
            return to_json(self.to_dict())
        if output_format == "csv":
            return to_csv(self._records(), self.setup.label, self.signature)
        label = f"{type(self).__name__} {self.setup.corpus}"
        tables = (replace(t, label=t.label or label) for t in self._tables(output_format))
        return "\n\n".join(table.render(output_format) for table in tables)

    def to_frame(self) -> "pandas.DataFrame":
        """`rows` as a table."""
        import pandas

        return pandas.DataFrame(self.rows)

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return {
            "corpus": self.setup.corpus,
            "note": self.setup.training_note or self.setup.test_note,
            "title": self.setup.title,
            "signature": self.signature,
            "seen": dict(self.setup.seen),
        }

    def _records(self) -> list[dict[str, Any]]:
        return [row._asdict() for row in self.rows]

    def _notes(self, *own: str) -> list[str]:
        warned = caveats(self.setup.training_note, self.setup.test_note)
        return [*warned, *own, *show_seen(self.setup), f"Signature: {self.signature}"]

    def _tables(self, output_format: str) -> list[Table]:
        return [self._table()]

    @abstractmethod
    def _table(self) -> Table: ...
