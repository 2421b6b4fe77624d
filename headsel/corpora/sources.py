"""Choose the reader for a path."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from headsel.common.notices import Notify, log
from headsel.corpora.columns import Columns
from headsel.corpora.faults import BadRecords
from headsel.corpora.formats import delimited, excel, feeds, folder, json_records, parquet, text
from headsel.corpora.records import Record, bad_record
from headsel.corpora.streams import NOT_TEXT, UNDECODED, StrPath, is_standard_input
from headsel.errors import HeadselError

# Each format's reader, and the extensions that stand for it besides its name.
_FORMATS: dict[str, tuple[Callable[[StrPath, Columns], Iterator[Record]], list[str]]] = {
    "csv": (partial(delimited.read_file, usual=","), []),
    "tsv": (partial(delimited.read_file, usual="\t"), ["tab"]),
    "json": (partial(json_records.read_json, by_line=False), []),
    "jsonl": (partial(json_records.read_json, by_line=True), ["ndjson", "jl", "jsonlines"]),
    "xlsx": (excel.read_workbook, ["xlsm"]),
    "xml": (feeds.read_feed, ["rss", "atom", "rdf", "wxr"]),
    "html": (text.read_page, ["htm", "xhtml"]),
    "parquet": (parquet.read_parquet, ["pq"]),
    "docx": (text.read_word, []),
    "txt": (text.read_file, ["text", "md", ""]),
}
INPUT_FORMATS = tuple(_FORMATS)
_NAMES = {name: chosen for chosen, (_, others) in _FORMATS.items() for name in [chosen, *others]}


def read_records(
    path: StrPath,
    input_format: str | None = None,
    *,
    skip_bad: bool = False,
    notify: Notify = log,
) -> Iterator[Record]:
    """The rows of a file as they stand, each with its place.

    Numbers in text formats stay text. A table's header is the row that names an article's
    columns. With `skip_bad`, rows that can't be read are left out, and counted in one notice.
    """
    bad, mark = BadRecords(skip_bad), repr(UNDECODED).strip("'")
    yield from bad.drop(
        bad_record(record.place, NOT_TEXT) if mark in repr(record.fields) else record
        for record in read_path(path, input_format, Columns(notify=notify))
    )
    bad.report(notify)


def read_path(path: StrPath, input_format: str | None, columns: Columns) -> Iterator[Record]:
    """The records of a file, a folder, or standard input, bad ones included."""
    piped = is_standard_input(path)
    if not piped and not os.path.lexists(path):
        raise HeadselError(f"no such file or folder: {path}")

    def read(file: StrPath) -> Iterator[Record]:
        chosen = format_of(file, input_format)
        if piped and chosen in ("xlsx", "parquet", "docx"):
            raise HeadselError(f"{chosen} can't be read from standard input; give the file's path")
        if chosen == "txt" and input_format is None and (columns.job == "train" or not piped):
            return text.read_file(file, columns, may_be_table=True)
        return _FORMATS[chosen][0](file, columns)

    if piped or not Path(path).is_dir():
        return read(path)
    asked = format_of(path, input_format) if input_format else None
    return folder.read_folder(Path(path), columns, partial(_belongs, asked=asked), read)


def format_of(path: StrPath, input_format: str | None) -> str:
    """The format that was asked for, else the one that the extension stands for."""
    if chosen := _NAMES.get((input_format or _extension(path)).lower().removeprefix(".")):
        return chosen
    formats = ", ".join(INPUT_FORMATS)
    if input_format:
        raise HeadselError(f"unknown input format '{input_format}'; choose from {formats}")
    raise HeadselError(
        f"{path}: can't read {_extension(path)} files; save it as one of {formats}, "
        "or say which of these it is with --input-format"
    )


def extension_format(path: StrPath) -> str | None:
    """The format that the extension stands for, if any."""
    return _NAMES.get(_extension(path).removeprefix("."))


def _belongs(path: Path, asked: str | None) -> bool:
    """Whether a folder's file is read. A format that is asked for keeps out the other formats."""
    if path.stem.lower() in ("readme", "license", "licence"):
        return False
    own = extension_format(path) if _extension(path) else None
    if asked is None:
        return own is not None
    return own in (asked, "txt", None) or {own, asked} <= {"json", "jsonl"}


def _extension(path: StrPath) -> str:
    return Path(Path(path).name.lower().removesuffix(".gz").removesuffix(".gzip")).suffix
