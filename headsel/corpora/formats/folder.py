"""A folder: the articles of every readable file in it and below it."""

from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from typing import Any

from headsel.common.notices import Notice
from headsel.corpora.cells import as_label
from headsel.corpora.columns import Columns
from headsel.corpora.records import BadRecord, Record, listing
from headsel.errors import HeadselError

_SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini", "_success")
_RECORDS_SEARCHED = 1000  # for a body, as JSON records may leave it out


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
    if others := sorted(set(names) - set(readable)):
        _name_unread(folder, others, "of other formats", columns)
    ids, bodiless, seen = _Ids(columns), [], dict[str, None]()
    for name in readable:
        records = _until_fault(read, folder / name)
        opening: list[Record] = []
        for record in islice(records, _RECORDS_SEARCHED):
            opening.append(record)
            if isinstance(record, BadRecord) or "body" in columns.roles(record.fields):
                yield from ids.named(chain(opening, records), name)
                break
        else:
            bodiless.append(name)
            seen.update(dict.fromkeys(opening[0].fields if opening else ()))
    if len(bodiless) == len(readable) and seen:
        raise columns.missing("body", seen, str(folder))
    if bodiless:
        _name_unread(folder, bodiless, "with no rows or no body column", columns)


class _Ids:
    """Gives each record an id that no other file has: its own, else its file's path and row."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._files: dict[str, str] = {}

    def named(self, records: Iterator[Record], name: str) -> Iterator[Record]:
        opening = list(islice(records, 2))
        for number, record in enumerate(chain(opening, records), 1):
            fields = self._columns.reach(record.fields)
            column = self._column(fields, record.place)
            if column is None:
                yield record
                continue
            own = as_label(fields.get(column))
            if own in ("", Path(name).name):
                own = name if len(opening) == 1 else f"{name}:{number}"
            elif self._files.setdefault(own, name) != name:
                own = f"{name}:{own}"
            fields = {**record.fields, column: own}
            if isinstance(record, BadRecord):
                yield BadRecord(record.place, record.error, fields)
            else:
                yield Record(record.place, fields)

    def _column(self, fields: Mapping[str, Any], place: str) -> str | None:
        """Where the id goes, or None if its column is missing or in doubt, for others to report."""
        try:
            found = self._columns.find("id", list(fields), place)
        except HeadselError:
            return None
        return found or (None if "id" in self._columns.given else "id")


def _until_fault(read: Callable[[Path], Iterator[Record]], path: Path) -> Iterator[Record]:
    try:
        yield from read(path)
    except HeadselError as error:
        message = str(error)
        yield BadRecord(message if str(path) in message else str(path), message)


def _name_unread(folder: Path, names: list[str], cause: str, columns: Columns) -> None:
    message = f"{folder}: left out {len(names):,} of its files, {cause}: {listing(names, most=3)}"
    columns.notify(Notice("unread-files", message))


def _visible_files(folder: Path) -> Iterator[str]:
    for path in folder.rglob("*"):
        relative = path.relative_to(folder)
        hidden = (p.startswith((".", "~$")) or p.lower() in _SYSTEM_FILES for p in relative.parts)
        if path.is_file() and not any(hidden):
            yield relative.as_posix()
