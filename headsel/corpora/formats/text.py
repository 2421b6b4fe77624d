"""Plain text: one article a file."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from headsel.common import limits
from headsel.common.notices import Notice
from headsel.corpora.columns import Columns
from headsel.corpora.formats import delimited
from headsel.corpora.records import Record, listing
from headsel.corpora.streams import StrPath, display_name, join_text, read_chunks, read_text
from headsel.errors import HeadselError

_EXTENSIONS = (".txt", ".text", ".txt.gz")
_SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini")


def read_file(
    path: StrPath, columns: Columns, titled: bool, may_be_table: bool
) -> Iterator[Record]:
    """One article, unless the file opens with a header: Excel saves "Unicode Text" as .txt."""
    name, rest = display_name(path), read_chunks(path)
    opening = "".join(islice(rest, 1))
    chunks = chain([opening], rest)
    if may_be_table and delimited.opens_with_header(opening, columns):
        yield from delimited.read_table(chunks, name, columns, "\t")
    else:
        text = join_text(chunks, name, limits.MAX_ARTICLE_CHARACTERS)
        yield Record(name, _fields(Path(path).name, text, columns, titled))


def read_folder(folder: Path, columns: Columns, titled: bool) -> Iterator[Record]:
    """The text files in a folder and below it, in order of their paths, which are their ids."""
    texts: list[str] = []
    others: list[str] = []
    for name in sorted(_visible_files(folder)):
        (texts if name.lower().endswith(_EXTENSIONS) else others).append(name)
    if not texts:
        raise HeadselError(
            f"the folder {folder} has no .txt files; to read a table, give the file's own path "
            f"(files there: {listing(others, most=5)})"
        )
    if others:
        message = f"{folder}: read only the .txt files, not {listing(others, most=3)}"
        columns.notify(Notice("unread-files", message))
    for name in texts:
        yield Record(str(folder / name), _fields(name, read_text(folder / name), columns, titled))


def _visible_files(folder: Path) -> Iterable[str]:
    for path in folder.rglob("*"):
        relative = path.relative_to(folder)
        hidden = (p.startswith((".", "~$")) or p.lower() in _SYSTEM_FILES for p in relative.parts)
        if path.is_file() and not any(hidden):
            yield relative.as_posix()


def _fields(file_name: str, text: str, columns: Columns, titled: bool) -> dict[str, str]:
    """A text file has no column names, so it answers to whichever are being looked for."""
    headline = ""
    if titled:
        headline, _, text = text.strip().partition("\n")
        text = text.lstrip()
    values = {"id": file_name, "headline": headline, "body": text}
    return {columns.given.get(role, role): value for role, value in values.items()}
