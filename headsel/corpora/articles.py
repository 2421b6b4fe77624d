"""Records become articles: find the columns, and read their cells as text."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from headsel.common import limits
from headsel.common.notices import Notice
from headsel.corpora.cells import as_text
from headsel.corpora.columns import Columns
from headsel.corpora.records import Record
from headsel.corpora.streams import check_length
from headsel.errors import HeadselError

# JSON records may leave keys out, so a column is missing only if this many records lack it.
_RECORDS_SEARCHED = 1000
_QUESTION_MARKS = (
    "the text is mostly question marks, as when Excel saves Telugu as plain CSV; "
    'save the original as "CSV UTF-8" or as .xlsx'
)


class Article(NamedTuple):
    """One article. A headline or body that the source lacks is an empty string."""

    id: str
    headline: str
    body: str


def to_articles(
    records: Iterable[Record], columns: Columns, source: str, *, headlines: bool, opens: bool = True
) -> Iterator[Article]:
    """One article a record.

    Records that open a source must show a column for the body, for any role that the user named,
    and with `headlines` for the headline.
    """
    needed = ["body", *(["headline"] if headlines else []), *columns.given]
    if opens:
        records = _with_columns(records, columns, needed, source)
    place = source

    @lru_cache(maxsize=1024)
    def column(role: str, names: tuple[str, ...]) -> str | None:
        try:
            return columns.find(role, names, place)
        except HeadselError:
            if role == "headline" and role not in needed:
                return None  # not worth a refusal where no headline is needed
            raise

    for number, record in enumerate(records, 1):
        place, names = record.place, tuple(record.fields)
        id_key, headline_key, body_key = (column(role, names) for role in Article._fields)
        body = _text(record, body_key)
        if number == 1 and body.count("?") > max(10, len(body) / 2):
            columns.notify(Notice("encoding", f"{place}: {_QUESTION_MARKS}"))
        yield Article(
            _text(record, id_key).strip() or str(number), _text(record, headline_key).strip(), body
        )


def _with_columns(
    records: Iterable[Record], columns: Columns, roles: Sequence[str], source: str
) -> Iterator[Record]:
    """The same records, once the opening ones have shown a column for each role."""
    records = iter(records)
    opening, names = [], dict[str, None]()
    lacking: list[str] = []
    for record in islice(records, _RECORDS_SEARCHED):
        opening.append(record)
        names.update(dict.fromkeys(record.fields))
        found = columns.roles(record.fields)
        lacking = [role for role in lacking or roles if role not in found]
        if not lacking:
            break
    if lacking:
        raise columns.missing(lacking[0], names, source)
    return chain(opening, records)


def _text(record: Record, column: str | None) -> str:
    if column is None:
        return ""
    try:
        text = as_text(record.fields[column])
    except (ValueError, RecursionError) as error:
        raise HeadselError(f"{record.place}: '{column}' does not hold text: {error}") from error
    check_length(len(text), limits.MAX_ARTICLE_CHARACTERS, record.place)
    return text
