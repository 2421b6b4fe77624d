"""The workbook that a judge fills in."""

import io
from collections.abc import Sequence
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from headsel.output.escaping import escape_terminal

CRITERIA = {
    "fluency": "Which side reads better, as grammatical and natural headlines?",
    "relatedness": "Which side is closer to what the article is mainly about?",
    "correctness": "Which side is truer to the article's facts, names and numbers?",
}
DIVERSITY = "diversity A", "diversity B"
NOT_RATED = "n/a"
_SCALE = "How much do this side's headlines differ? 1: they are the same. 5: each is distinct."
_WIDTHS = {"item": 12, "article": 80, "headlines A": 40, "headlines B": 40}
_WIDTHS |= dict.fromkeys([*CRITERIA, *DIVERSITY], 14) | {"comment": 30}
_INSTRUCTIONS = [
    "Each row of the Judgements tab has an article, and headlines from two systems, A and B.",
    "Which system is A changes from row to row. Read the article first, and work alone.",
    "If an article is too long for its row, double-click it to read the rest.",
    *(f"{name}: {question} Write A, B or tie." for name, question in CRITERIA.items()),
    f"diversity A and B: {_SCALE} Where a side has one headline, leave the {NOT_RATED}.",
    "Leave a cell empty if you can't judge. Don't change the item codes or the column names.",
    "You may sort whole rows. Save as .xlsx, or save the Judgements tab as CSV UTF-8.",
]


def workbook(items: Sequence[tuple[str, str, list[str], list[str]]]) -> bytes:
    """Each item is its code, the article, and the headlines of A and B."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    book.remove(book.worksheets[0])
    sheet, instructions = book.create_sheet("Judgements"), book.create_sheet("Instructions")
    for line in _INSTRUCTIONS:
        instructions.append([line])
    sheet.append(list(_WIDTHS))
    for code, body, *sides in items:
        texts = ("\n".join(map(_cell_text, lines)) for lines in (body.splitlines(), *sides))
        unrated = [None if len(side) > 1 else NOT_RATED for side in sides]
        sheet.append([code, *texts, *[None] * len(CRITERIA), *unrated])
        for cell in sheet[sheet.max_row][: 2 + len(sides)]:
            cell.data_type, cell.quotePrefix = "s", True  # text, even after it is edited
            cell.alignment = Alignment(wrap_text=True, vertical="top")
    for cell, (name, width) in zip(sheet[1], _WIDTHS.items(), strict=True):
        cell.font, letter = Font(bold=True), cell.column_letter
        sheet.column_dimensions[letter].width = width
        if name in CRITERIA or name in DIVERSITY:
            choices = '"A,B,tie"' if name in CRITERIA else '"1,2,3,4,5"'
            menu = DataValidation(type="list", formula1=choices, showInputMessage=True)
            menu.prompt = CRITERIA.get(name, _SCALE)
            menu.add(f"{letter}2:{letter}{sheet.max_row}")
            sheet.add_data_validation(menu)
    sheet.freeze_panes, sheet.auto_filter.ref = "A2", sheet.dimensions
    return _saved(book)


def _saved(book: Any) -> bytes:
    """`book.save` goes through temporary files, and on a full disk ends in tracebacks."""
    from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
    from openpyxl.worksheet._writer import WorksheetWriter
    from openpyxl.writer.excel import ExcelWriter

    class InMemory(ExcelWriter):
        def write_worksheet(self, sheet: Any) -> None:
            writer = WorksheetWriter(sheet, io.BytesIO())
            writer.write()
            sheet._drawing, sheet._rels = SpreadsheetDrawing(), writer._rels
            self._archive.writestr(sheet.path[1:], writer.read())
            self.manifest.append(sheet)

    saved = io.BytesIO()
    InMemory(book, ZipFile(saved, "w", ZIP_DEFLATED)).save()
    return saved.getvalue()


def _cell_text(text: str) -> str:
    """XML holds no control code, lone surrogate or non-character."""
    text = escape_terminal(text).translate({0xFFFE: " ", 0xFFFF: " "})
    return " ".join(text.encode(errors="replace").decode().split())
