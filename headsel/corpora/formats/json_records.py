"""JSON and JSON Lines. Either is read under either extension, since exports mix them up."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any

from headsel.common import limits
from headsel.corpora import streams
from headsel.corpora.columns import Columns
from headsel.corpora.formats.json_layouts import unwrap
from headsel.corpora.records import Record, bad_record
from headsel.corpora.streams import Line, StrPath
from headsel.errors import HeadselError

# Numbers stay as written, so that the id 1.10 is not 1.1. NaN is how Python writes a missing value.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
_BLANK = " \t\n\ufeff"  # joining files leaves their byte order marks at the starts of lines
_NOT_BLANK = re.compile(f"[^{_BLANK}]")
_OPENS_DOCUMENT = re.compile(r'\{$|\[\s*(?:[\[\]{"]|$)')


def read_json(path: StrPath, columns: Columns, by_line: bool) -> Iterator[Record]:
    """The articles of a document, or one record a line, each as soon as its line arrives.

    `by_line` is what the extension promises, which holds unless the opening shows otherwise.
    """
    name, chunks = streams.display_name(path), streams.read_chunks(path, lenient=True)
    limit = limits.MAX_ROW_CHARACTERS if by_line else limits.MAX_JSON_CHARACTERS
    split = partial(streams.split_lines, name=name, limit=limit, lenient=by_line)
    seen: list[str] = []
    filled = filter(None, (line.strip(_BLANK) for line in split(_noting(chunks, seen))))
    opening = list(islice(filled, 1 if by_line else 2))
    chunks = chain(seen, chunks)
    del filled  # which may hold a whole document's line
    if by_line:
        by_line = not (opening and _OPENS_DOCUMENT.match(opening[0]))
    else:
        by_line = len(opening) == 2 and _are_lines(*opening)
    if by_line:
        yield from line_records(enumerate(split(chunks), 1), name)
        return
    values = _values(streams.join_text(chunks, name, limits.MAX_JSON_CHARACTERS), name, 1)
    for number, row in enumerate(chain.from_iterable(unwrap(v, columns, name) for v in values), 1):
        yield _record(f"{name}, record {number}", row)


def _noting(chunks: Iterator[str], seen: list[str]) -> Iterator[str]:
    """`itertools.tee` would keep dozens of chunks alive for as long as the file is read."""
    for chunk in chunks:
        seen.append(chunk)
        yield chunk


def _are_lines(first: str, second: str) -> bool:
    """Whether each is in braces, or a whole object has a broken line after it and not a "{"."""
    if first[0] + first[-1] == second[0] + second[-1] == "{}":
        return True
    return second != "{" and not next(line_records([(1, first)], "")).error


def line_records(lines: Iterable[Line], name: str) -> Iterator[Record]:
    """The records on some numbered lines. A line that is not all JSON is one bad record."""
    for number, line in lines:
        place = f"{name}, line {number}"
        try:
            yield from [_record(place, value) for value in _values(line, name, number)]
        except HeadselError as error:
            yield Record(place, {}, str(error))


def _values(text: str, name: str, first_line: int) -> Iterator[Any]:
    """The JSON values in a text. There may be several in a row, as jq prints them."""
    end = 0
    while start := _NOT_BLANK.search(text, end):
        try:
            value, end = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            place = f"{name}, line {first_line + error.lineno - 1}"
            raise HeadselError(f"{place}: {_problem(error)}") from error
        except RecursionError as error:
            raise HeadselError(f"{name}, line {first_line}: JSON nested too deeply") from error
        yield value


def _problem(error: json.JSONDecodeError) -> str:
    found = error.doc[error.pos : error.pos + 20].partition("\n")[0]
    if found == streams.LONG_LINE:
        return streams.too_long(limits.MAX_ROW_CHARACTERS)
    if streams.UNDECODED[0] in found:
        return streams.NOT_TEXT
    cause = error.msg.removesuffix(" at").lower()
    shown = f": {found!r}" if found else ", but the line ends"
    return f"not valid JSON at column {error.colno} ({cause}{shown})"


def _record(place: str, value: Any) -> Record:
    if isinstance(value, HeadselError):
        return bad_record(place, str(value))
    if not isinstance(value, dict):
        return bad_record(place, 'expected an object, such as {"headline": …, "body": …}')
    return Record(place, value)
