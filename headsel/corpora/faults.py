"""Bad records: stop at the first, or go on and count them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from headsel.common.notices import Notice, Notify
from headsel.corpora.articles import Article
from headsel.corpora.records import Record
from headsel.errors import HeadselError

_Read = TypeVar("_Read", Article, Record)
_PLACES_NAMED = 20


@dataclass
class BadRecords:
    """Those met in a reading. Without `skip`, the first is an error."""

    skip: bool = False
    count: int = 0
    places: list[str] = field(default_factory=list)  # of the first few; the first has its cause

    def watch(self, items: Iterable[_Read]) -> Iterator[_Read]:
        """The same articles or records, with those that stand in for bad ones."""
        for item in items:
            if item.error:
                if not self.skip:
                    raise HeadselError(f"{item.error}; --skip-bad goes on past such records")
                self.count += 1
                if len(self.places) < _PLACES_NAMED:
                    self.places.append(item.place if self.places else item.error)
            yield item

    def drop(self, items: Iterable[_Read]) -> Iterator[_Read]:
        """Those that could be read."""
        return (item for item in self.watch(items) if not item.error)

    def add(self, other: "BadRecords") -> None:
        self.count += other.count
        self.places = [*self.places, *other.places][:_PLACES_NAMED]

    def report(self, notify: Notify) -> None:
        if self.count:
            where = " | ".join(self.places + ["…"] * (self.count > len(self.places)))
            records = "record" if self.count == 1 else "records"
            notify(Notice("bad-records", f"skipped {self.count:,} bad {records}: {where}"))
