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
    rows = iter(_Rows(chain([first], from_header), separator, is_spaced, name, columns.notify))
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
    separator = max(found, key=lambda s: found[s].likelihood)
    first = filled[found[separator].position]
    return separator, chain(opening[opening.index(first) :], lines)


def _cells(line: str, separator: str) -> list[str]:
    """A lenient reading of one line, to judge it as a header."""
    return next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True))


class _Rows:
    """Each row's first line number, and its cells or what is wrong with it.

    A quoted cell may span lines. Tab-separated files come in two kinds: spreadsheets quote cells,
    while databases and scripts leave quotation marks as they stand. Lines that each hold a whole
    row are of the second kind if quoting fails on them.
    """

    def __init__(
        self, lines: Iterator[Line], separator: str, is_spaced: bool, name: str, notify: Notify
    ) -> None:
        self._lines, self._name, self._notify = lines, name, notify
        self._separator, self._is_spaced = separator, is_spaced
        self._taken: list[Line] = []  # the lines of the row being read
        self._returned: deque[Line] = deque()
        self._size = self._width = 0

    def __iter__(self) -> Iterator[tuple[int, list[str] | str]]:
        # The csv module has one limit for the whole process, so it is only ever raised.
        csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_ROW_CHARACTERS))
        while True:
            self._taken, self._size = [], 0
            try:
                cells = self._quoted_row()
                if len(self._taken) > 1:
                    cells = self._quoted_or_plain(cells)
            except StopIteration:
                return
            except csv.Error:
                if not self._are_plain_rows(self._taken[:1]):
                    yield self._taken[0][0], self._give_up()
                    continue
                cells = self._unquoted_row()
            self._width = self._width or len(cells)
            yield self._taken[0][0], cells

    def _quoted_row(self) -> list[str]:
        lines, spaced = iter(self._take, None), self._is_spaced
        rows = csv.reader(lines, delimiter=self._separator, skipinitialspace=spaced, strict=True)
        return next(rows)

    def _take(self) -> str | None:
        line = self._returned.popleft() if self._returned else next(self._lines, None)
        if line is None:
            return None
        self._taken.append(line)
        self._size += len(line[1]) + 1
        runs_on = len(self._taken) > 1 and self._size > limits.MAX_ROW_CHARACTERS
        if line[1] == LONG_LINE:
            raise csv.Error("a line runs on")
        if runs_on or (len(self._taken) == _LINES_SEARCHED and self._are_plain_rows(self._taken)):
            raise csv.Error("a quoted cell runs on")
        return line[1] + "\n"

    def _are_plain_rows(self, lines: list[Line]) -> bool:
        if self._separator != "\t" or self._width < 2:
            return False
        if any(text.startswith("\t") for _, text in lines[1:]):  # an indented paragraph
            return False
        return all(text.count("\t") + 1 == self._width for _, text in lines if text)

    def _quoted_or_plain(self, quoted: list[str]) -> list[str]:
        """Choose for lines that read as one quoted row, and may be several plain ones."""
        are_plain = self._are_plain_rows(self._taken)
        if are_plain and len(quoted) != self._width:
            return self._unquoted_row()
        if not are_plain and not any(map(self._holds_rows, quoted)):
            return quoted
        message = (
            f"{self._name}, line {self._taken[0][0]}: read as one row up to line "
            f"{self._taken[-1][0]}, where its double quote closes; "
            "if these lines are separate rows, remove that quote"
        )
        self._notify(Notice("quote", message))
        return quoted

    def _holds_rows(self, cell: str) -> bool:
        """Whether a cell's inner lines could be rows, and its first and last make up one."""
        lines, gaps = [line.strip() for line in cell.split("\n") if line.strip()], self._width - 1
        if len(lines) < 2 or gaps < 1 or self._gaps(lines[0]) + self._gaps(lines[-1]) < gaps:
            return False
        return all(line.count(self._separator) >= gaps for line in lines[1:-1])

    def _gaps(self, text: str) -> int:
        """How many separators it has that are not prose, which has a space after each."""
        spaced = 0 if self._is_spaced else text.count(f"{self._separator} ")
        return text.count(self._separator) - spaced

    def _give_up(self) -> str:
        """What is wrong with a broken row. Reading goes on at the next line that could open one."""
        (first, text), *rest = self._taken
        if text == LONG_LINE:
            return streams.too_long(limits.MAX_ROW_CHARACTERS)
        rest = list(dropwhile(lambda line: not self._may_open_row(line[1]), rest))
        self._returned.extendleft(reversed(rest))
        last = rest[0][0] - 1 if rest else self._taken[-1][0]
        return (
            "a double quote is not closed, or stands inside a quoted cell; close it, or write it "
            'twice ("")' + f" (the row runs to line {last})" * (last > first)
        )

    def _may_open_row(self, text: str) -> bool:
        is_quoted = text.startswith('"') or f'{self._separator}"' in text
        return is_quoted or self._gaps(text) >= min(1, self._width - 1) or text == LONG_LINE

    def _unquoted_row(self) -> list[str]:
        """The row's first line as it stands. The lines after it will be read again."""
        self._returned.extendleft(reversed(self._taken[1:]))
        return self._taken[0][1].split("\t")
