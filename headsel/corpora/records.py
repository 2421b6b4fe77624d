"""The one shape that every file format is read into."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple, Self


class Record(NamedTuple):
    """A row's values by column name, and its place for messages, such as "news.csv, line 7"."""

    place: str
    fields: Mapping[str, Any]


class BadRecord(Record):
    """Yielded in place of a record that can't be read, so that its reader can go on.

    Whoever reads the records then stops or skips it, as `skip_bad` says. `fields` are any that
    could be read, such as its id. A fault of the whole file is raised instead.

    >>> BadRecord("news.jsonl, line 2", "not valid JSON").error
    'news.jsonl, line 2: not valid JSON'
    """

    error: str

    def __new__(cls, place: str, problem: str, fields: Mapping[str, Any] | None = None) -> Self:
        """`problem` may be a whole message that already opens with the place."""
        record = super().__new__(cls, place, fields or {})
        record.error = problem if problem.startswith(place) else f"{place}: {problem}"
        return record


def listing(names: Iterable[object], most: int = 12) -> str:
    """Names from a user's file, quoted and cut to fit a one-line message."""
    texts = [" ".join(str(name).split()) for name in islice(names, most + 1)]
    shown = [f"'{text}'" if len(text) <= 40 else f"'{text[:39]}…'" for text in texts[:most]]
    return ", ".join(shown + ["…"] * (len(texts) > most)) or "none"
