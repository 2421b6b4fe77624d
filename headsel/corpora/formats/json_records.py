"""JSON and JSON Lines. Either is read under either extension, since exports mix them up."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from headsel.common import limits
from headsel.corpora.columns import Columns
from headsel.corpora.formats.json_layouts import unwrap
from headsel.corpora.records import Record
from headsel.corpora.streams import StrPath, display_name, join_text, read_chunks, split_lines
from headsel.errors import HeadselError

# Numbers stay as written, so that the id 1.10 is not 1.1. NaN is how Python writes a missing value.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
_BLANK = " \t\n\ufeff"  # joining files leaves their byte order marks at the starts of lines
_NOT_BLANK = re.compile(f"[^{_BLANK}]")


def read_json_lines(path: StrPath, columns: Columns) -> Iterator[Record]:
    """One record a line, each as soon as its line arrives."""
    name = display_name(path)
    lines = _lines(path, limits.MAX_ROW_CHARACTERS)
    for number, line in lines:
        if opening := line.strip(_BLANK):
            if opening == "{" or opening.startswith("["):
                yield from _document(chain([(number, line)], lines), name, number, columns)
            else:
                yield from line_records(chain([(number, line)], lines), name)


def read_json(path: StrPath, columns: Columns) -> Iterator[Record]:
    """The articles of a document. If the first two lines are objects, it is streamed instead."""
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
    if filled == ["{}", "{}"]:
        yield from line_records(chain(opening, lines), name)
    elif opening:
        yield from _document(chain(opening, lines), name, opening[0][0], columns)


def _lines(path: StrPath, limit: int) -> Iterator[tuple[int, str]]:
    return enumerate(split_lines(read_chunks(path), display_name(path), limit), 1)


def line_records(lines: Iterable[tuple[int, str]], name: str) -> Iterator[Record]:
    """The records on some numbered lines."""
    for number, line in lines:
        for value in _values(line, name, number):
            yield _record(f"{name}, line {number}", value)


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
            found = text[error.pos : error.pos + 20].partition("\n")[0]
            raise HeadselError(
                f"{name}, line {first_line + error.lineno - 1}: not valid JSON at column "
                f"{error.colno} ({error.msg.removesuffix(' at').lower()}"
                + (f": {found!r})" if found else ", but the text ends)")
            ) from error
        except RecursionError as error:
            raise HeadselError(f"{name}, line {first_line}: JSON nested too deeply") from error
        yield value


def _record(place: str, value: Any) -> Record:
    if not isinstance(value, dict):
        raise HeadselError(f'{place}: expected an object, such as {{"headline": …, "body": …}}')
    return Record(place, value)
