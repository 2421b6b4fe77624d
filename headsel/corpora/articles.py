"""Records become articles: find the columns, and read their cells as text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache
from typing import Any

from headsel.common import limits
from headsel.common.notices import Notice
from headsel.corpora.cells import as_label, as_text, is_list, listed
from headsel.corpora.columns import Columns, links
from headsel.corpora.records import Record, listing
from headsel.corpora.splits import part_in
from headsel.corpora.streams import NOT_TEXT, check_length
from headsel.errors import HeadselError
from headsel.text.markup import to_plain_text

_QUESTION_MARKS = (
    "the text is mostly question marks, as when Excel saves Telugu as plain CSV; "
    'save the original as "CSV UTF-8" or as .xlsx'
)
# What a table's totals and units rows have in the body's place: "1,204", "(words)".
_NO_BODY = re.compile(r"[\d\s.,%+\-–—₹$]*+|\s*+[(\[][^\s()\[\]]{1,12}[)\]]\s*+")


@dataclass(frozen=True, slots=True)
class Article:
    """One article. What its source lacks is an empty string.

    Attributes:
        references: every headline that the record gave, if it gave several.
        error: why the record could not be read. It then has no headline and no body.
        place: where the record stands, as in "news.csv, line 7".
        link: its address on the web, if the record gave one.
        part: "train", "dev" or "test", if it is read for training and its source is split.
        converted: whether markup was removed from the body.
        numbered: whether the id is only the record's number.
    """

    id: str
    headline: str
    body: str
    _: KW_ONLY
    references: tuple[str, ...] = field(default=(), repr=False)
    error: str = ""
    place: str = field(default="", repr=False, compare=False)
    link: str = field(default="", repr=False, compare=False)
    part: str = field(default="", repr=False, compare=False)
    converted: bool = field(default=False, repr=False, compare=False)
    numbered: bool = field(default=False, repr=False, compare=False)


def has_body(body: str) -> bool:
    """Whether it is more than a blank, a total or a unit."""
    return not _NO_BODY.fullmatch(body)


def to_articles(
    records: Iterable[Record], columns: Columns, source: str, *, opens: bool = True
) -> Iterator[Article]:
    """One article a record. One that can't be read has an `error`, for `faults` to act on.

    Records that open a source must show a column for each role that the job needs or the user
    named. A headline can fail a record only in a job that uses it.
    """
    needed = ["body", *(["headline"] if columns.job in ("train", "check") else []), *columns.given]
    records = columns.requiring(needed if opens else [], records, source)

    @lru_cache(maxsize=1024)
    def column(role: str, names: tuple[str, ...]) -> str | None:
        return columns.find(role, names, place)

    further = lru_cache(maxsize=1024)(columns.references)
    for number, record in enumerate(records, 1):
        (place, fields, error), names = record, tuple(record.fields)
        if opens and not error:  # a doubt over the first one's columns is the file's fault
            for role in ("id", "headline", "body"):
                column(role, names)
            opens = False
        label, given, part, titles = "", "", "", tuple[str, ...]()
        try:
            if (key := column("id", names)) is not None:
                label = as_label(fields[key])
            if not error:
                titles = _headlines(record, column("headline", names), further(names), columns)
                key = column("body", names)
                given = "" if key is None else _text(fields[key], key, place)
                if columns.job == "train" and titles and has_body(given):
                    part = part_in(fields, place)
        except HeadselError as fault:
            error, titles = str(fault), ()
        if number == 1 and given.count("?") > max(10, len(given) / 2):
            columns.notify(Notice("encoding", f"{place}: {_QUESTION_MARKS}"))
        body = to_plain_text(given)
        yield Article(
            label or str(number),
            "".join(titles[:1]),
            body,
            references=titles if len(titles) > 1 else (),
            error=error,
            place=place,
            link=next(filter(None, (as_label(fields[name]).strip() for name in links(names))), ""),
            part=part,
            converted=body != given,
            numbered=not label,
        )


def _headlines(
    record: Record, main: str | None, further: Sequence[str], columns: Columns
) -> tuple[str, ...]:
    """Each distinct headline of a record, its own first."""
    found: dict[str, None] = {}
    for column in ([] if main is None else [main]) + list(further):
        value = listed(record.fields[column])
        if column != main and any(found) and _cites(value, column):
            if columns.job == "train":
                cause = f"not reading {listing([column])}, as it holds no list of headlines"
                columns.announce("references", column, f"{record.place}: {cause}")
            continue
        try:
            for item in value if is_list(value) else [value]:
                found[to_plain_text(_text(item, column, record.place)).strip()] = None
        except HeadselError:
            if columns.job != "select":
                raise
    longest, most = max(map(len, found), default=0), limits.MAX_HEADLINE_CHARACTERS
    if longest > most and columns.job == "check":
        raise HeadselError(
            f"{record.place}: its headline has {longest:,} characters, past the limit of {most:,}"
        )
    return tuple(filter(None, found))


def _cites(value: Any, column: str) -> bool:
    """Whether a `references` column holds the article's sources, and not more headlines."""
    if not is_list(value):
        return bool(as_label(value)) and not any(map(str.isdecimal, column))
    return any(
        isinstance(item, Mapping) or str(item).startswith(("http://", "https://")) for item in value
    )


def _text(value: Any, column: str, place: str) -> str:
    try:
        text = as_text(value)
    except UnicodeError as error:
        raise HeadselError(f"{place}: {NOT_TEXT}") from error
    except (ValueError, RecursionError) as error:
        problem = f"{place}: '{column}' does not hold text: {error}"
        if isinstance(value, Mapping):
            problem += f" (its fields: {listing(value, 5)}; name one as {column}.FIELD)"
        raise HeadselError(problem) from error
    check_length(len(text), limits.MAX_ARTICLE_CHARACTERS, place)
    return text
