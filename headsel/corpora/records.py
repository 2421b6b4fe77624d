"""The one shape that every file format is read into."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple


class Record(NamedTuple):
    """A row's values by column name, and its place for messages, such as "news.csv, line 7".

    One that can't be read has an `error`, and only those fields that could be, such as its id.
    Its reader goes on, for `faults` to stop or skip. A fault of the whole file is raised instead.
    """

    place: str
    fields: Mapping[str, Any]
    error: str = ""


def bad_record(place: str, problem: str, fields: Mapping[str, Any] | None = None) -> Record:
    """A record whose `error` names its place and its problem."""
    return Record(place, fields or {}, f"{place}: {problem}")


def listing(names: Iterable[object], most: int = 12) -> str:
    """Names from a user's file, quoted and cut to fit a one-line message."""
    texts = [" ".join(str(name).split()) for name in islice(names, most + 1)]
    shown = [f"'{text}'" if len(text) <= 40 else f"'{text[:39]}…'" for text in texts[:most]]
    return ", ".join(shown + ["…"] * (len(texts) > most)) or "none"
