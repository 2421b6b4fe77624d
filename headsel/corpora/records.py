"""The one shape that every file format is read into."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple


class Record(NamedTuple):
    """A row's values by column name, and its place for messages, such as "news.csv, line 7"."""

    place: str
    fields: Mapping[str, Any]


def listing(names: Iterable[object], most: int = 12) -> str:
    """Names from a user's file, quoted and cut to fit a one-line message."""
    texts = [" ".join(str(name).split()) for name in islice(names, most + 1)]
    shown = [f"'{text}'" if len(text) <= 40 else f"'{text[:39]}…'" for text in texts[:most]]
    return ", ".join(shown + ["…"] * (len(texts) > most)) or "none"
