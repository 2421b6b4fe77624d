"""Files that hold one article: plain text, a web page or a Word document."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from pathlib import Path

from headsel.common import limits
from headsel.corpora import streams
from headsel.corpora.columns import Columns
from headsel.corpora.formats import delimited, page, word
from headsel.corpora.records import Record
from headsel.corpora.streams import StrPath, display_name, join_text, read_chunks

_SENTENCE_END = re.compile(r"[.!?।۔,:][\"'”’)]*\s*$")
_SEPARATOR = re.compile(r"[,;|\t]")


def read_file(path: StrPath, columns: Columns, may_be_table: bool = False) -> Iterator[Record]:
    """One article, unless the file opens with a header: Excel saves "Unicode Text" as .txt."""
    name, rest = display_name(path), read_chunks(path)
    opening = "".join(islice(rest, 1))
    chunks = chain([opening], rest)
    if may_be_table and _is_table(opening, columns):
        yield from delimited.read_table(chunks, name, columns, "\t")
        return
    headline, text = "", join_text(chunks, name, limits.MAX_ARTICLE_CHARACTERS)
    if columns.job == "train":
        headline, _, text = text.strip().partition("\n")
        text = text.lstrip()
    yield _record(path, headline, text, columns)


def read_page(path: StrPath, columns: Columns) -> Iterator[Record]:
    """The story of a web page."""
    yield _record(path, *page.story(streams.read_bytes(path), display_name(path)), columns)


def read_word(path: StrPath, columns: Columns) -> Iterator[Record]:
    """The text of a Word document."""
    with streams.opened(path) as file:
        yield _record(path, *word.story(file, str(path), columns.job == "train"), columns)


def _is_table(opening: str, columns: Columns) -> bool:
    """Whether an opening line is a header, and not a sentence that lists "ID, text, and proof"."""
    lines = list(islice(filter(str.strip, opening.split("\n")), 6))
    for number, (line, below) in enumerate(islice(pairwise([*lines, ""]), 5)):
        if not delimited.opens_with_header(line, columns):
            continue
        cells = _SEPARATOR.split(line.strip())
        if "\t" in line.strip() or all(columns.score([cell.strip('" ')]) for cell in cells):
            return True
        is_spaced = any(cell.startswith(" ") for cell in cells)
        has_phrases = any(" " in cell.strip() for cell in cells)
        is_prose = _SENTENCE_END.search(line.rstrip(" ,")) or (
            is_spaced and (number or has_phrases)
        )
        if not is_prose and (not number or _SEPARATOR.search(below)):
            return True
    return False


def _record(path: StrPath, headline: str, body: str, columns: Columns) -> Record:
    """Such a file has no column names, so it answers to whichever are being looked for."""
    values = {"id": Path(path).name, "headline": headline, "body": body}
    fields = {columns.given.get(role, role): value for role, value in values.items()}
    return Record(display_name(path), fields)
