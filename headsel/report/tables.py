"""One description of a table, written for a terminal, CSV, Markdown or LaTeX."""

import csv
import io
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import TypeAlias

from headsel.report.escaping import escape_csv, escape_latex, escape_markdown, escape_terminal

Cell: TypeAlias = str | int | float | None
WIDTH = 100
_GAP = "  "


@dataclass(frozen=True)
class Column:
    """A heading. Neighbours with one `group` share a heading above theirs.

    A column with a `number` format, such as ".3f", is aligned right.
    """

    name: str
    number: str | None = None
    group: str = ""

    @property
    def full_name(self) -> str:
        return f"{self.group} {self.name}".strip()

    def show(self, cell: Cell) -> str:
        if cell is None or isinstance(cell, str):
            return cell or ""
        return format(cell, self.number or "")


@dataclass(frozen=True)
class Table:
    """Cells are plain text or numbers, and each format escapes them.

    `strong` holds the (row, column) of each cell to print in bold, where the format can.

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

    def render(self, output_format: str) -> str:
        """As "table" (for a terminal), "csv", "markdown" or "latex", with no final line break."""
        writers = {"table": _terminal, "csv": _csv, "markdown": _markdown, "latex": _latex}
        return "\n".join(writers[output_format](self))

    @property
    def shown(self) -> list[list[str]]:
        """The cells as text, not yet escaped."""
        return [list(map(Column.show, self.columns, row)) for row in self.rows]

    @property
    def groups(self) -> list[tuple[str, range]]:
        """Each group's name and columns; nothing if no column has a group."""
        runs = groupby(range(len(self.columns)), lambda place: self.columns[place].group)
        groups = [(name, list(places)) for name, places in runs]
        spans = [(name, range(places[0], places[-1] + 1)) for name, places in groups]
        return spans if any(name for name, _ in spans) else []


def csv_line(cells: Iterable[Cell]) -> str:
    """One row with no line break, for output that streams. Numbers keep all their digits."""
    line = io.StringIO()
    safe = (escape_csv(cell) if isinstance(cell, str) else cell for cell in cells)
    csv.writer(line, lineterminator="").writerow(safe)
    return line.getvalue()


def wrap(text: str, width: int = WIDTH) -> list[str]:
    """Text as lines that are safe to print and at most `width` terminal columns wide."""
    from rich.cells import cell_len, chop_cells

    lines: list[str] = []
    for word in escape_terminal(text).split():
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, width)
    return lines


def _terminal(table: Table) -> list[str]:
    from rich.cells import cell_len

    rows = [[column.name for column in table.columns], *table.shown]
    widths = [
        max(2 if not any(cells) else 1, *(cell_len(escape_terminal(cell)) for cell in cells))
        for cells in zip(*rows, strict=True)
    ]
    while sum(widths) + len(_GAP) * (len(widths) - 1) > WIDTH and max(widths) > 2:
        widest = widths.index(max(widths))
        widths[widest] = min(widths[widest] - 1, WIDTH)

    def lay_out(row: Sequence[str]) -> Iterable[str]:
        for parts in zip_longest(*map(wrap, row, widths), fillvalue=""):
            padded = []
            for column, width, part in zip(table.columns, widths, parts, strict=True):
                space = " " * (width - cell_len(part))
                padded.append(part + space if column.number is None else space + part)
            yield _GAP.join(padded).rstrip()

    lines = [*wrap(table.title), ""] if table.title else []
    if groups := table.groups:
        spans = (sum(widths[i] + len(_GAP) for i in places) - len(_GAP) for _, places in groups)
        names = (f" {escape_terminal(name)} " if name else "" for name, _ in groups)
        above = (n.center(span, "─" if n else " ") for n, span in zip(names, spans, strict=True))
        lines.append(_GAP.join(above).rstrip())
    lines += lay_out(rows[0])
    lines.append(_GAP.join("─" * width for width in widths))
    lines += (line for row in rows[1:] for line in lay_out(row))
    notes = [line for note in table.notes for line in wrap(note)]
    return [*lines, "", *notes] if notes else lines


def _csv(table: Table) -> list[str]:
    return [csv_line(column.full_name for column in table.columns), *map(csv_line, table.rows)]


def _markdown(table: Table) -> list[str]:
    rows = [
        [escape_markdown(column.full_name) for column in table.columns],
        ["---" if column.number is None else "---:" for column in table.columns],
        *_emphasised([list(map(escape_markdown, row)) for row in table.shown], table, "**{}**"),
    ]
    lines = [escape_markdown(table.title), ""] if table.title else []
    lines += (f"| {' | '.join(row)} |" for row in rows)
    return lines + [line for note in table.notes for line in ("", escape_markdown(note))]


def _latex(table: Table) -> list[str]:
    alignment = "".join("l" if column.number is None else "r" for column in table.columns)
    lines = [r"% Needs \usepackage{booktabs}", r"\begin{table}", r"\centering\small"]
    if table.title:
        lines.append(rf"\caption{{{escape_latex(table.title)}}}")
    lines += [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule"]
    if groups := table.groups:
        above = (rf"\multicolumn{{{len(at)}}}{{c}}{{{escape_latex(name)}}}" for name, at in groups)
        rules = (rf"\cmidrule(lr){{{at.start + 1}-{at.stop}}}" for name, at in groups if name)
        lines += [" & ".join(above) + r" \\", " ".join(rules)]
    lines += [" & ".join(escape_latex(column.name) for column in table.columns) + r" \\"]
    lines.append(r"\midrule")
    cells = [list(map(escape_latex, row)) for row in table.shown]
    lines += (" & ".join(row) + r" \\" for row in _emphasised(cells, table, r"\textbf{{{}}}"))
    lines += [r"\bottomrule", r"\end{tabular}"]
    lines += (rf"\par{{\footnotesize {escape_latex(note)}\par}}" for note in table.notes)
    return [*lines, r"\end{table}"]


def _emphasised(cells: list[list[str]], table: Table, pattern: str) -> list[list[str]]:
    for row, column in table.strong:
        cells[row][column] = pattern.format(cells[row][column])
    return cells
