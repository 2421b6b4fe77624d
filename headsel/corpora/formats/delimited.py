"""CSV and TSV, with whichever separator makes a header of one of the opening lines."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from headsel.common import limits
from headsel.common.notices import Notice, Notify
from headsel.corpora.columns import Columns
from headsel.corpora.formats import header
from headsel.corpora.records import Record
from headsel.corpora.streams import StrPath, display_name, read_chunks, split_lines
from headsel.errors import HeadselError

_SEPARATORS = ",;\t|"
_EXCEL_HINT = re.compile(r'"?sep=([^"\s]|\t)"?[,;\s]*', re.IGNORECASE)
_LONGEST_HEADER = 50_000
_LINES_SEARCHED = 50

_Line = tuple[int, str]


class _Dialect(NamedTuple):
    separator: str
    is_spaced: bool  # "a, b": the space belongs to the separator, not to the cell


def read_file(path: StrPath, columns: Columns, usual: str) -> Iterator[Record]:
    """A table that has the `usual` separator unless its header shows otherwise."""
    return read_table(read_chunks(path), display_name(path), columns, usual)


def opens_with_header(text: str, columns: Columns) -> bool:
    """Whether one of the first few lines names a body column and another that we know."""
    lines = islice(filter(str.strip, text.split("\n")), 5)
    found = (columns.roles(_cells(line, separator)) for line in lines for separator in _SEPARATORS)
    return any("body" in roles and len(roles) > 1 for roles in found)


def read_table(chunks: Iterable[str], name: str, columns: Columns, usual: str) -> Iterator[Record]:
    """The rows under the header, without empty rows and repeats of the header."""
    lines = enumerate(split_lines(chunks, name, limits.MAX_ROW_CHARACTERS), 1)
    dialect, from_header = _find_header(lines, columns, usual)
    names: list[str] = []
    short_rows = first_short = 0
    for number, cells in _Rows(from_header, dialect, name, columns.notify):
        place = f"{name}, line {number}"
        if not names:
            names = header.column_names(cells, columns, place)
            width = len(names)
            while len(names) > 1 and not names[-1]:
                names.pop()
            continue
        if header.is_empty(cells) or [cell.strip() for cell in cells[: len(names)]] == names:
            continue
        if not header.is_empty(cells[width:]):
            raise HeadselError(
                f"{place}: {len(cells)} cells, but the header has {width}; "
                f"put double quotes around any cell that holds {dialect.separator!r}"
            )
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


def _find_header(
    lines: Iterator[_Line], columns: Columns, usual: str
) -> tuple[_Dialect, Iterator[_Line]]:
    """How the table is written, and its lines from the header on."""
    separators = usual + _SEPARATORS.replace(usual, "")
    opening: list[_Line] = []
    filled: list[_Line] = []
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
        if is_certain or len(opening) == _LINES_SEARCHED:
            break
    if not filled:
        return _Dialect(usual, False), lines
    found = {s: header.find_header((_cells(t, s) for _, t in filled), columns) for s in separators}
    separator = max(found, key=lambda s: found[s].likelihood)
    first = filled[found[separator].position]
    dialect = _Dialect(separator, is_spaced=f"{separator} " in first[1])
    return dialect, chain(opening[opening.index(first) :], lines)


def _cells(line: str, separator: str) -> list[str]:
    """A lenient reading of one line, to judge it as a header."""
    return next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True))


class _Rows:
    """Each row's first line number and cells. A quoted cell may span lines.

    Tab-separated files come in two kinds: spreadsheets quote cells, while databases and scripts
    leave quotation marks as they stand. Lines that each hold a whole row are of the second kind
    if quoting fails on them.
    """

    def __init__(
        self, lines: Iterator[_Line], dialect: _Dialect, name: str, notify: Notify
    ) -> None:
        self._lines, self._name, self._notify = lines, name, notify
        self._separator, self._is_spaced = dialect
        self._taken: list[_Line] = []  # the lines of the row being read
        self._returned: deque[_Line] = deque()
        self._size = self._width = 0

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        # The csv module has one limit for the whole process, so it is only ever raised.
        csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_ROW_CHARACTERS))
        while True:
            self._taken, self._size = [], 0
            try:
                cells = self._quoted_row()
                if len(self._taken) > 1 and self._are_plain_rows(self._taken):
                    cells = self._quoted_or_plain(cells)
            except StopIteration:
                return
            except csv.Error as error:
                if not self._are_plain_rows(self._taken[:1]):
                    raise HeadselError(
                        f"{self._name}, line {self._taken[0][0]}: a double quote is not closed, or "
                        'stands inside a quoted cell; close it, or write it twice ("")'
                    ) from error
                cells = self._unquoted_row()
            self._width = self._width or len(cells)
            yield self._taken[0][0], cells

    def _quoted_row(self) -> list[str]:
        lines = iter(self._take, None)
        return next(
            csv.reader(
                lines, delimiter=self._separator, skipinitialspace=self._is_spaced, strict=True
            )
        )

    def _take(self) -> str | None:
        line = self._returned.popleft() if self._returned else next(self._lines, None)
        if line is None:
            return None
        self._taken.append(line)
        self._size += len(line[1]) + 1
        too_long = len(self._taken) > 1 and self._size > limits.MAX_ROW_CHARACTERS
        if too_long or (len(self._taken) == _LINES_SEARCHED and self._are_plain_rows(self._taken)):
            raise csv.Error("a quoted cell runs on")
        return line[1] + "\n"

    def _are_plain_rows(self, lines: list[_Line]) -> bool:
        if self._separator != "\t" or self._width < 2:
            return False
        if any(text.startswith("\t") for _, text in lines[1:]):  # an indented paragraph
            return False
        return all(text.count("\t") + 1 == self._width for _, text in lines if text)

    def _quoted_or_plain(self, quoted: list[str]) -> list[str]:
        """Choose for lines that read both as one quoted row and as several plain ones."""
        if len(quoted) != self._width:
            return self._unquoted_row()
        message = (
            f"{self._name}, line {self._taken[0][0]}: read as one row up to line "
            f"{self._taken[-1][0]}, where its double quote closes; "
            "if these lines are separate rows, remove that quote"
        )
        self._notify(Notice("quote", message))
        return quoted

    def _unquoted_row(self) -> list[str]:
        """The row's first line as it stands. The lines after it will be read again."""
        self._returned.extendleft(reversed(self._taken[1:]))
        return self._taken[0][1].split("\t")
