"""Bad records: stop at the first, or go on and count them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from headsel.common.notices import Notice, Notify
from headsel.corpora.articles import Article
from headsel.corpora.records import BadRecord, Record
from headsel.corpora.streams import NOT_TEXT, UNDECODED
from headsel.errors import HeadselError

_PLACES_NAMED = 20


@dataclass
class BadRecords:
    """Those met in a reading. Without `skip`, the first is an error."""

    skip: bool = False
    count: int = 0
    places: list[str] = field(default_factory=list)  # of the first few; the first has its cause

    def meet(self, place: str, error: str) -> None:
        if not self.skip:
            raise HeadselError(f"{error}; --skip-bad goes on past such records")
        self.count += 1
        if len(self.places) < _PLACES_NAMED:
            self.places.append(place if self.places else error)

    def watch(self, articles: Iterable[Article]) -> Iterator[Article]:
        """The same articles, with those that stand in for bad records."""
        for article in articles:
            if article.error:
                self.meet(article.place, article.error)
            yield article

    def drop(self, articles: Iterable[Article]) -> Iterator[Article]:
        """The articles that could be read."""
        return (article for article in self.watch(articles) if not article.error)

    def add(self, other: "BadRecords") -> None:
        self.count += other.count
        self.places = [*self.places, *other.places][:_PLACES_NAMED]

    def report(self, notify: Notify) -> None:
        if self.count:
            where = " | ".join(self.places + ["…"] * (self.count > len(self.places)))
            records = "record" if self.count == 1 else "records"
            notify(Notice("bad-records", f"skipped {self.count:,} bad {records}: {where}"))


def sound_records(records: Iterable[Record], skip_bad: bool, notify: Notify) -> Iterator[Record]:
    """The records that could be read, for a caller that may use any of their fields."""
    bad = BadRecords(skip_bad)
    for record in records:
        if isinstance(record, BadRecord):
            bad.meet(record.place, record.error)
        elif _is_undecoded(record):
            bad.meet(record.place, f"{record.place}: {NOT_TEXT}")
        else:
            yield record
    bad.report(notify)


def _is_undecoded(record: Record) -> bool:
    values: list[object] = [dict(record.fields)]
    for value in values:  # it grows as nested values are opened
        if isinstance(value, str) and UNDECODED in value:
            return True
        if isinstance(value, dict | list | tuple):
            values += value.items() if isinstance(value, dict) else value
    return False
