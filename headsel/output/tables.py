"""One description of a table, written for a terminal, Markdown or LaTeX."""

import csv
import io
import re
import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import Any, Self, TypeAlias

from rich.cells import cell_len

from headsel.output.escaping import escape_csv, escape_latex, escape_markdown, escape_terminal

Cell: TypeAlias = str | int | float | tuple[float, float] | None
P_VALUE = "p"  # as a column's format
WIDTH = 100
_GAP = "  "
_SHORT_TEXT, _LONG_TEXT, _KEY_WORDS = 12, 40, 8
_MINUS = re.compile(r"(?<!\S)-(?=\d)")
_TELUGU = re.compile("[\u0c00-\u0c7f]+(?:[ \u200c\u200d]+[\u0c00-\u0c7f]+)*[\u200c\u200d]*")


@dataclass(frozen=True)
class Column:
    """A heading. Neighbours with one `group` share a heading above theirs.

    A column with a `number` format, such as ".3f", is aligned right. A pair is an interval.
    """

    name: str
    number: str | None = None
    group: str = ""

    def show(self, cell: Cell) -> str:
        if cell is None or isinstance(cell, str):
            return cell or ""
        if isinstance(cell, tuple):
            low, high = map(self.show, cell)
            return f"{low} to {high}" if low[0] in "+-" else f"{low}–{high}"
        if self.number == P_VALUE:
            return "<0.001" if cell < 0.001 else f"{cell:.3f}"
        return format(cell, self.number or "")

    def pad(self, text: str, width: int) -> str:
        space = " " * (width - cell_len(text))
        return text + space if self.number is None else space + text


@dataclass(frozen=True)
class Table:
    """Cells are plain text or numbers, and each format escapes them.

    `strong` holds the (row, column) of each cell to print in bold, where the format can. LaTeX
    takes `title` as the caption, and refers to the table as `tab:` and then `label`, or the title.

    >>> print(Table([Column("word"), Column("score", ".2f")], [("rain", 0.5)]).render("table"))
    word  score
    ────  ─────
    rain   0.50
    """

    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    title: str = ""
    notes: Sequence[str] = ()
    strong: Collection[tuple[int, int]] = ()
    label: str = ""

    @classmethod
    def of(
        cls, records: Iterable[Mapping[str, Any]], columns: Mapping[str, Column], **rest: Any
    ) -> Self:
        """A row for each record, and a column for each key. A key that it lacks is left blank."""
        rows = [[record.get(key) for key in columns] for record in records]
        return cls(list(columns.values()), rows, **rest)

    def render(self, output_format: str) -> str:
        """As "table" (for a terminal), "markdown" or "latex", with no final line break."""
        writers = {"table": _terminal, "markdown": _markdown, "latex": _latex}
        return "\n".join(writers[output_format](self))

    @property
    def shown(self) -> list[list[str]]:
        """The cells as text, not yet escaped."""
        return [list(map(Column.show, self.columns, row)) for row in self.rows]

    @property
    def groups(self) -> list[tuple[str, list[int]]]:
        """Each group's name and columns; nothing if no column has a group."""
        runs = groupby(range(len(self.columns)), lambda place: self.columns[place].group)
        spans = [(name, list(places)) for name, places in runs]
        return spans if any(name for name, _ in spans) else []


def csv_line(cells: Iterable[Cell]) -> str:
    """One row with no line break, for output that streams. Numbers keep all their digits."""
    line = io.StringIO()
    safe = (escape_csv(cell) if isinstance(cell, str) else cell for cell in cells)
    csv.writer(line, lineterminator="").writerow(safe)
    return line.getvalue()


def _terminal(table: Table) -> list[str]:
    header = [column.name for column in table.columns]
    rows = [list(map(_one_line, row)) for row in (header, *table.shown)]
    lines = [*_wrap(_one_line(table.title)), ""] if table.title else []
    for block in _blocks(table, rows):
        columns = [table.columns[at] for at in block]
        lines += [*_grid(columns, [[row[at] for at in block] for row in rows]), ""]
    notes = [line for note in table.notes for line in _wrap(_one_line(note))]
    return lines + notes if notes else lines[:-1]


def _blocks(table: Table, rows: list[list[str]]) -> list[list[int]]:
    """Groups of figures that don't fit go on below, with the first column again."""
    widths, blocks = _widths(table.columns, rows, _SHORT_TEXT), [[0]]
    for _, places in groupby(range(1, len(widths)), lambda at: table.columns[at].group):
        group = list(places)
        if blocks[-1][1:] and _span([widths[at] for at in blocks[-1] + group]) > WIDTH:
            blocks.append([0])
        blocks[-1] += group
    return blocks


def _grid(columns: list[Column], rows: list[list[str]]) -> list[str]:
    """Text wraps, as little as will make the rows fit."""
    widths = _widths(columns, rows, WIDTH)
    texts = [at for at, column in enumerate(columns) if column.number is None]
    while _span(widths) > WIDTH and any(widths[at] > _SHORT_TEXT for at in texts):
        widths[max(texts, key=widths.__getitem__)] -= 1
    above = [
        f" {_one_line(name)} ".center(_span([widths[at] for at in places]), "─" if name else " ")
        for name, places in Table(columns, []).groups
    ]
    lines = [above] if above else []
    for row in rows[0], ["─" * width for width in widths], *rows[1:]:
        wrapped = zip_longest(*map(_wrap, row, widths), fillvalue="")
        lines += (list(map(Column.pad, columns, cells, widths)) for cells in wrapped)
    return [_GAP.join(line).rstrip() for line in lines]


def _widths(columns: Sequence[Column], rows: list[list[str]], most_text: int) -> list[int]:
    own = zip(
        columns, (max(1, *map(cell_len, cells)) for cells in zip(*rows, strict=True)), strict=True
    )
    return [min(width, most_text) if column.number is None else width for column, width in own]


def _span(widths: list[int]) -> int:
    return sum(widths) + len(_GAP) * (len(widths) - 1)


def _one_line(text: str) -> str:
    return " ".join(escape_terminal(text).split())


def _wrap(text: str, width: int = WIDTH) -> list[str]:
    """By the cells of a terminal, of which a letter may take none or two."""
    if cell_len(text) <= width:
        return [text]
    from rich.console import Console  # slow to import
    from rich.text import Text

    return [line.plain.rstrip() for line in Text(text).wrap(Console(), width, overflow="fold")]


def _markdown(table: Table) -> list[str]:
    rows = [
        [escape_markdown(f"{column.group} {column.name}") for column in table.columns],
        ["---" if column.number is None else "---:" for column in table.columns],
        *_emphasised([list(map(escape_markdown, row)) for row in table.shown], table, "**{}**"),
    ]
    lines = [escape_markdown(table.title), ""] if table.title else []
    lines += (f"| {' | '.join(row)} |" for row in rows)
    return lines + [line for note in table.notes for line in ("", escape_markdown(note))]


def _latex(table: Table) -> list[str]:
    lines = [r"\begin{table}", r"\centering\small"]
    if table.title:
        lines.append(rf"\caption{{{_latex_text(table.title)}}}")
        lines += [rf"\label{{tab:{_latex_key(table.label or table.title)}}}", r"\smallskip"]
    alignment = "".join(map(_latex_column, table.columns, *table.shown))
    # Without its package, the table keeps its full width.
    lines += [r"\providecommand{\adjustbox}[2]{#2}", r"\adjustbox{max width=\linewidth}{%"]
    lines += [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule"]
    if groups := table.groups:
        above = (rf"\multicolumn{{{len(at)}}}{{c}}{{{_latex_text(name)}}}" for name, at in groups)
        rules = (rf"\cmidrule(lr){{{at[0] + 1}-{at[-1] + 1}}}" for name, at in groups if name)
        lines += [" & ".join(above) + r" \\", " ".join(rules)]
    lines += [" & ".join(_latex_text(column.name) for column in table.columns) + r" \\"]
    lines.append(r"\midrule")
    cells = [list(map(_latex_text, row)) for row in table.shown]
    lines += (" & ".join(row) + r" \\" for row in _emphasised(cells, table, r"\textbf{{{}}}"))
    lines += [r"\bottomrule", r"\end{tabular}}"]
    if table.notes:
        lines.append(r"\par\smallskip\footnotesize\raggedright")
        lines += (rf"{_latex_text(note)}\par" for note in table.notes)
    needs = [r"% Needs \usepackage{booktabs}; with \usepackage{adjustbox} it shrinks to fit"]
    if _TELUGU.search("".join(lines)):
        font = r"\newfontfamily\telugufont{Noto Sans Telugu}[Script=Telugu]"
        needs.append(rf"% Its Telugu needs XeLaTeX and \usepackage{{fontspec}} {font}")
        lines.insert(1, r"\providecommand{\telugufont}{}")
    return [*needs, *lines, r"\end{table}"]


def _latex_key(text: str) -> str:
    """Its Latin words, and a checksum if they are not all that it says."""
    words = re.findall("[a-z0-9]+", text.lower())
    whole = text.isascii() and 0 < len(words) <= _KEY_WORDS
    checksum = f"{zlib.crc32(text.encode(errors='replace')):08x}"[:4]
    return "-".join(words if whole else [*words[:_KEY_WORDS], checksum])


def _latex_text(text: str) -> str:
    return _TELUGU.sub(r"{\\telugufont \g<0>}", _MINUS.sub("$-$", escape_latex(text)))


def _latex_column(column: Column, *cells: str) -> str:
    """Long text wraps, where it would otherwise shrink the whole table."""
    if column.number is not None:
        return "r"
    return r"p{0.4\linewidth}" if any(cell_len(cell) > _LONG_TEXT for cell in cells) else "l"


def _emphasised(cells: list[list[str]], table: Table, pattern: str) -> list[list[str]]:
    for row, column in table.strong:
        cells[row][column] = pattern.format(cells[row][column])
    return cells
