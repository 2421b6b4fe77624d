"""CSV and TSV, with whichever separator makes a header of one of the opening lines."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice

from headsel.common import limits
from headsel.common.notices import Notice, Notify
from headsel.corpora import streams
from headsel.corpora.columns import Columns
from headsel.corpora.formats import header
from headsel.corpora.records import Record, bad_record
from headsel.corpora.streams import LONG_LINE, Line, StrPath
from headsel.errors import HeadselError

_SEPARATORS = ",;\t|"
_EXCEL_HINT = re.compile(r'"?sep=([^"\s]|\t)"?[,;\s]*', re.IGNORECASE)
_LONGEST_HEADER = 50_000
_LINES_SEARCHED = 50
_BAD_QUOTE = 'a double quote is not closed, or stands inside a quoted cell; close it, or write ""'


def read_file(path: StrPath, columns: Columns, usual: str) -> Iterator[Record]:
    """A table that has the `usual` separator unless its header shows otherwise."""
    chunks = streams.read_chunks(path, lenient=True)
    return read_table(chunks, streams.display_name(path), columns, usual)


def opens_with_header(text: str, columns: Columns) -> bool:
    """Whether one of the first few lines names a body column and another that we know."""
    lines = islice(filter(str.strip, text.split("\n")), 5)
    found = (columns.roles(_cells(line, separator)) for line in lines for separator in _SEPARATORS)
    return any("body" in roles and len(roles) > 1 for roles in found)


def read_table(chunks: Iterable[str], name: str, columns: Columns, usual: str) -> Iterator[Record]:
    """The rows under the header, without empty rows and repeats of the header."""
    lines = enumerate(streams.split_lines(chunks, name, limits.MAX_ROW_CHARACTERS, lenient=True), 1)
    separator, from_header = _find_header(lines, columns, usual)
    if (first := next(from_header, None)) is None:
        return
    is_spaced = f"{separator} " in first[1]  # "a, b": the space belongs to the separator
    rows = _rows(chain([first], from_header), separator, is_spaced, name, columns.notify)
    number, cells = next(rows)
    if isinstance(cells, str):
        raise HeadselError(f"{name}, line {number}: {cells}")
    names = header.column_names(cells, columns, f"{name}, line {number}")
    width, short_rows, first_short = len(names), 0, 0
    while len(names) > 1 and not names[-1]:
        names.pop()
    for number, cells in rows:
        place = f"{name}, line {number}"
        if isinstance(cells, str):
            yield bad_record(place, cells)
            continue
        if header.is_empty(cells) or [cell.strip() for cell in cells[: len(names)]] == names:
            continue
        if cells == ["```"]:  # the end of a Markdown code block
            continue
        if not header.is_empty(cells[width:]):
            problem = (
                f"{len(cells)} cells, but the header has {width}; "
                f"put double quotes around any cell that holds {separator!r}"
            )
            yield bad_record(place, problem, {names[0]: cells[0]})  # later cells may have shifted
            continue
        if len(cells) < len(names):
            short_rows, first_short = short_rows + 1, first_short or number
            cells += [""] * (len(names) - len(cells))
        yield Record(place, dict(zip(names, cells, strict=False)))
    if short_rows:
        message = (
            f"{name}, line {first_short}: fewer cells than the header has "
            f"({short_rows} such rows); the last cells were read as empty"
        )
        columns.notify(Notice("short-rows", message))


def _find_header(lines: Iterator[Line], columns: Columns, usual: str) -> tuple[str, Iterator[Line]]:
    """The table's separator, and its lines from the header on."""
    separators = usual + _SEPARATORS.replace(usual, "")
    opening: list[Line] = []
    filled: list[Line] = []
    for number, line in lines:
        if not filled and (hint := _EXCEL_HINT.fullmatch(line)):
            separators = hint[1]
            continue
        if line.strip(separators + ' "'):
            filled.append((number, line))
        if not filled:
            continue
        opening.append((number, line))
        is_certain = any({"headline", "body"} <= columns.roles(_cells(line, s)) for s in separators)
        if is_certain or line == LONG_LINE or len(opening) == _LINES_SEARCHED:
            break
    if not filled:
        return usual, lines
    found = {s: header.find_header((_cells(t, s) for _, t in filled), columns) for s in separators}
    separator = max(found, key=lambda s: found[s][0])
    return separator, chain(opening[opening.index(filled[found[separator][1]]) :], lines)


def _cells(line: str, separator: str) -> list[str]:
    """A lenient reading of one line, to judge it as a header."""
    return next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True))


def _rows(
    lines: Iterator[Line], separator: str, is_spaced: bool, name: str, notify: Notify
) -> Iterator[tuple[int, list[str] | str]]:
    """Each row's first line number, and its cells or what is wrong with it.

    A quoted cell may span lines. Tab-separated files come in two kinds: spreadsheets quote cells,
    while databases and scripts leave quotation marks as they stand. Lines that each hold a whole
    row are of the second kind if quoting fails on them. In any table, quotes that join such lines
    get a notice.
    """
    # The csv module has one limit for the whole process, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_ROW_CHARACTERS))
    taken: list[Line] = []  # the lines of the row being read
    returned: deque[Line] = deque()  # those to read again
    width = 0

    def gaps(text: str) -> int:
        """How many separators it has that are not prose, which has a space after each."""
        is_prose = not is_spaced and separator != "\t"
        return text.count(separator) - is_prose * text.count(f"{separator} ")

    def are_rows(some: list[Line]) -> bool:
        is_indented = any(text.startswith("\t") for _, text in some[1:])
        return width > 1 and not is_indented and all(gaps(t) == width - 1 for _, t in some if t)

    def are_plain(some: list[Line]) -> bool:
        return separator == "\t" and are_rows(some)

    def look_joined(some: list[Line]) -> bool:
        """Two paragraphs can have a row's commas by chance; three, or numbered ones, hardly."""
        numbered = all(re.match(rf"[\w-]*\d{re.escape(separator)}\D", t) for _, t in some)
        is_block = min(len(some), width) > 2 and all(text for _, text in some)
        return are_rows(some) and (separator == "\t" or numbered or is_block)

    def take() -> Iterator[str]:
        size = 0
        while line := (returned.popleft() if returned else next(lines, None)):
            taken.append(line)
            size += len(line[1]) + (len(taken) > 1)
            runs_on = len(taken) == _LINES_SEARCHED and are_plain(taken)
            is_endless = size > limits.MAX_ROW_CHARACTERS or len(taken) > limits.MAX_LINES
            if runs_on or is_endless or line[1] == LONG_LINE:
                raise csv.Error
            yield line[1] + "\n"

    while True:
        taken.clear()
        reader = csv.reader(take(), delimiter=separator, skipinitialspace=is_spaced, strict=True)
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        (number, text), *rest = taken
        fails = cells is None or (rest and len(cells) != width)
        if fails and are_plain(taken if cells else taken[: 1 + (len(taken) > _LINES_SEARCHED)]):
            returned.extendleft(reversed(rest))
            yield number, text.split("\t")
        elif cells is None:  # go on at the next line that could open a row
            resumed = dropwhile(lambda line: not gaps(line[1]), rest) if width > 1 else rest
            returned.extendleft(reversed(list(resumed)))
            problem = _BAD_QUOTE
            if text == LONG_LINE:
                problem = streams.too_long(limits.MAX_ROW_CHARACTERS)
            elif len(taken) > limits.MAX_LINES:
                problem = f"a double quote is not closed within {limits.MAX_LINES:,} lines"
                if width > 1 and not returned:
                    lines = dropwhile(lambda line: not gaps(line[1]), lines)
            yield number, problem
        else:
            if rest and look_joined(taken):
                joined = f"{name}, line {number}: read as one row up to line {taken[-1][0]}"
                notify(Notice("quote", f"{joined}; if these are separate rows, remove that quote"))
            width = width or len(cells)
            yield number, cells
