"""A folder: the articles of every readable file in it and below it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path

from headsel.common.notices import Notice
from headsel.corpora.cells import as_label
from headsel.corpora.columns import Columns
from headsel.corpora.records import Record, listing
from headsel.corpora.splits import in_part, named_parts
from headsel.errors import HeadselError

_SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini", "_success")


def read_folder(
    folder: Path,
    columns: Columns,
    is_readable: Callable[[Path], bool],
    read: Callable[[Path], Iterator[Record]],
) -> Iterator[Record]:
    """The files' records in order of their paths. A file that can't be read is one bad record."""
    names = sorted(_visible_files(folder))
    readable = [name for name in names if is_readable(folder / name)]
    if not readable:
        raise HeadselError(
            f"the folder {folder} has no files of a readable format; if they are of one, say "
            f"which with --input-format (files there: {listing(names, most=5)})"
        )
    _name_unread(folder, sorted(set(names) - set(readable)), "of other formats", columns)
    parts = dict.fromkeys(readable, "")
    if columns.job == "train":
        parts = named_parts(readable, str(folder), columns.notify)
    owners: dict[str, str] = {}
    bodiless, cause = dict.fromkeys(parts), None
    for name, part in parts.items():
        records = columns.requiring(["body"], _until_fault(read, folder / name), str(folder / name))
        try:
            for record in _with_ids(records, name, owners, columns):
                bodiless.pop(name, None)
                yield in_part(record, part)
        except HeadselError as error:
            bodiless[name], cause = None, cause or error
    if cause and len(bodiless) == len(parts):
        raise cause
    _name_unread(folder, list(bodiless), "with no rows or no body column", columns)


def _with_ids(
    records: Iterator[Record], name: str, owners: dict[str, str], columns: Columns
) -> Iterator[Record]:
    """Each with an id that no other file owns: its own, else its file's path and row."""
    opening = list(islice(records, 2))
    for number, record in enumerate(chain(opening, records), 1):
        column = None  # one that is missing or in doubt is for others to report
        with suppress(HeadselError):
            usual = None if "id" in columns.given else "id"
            column = columns.find("id", list(record.fields), record.place) or usual
        if column is not None:
            own = as_label(record.fields.get(column))
            if own in ("", Path(name).name):
                own = name if len(opening) == 1 else f"{name}:{number}"
            elif owners.setdefault(own, name) != name:
                own = f"{name}:{own}"
            record = record._replace(fields={**record.fields, column: own})
        yield record


def _until_fault(read: Callable[[Path], Iterator[Record]], path: Path) -> Iterator[Record]:
    try:
        yield from read(path)
    except HeadselError as error:
        message = str(error) if str(path) in str(error) else f"{path}: {error}"
        yield Record(message, {}, message)


def _name_unread(folder: Path, names: list[str], cause: str, columns: Columns) -> None:
    if names:
        message = f"{folder}: left out {len(names):,} of its files, {cause}: {listing(names, 3)}"
        columns.notify(Notice("unread-files", message))


def _visible_files(folder: Path) -> Iterator[str]:
    for path in folder.rglob("*"):
        relative = path.relative_to(folder)
        hidden = (p.startswith((".", "~$")) or p.lower() in _SYSTEM_FILES for p in relative.parts)
        if path.is_file() and not any(hidden):
            yield relative.as_posix()
