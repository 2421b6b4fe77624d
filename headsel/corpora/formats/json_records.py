"""JSON and JSON Lines. Either is read under either extension, since exports mix them up."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from headsel.common import limits
from headsel.corpora.columns import Columns
from headsel.corpora.formats.json_layouts import unwrap
from headsel.corpora.records import BadRecord, Record
from headsel.corpora.streams import (
    LONG_LINE,
    NOT_TEXT,
    UNDECODED,
    StrPath,
    display_name,
    join_text,
    read_chunks,
    split_lines,
    too_long,
)
from headsel.errors import HeadselError

# Numbers stay as written, so that the id 1.10 is not 1.1. NaN is how Python writes a missing value.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
_BLANK = " \t\n\ufeff"  # joining files leaves their byte order marks at the starts of lines
_NOT_BLANK = re.compile(f"[^{_BLANK}]")
_OPENS_DOCUMENT = re.compile(r'\{$|\[\s*(?:[\[\]{"]|$)')


def read_json_lines(path: StrPath, columns: Columns) -> Iterator[Record]:
    """One record a line, each as soon as its line arrives."""
    name = display_name(path)
    lines = _lines(path, limits.MAX_ROW_CHARACTERS, lenient=True)
    for number, line in lines:
        if opening := line.strip(_BLANK):
            if _OPENS_DOCUMENT.match(opening):
                yield from _document(chain([(number, line)], lines), name, number, columns)
            else:
                yield from line_records(chain([(number, line)], lines), name)


def read_json(path: StrPath, columns: Columns) -> Iterator[Record]:
    """The articles of a document. If it opens as JSON Lines do, it is streamed instead."""
    name = display_name(path)
    lines = _lines(path, limits.MAX_JSON_CHARACTERS)
    opening: list[tuple[int, str]] = []
    filled: list[str] = []  # the first and last character of each line that has any
    for number, line in lines:
        if filled or line.strip(_BLANK):
            opening.append((number, line))
        if stripped := line.strip(_BLANK):
            filled.append(stripped[0] + stripped[-1])
        if len(filled) == 2:
            break
    if filled == ["{}", "{}"] or (len(filled) == 2 and _opens_lines(opening[0][1], filled[1])):
        yield from line_records(chain(opening, lines), name)
    elif opening:
        yield from _document(chain(opening, lines), name, opening[0][0], columns)


def _opens_lines(first: str, second: str) -> bool:
    """Whether a whole object is followed by a broken line, and not by one that is spread out."""
    return second != "{{" and not isinstance(next(line_records([(1, first)], "")), BadRecord)


def _lines(path: StrPath, limit: int, lenient: bool = False) -> Iterator[tuple[int, str]]:
    chunks = read_chunks(path, lenient=True)
    return enumerate(split_lines(chunks, display_name(path), limit, lenient=lenient), 1)


def line_records(lines: Iterable[tuple[int, str]], name: str) -> Iterator[Record]:
    """The records on some numbered lines. A line that is not all JSON is one bad record."""
    for number, line in lines:
        place = f"{name}, line {number}"
        try:
            records = [_record(place, value) for value in _values(line, name, number)]
        except HeadselError as error:
            records = [BadRecord(place, str(error))]
        yield from records


def _document(
    lines: Iterable[tuple[int, str]], name: str, first_line: int, columns: Columns
) -> Iterator[Record]:
    text = join_text((line + "\n" for _, line in lines), name, limits.MAX_JSON_CHARACTERS)
    rows = (
        row for value in _values(text, name, first_line) for row in unwrap(value, columns, name)
    )
    for number, row in enumerate(rows, 1):
        yield _record(f"{name}, record {number}", row)


def _values(text: str, name: str, first_line: int) -> Iterator[Any]:
    """The JSON values in a text. There may be several in a row, as jq prints them."""
    end = 0
    while start := _NOT_BLANK.search(text, end):
        try:
            value, end = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            fault = _past_trailing_comma(error)
            place = f"{name}, line {first_line + fault.lineno - 1}"
            raise HeadselError(f"{place}: {_problem(fault)}") from error
        except RecursionError as error:
            raise HeadselError(f"{name}, line {first_line}: JSON nested too deeply") from error
        yield value


def _past_trailing_comma(error: json.JSONDecodeError) -> json.JSONDecodeError:
    """Python points at the comma from 3.13 on, and before that at the bracket after it."""
    if "trailing comma" in error.msg and (bracket := _NOT_BLANK.search(error.doc, error.pos + 1)):
        return json.JSONDecodeError(error.msg, error.doc, bracket.start())
    return error


def _problem(error: json.JSONDecodeError) -> str:
    found = error.doc[error.pos : error.pos + 20].partition("\n")[0]
    if found == LONG_LINE:
        return too_long(limits.MAX_ROW_CHARACTERS)
    if UNDECODED[0] in found:
        return NOT_TEXT
    shown = f": {found!r}" if found else ", but the text ends"
    return (
        f"not valid JSON at column {error.colno} ({error.msg.removesuffix(' at').lower()}{shown})"
    )


def _record(place: str, value: Any) -> Record:
    if isinstance(value, HeadselError):
        return BadRecord(place, str(value))
    if not isinstance(value, dict):
        return BadRecord(place, 'expected an object, such as {"headline": …, "body": …}')
    return Record(place, value)
