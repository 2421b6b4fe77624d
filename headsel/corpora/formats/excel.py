"""Excel workbooks: every visible sheet that has the articles' columns."""

import re
import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from headsel.common.notices import Notice
from headsel.corpora.cells import as_text
from headsel.corpora.columns import Columns
from headsel.corpora.formats import header
from headsel.corpora.formats.binary import checked_zip, parsing
from headsel.corpora.records import Record, listing
from headsel.corpora.splits import in_part, named_parts
from headsel.corpora.streams import StrPath, check_expansion
from headsel.errors import HeadselError

_LAST_ROW = 2**20  # Excel's own limit
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")  # a UTF-16 code unit
_STRICT = "{http://purl.oclc.org/ooxml/spreadsheetml/"


class _Table(NamedTuple):
    title: str
    is_visible: bool
    header: list[str]
    rows: Iterator[tuple[int, list[str]]]


def read_workbook(path: StrPath, columns: Columns) -> Iterator[Record]:
    """The rows under each such sheet's header, as the text that Excel shows."""
    import openpyxl

    warnings.filterwarnings("ignore", module="openpyxl")  # that it drops styles and drop-downs
    name, advice, expanded = str(path), "save it again as .xlsx, without a password", 0
    with parsing(name, "an Excel workbook", advice), Path(path).open("rb") as file:
        stored, archive = Path(path).stat().st_size, checked_zip(file, name)
        for member in archive.namelist():
            if member.endswith((".xml", ".rels")):
                _check_part(archive.open(member), name)
        book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
        for record in _records(book, columns, name):
            # A workbook stores a repeated text once, which compresses it a second time.
            expanded += sum(map(len, record.fields.values()))
            check_expansion(expanded, stored, name)
            yield record


def _check_part(part: IO[bytes], name: str) -> None:
    """openpyxl would read a Strict workbook as empty, and expand a part's entities."""
    from lxml import etree

    _, root = next(etree.iterparse(part, ("start",), resolve_entities=False))
    if root.tag.startswith(_STRICT):
        raise HeadselError(
            f'{name} is a Strict Open XML workbook; save it as an ordinary "Excel Workbook" or CSV'
        )
    if root.getroottree().docinfo.internalDTD is not None:
        raise HeadselError(f"{name} declares XML entities, which are never expanded; save it again")


def _records(workbook: Any, columns: Columns, name: str) -> Iterator[Record]:
    tables = [table for sheet in workbook.worksheets if (table := _table(sheet, columns))]
    chosen = _with_articles([table for table in tables if table.is_visible], columns)
    if unread := [table for table in tables if table not in chosen]:
        titles = listing(t.title if t.is_visible else f"{t.title} (hidden)" for t in unread)
        message = f"{name}: left out the sheets {titles}; a sheet is read if it is visible"
        columns.notify(Notice("unread-sheets", f"{message} and has all the articles' columns"))
    parts = dict.fromkeys((table.title for table in chosen), "")
    if columns.job == "train" and len(chosen) > 1:
        parts = named_parts(list(parts), name, columns.notify)
    if len(chosen) > 1 and not any(parts.values()):
        titles = listing(table.title for table in chosen)
        columns.notify(Notice("sheets", f"{name}: reading the sheets {titles} as one"))
    for table in (table for table in chosen if table.title in parts):
        place = f"{name}, sheet '{table.title}'"
        names = header.column_names(table.header, columns, place)
        for number, cells in table.rows:
            fields = {key: cell for key, cell in zip(names, cells, strict=True) if key}
            if cells != table.header and not header.is_empty(list(fields.values())):
                yield in_part(Record(f"{place}, row {number}", fields), parts[table.title])


def _with_articles(tables: list[_Table], columns: Columns) -> list[_Table]:
    """Those that have every role of the likeliest one, apart from the id."""
    best = max(tables, key=lambda table: columns.score(table.header), default=None)
    if best is None:
        return []
    wanted = columns.roles(best.header) - {"id"}
    return [t for t in tables if wanted <= columns.roles(t.header)] if wanted else [best]


def _table(sheet: Any, columns: Columns) -> _Table | None:
    opening = list(islice(_rows(sheet), header.ROWS_SEARCHED))
    if not opening:
        return None
    _, position = header.find_header((cells for _, cells in opening), columns)
    number, cells = opening[position]
    while not cells[-1].strip():
        cells.pop()
    rows = _rows(sheet, number + 1, len(cells))
    return _Table(sheet.title, sheet.sheet_state == "visible", cells, rows)


def _rows(sheet: Any, first: int = 1, width: int | None = None) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # some writers declare A1:A1, which would hide the rest
    previous = None
    for number, row in enumerate(sheet.iter_rows(min_row=first, max_col=width), first):
        if number > _LAST_ROW:
            raise ValueError(f"a sheet has more than Excel's limit of {_LAST_ROW:,} rows")
        # One formatted cell far down makes a million empty rows, which are all the same object.
        if row is not previous and not header.is_empty(cells := list(map(_shown, row))):
            yield number, cells
        previous = row


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None or cell.data_type == "e":  # an error such as #N/A
        return ""
    if isinstance(value, str):
        text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), value)
        return as_text(text).replace("\r\n", "\n")
    if isinstance(value, bool):
        return str(value).upper()
    if re.fullmatch("00+", cell.number_format):  # 7 shown as 007
        return as_text(value).zfill(len(cell.number_format))
    return as_text(value)
