"""Choose the reader for a path."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from headsel.common.notices import Notify, log
from headsel.corpora.columns import Columns
from headsel.corpora.formats import delimited, excel, feeds, folder, json_records, parquet, text
from headsel.corpora.records import Record
from headsel.corpora.streams import StrPath, is_standard_input
from headsel.errors import HeadselError

_READERS: dict[str, Callable[[StrPath, Columns], Iterator[Record]]] = {
    "csv": partial(delimited.read_file, usual=","),
    "tsv": partial(delimited.read_file, usual="\t"),
    "json": json_records.read_json,
    "jsonl": json_records.read_json_lines,
    "xlsx": excel.read_workbook,
    "xml": feeds.read_feed,
    "html": text.read_page,
}
INPUT_FORMATS = (*_READERS, "parquet", "docx", "txt")
_OTHER_EXTENSIONS = {
    "tab": "tsv",
    "ndjson": "jsonl",
    "jl": "jsonl",
    "jsonlines": "jsonl",
    "xlsm": "xlsx",
    "pq": "parquet",
    "rss": "xml",
    "atom": "xml",
    "rdf": "xml",
    "wxr": "xml",
    "htm": "html",
    "xhtml": "html",
    "text": "txt",
    "md": "txt",
    "": "txt",
}


def read_records(
    path: StrPath,
    input_format: str | None = None,
    *,
    key_column: str | None = None,
    notify: Notify = log,
) -> Iterator[Record]:
    """The rows of a file as they stand, each with its place.

    Numbers in text formats stay text. A table's header is the row that names an article's
    columns; for other tables, `key_column` names a column to recognise it by.
    """
    columns = Columns(body=key_column, notify=notify)
    return read_path(path, input_format, columns, first_line_is_headline=False, every_column=True)


def read_path(
    path: StrPath,
    input_format: str | None,
    columns: Columns,
    *,
    first_line_is_headline: bool,
    every_column: bool = False,
) -> Iterator[Record]:
    """The records of a file, a folder, or standard input.

    Without `every_column`, a reader may leave undecoded the columns that can fill no role.
    """
    piped, titled = is_standard_input(path), first_line_is_headline
    if not piped and not os.path.lexists(path):
        raise HeadselError(f"no such file or folder: {path}")

    def read(file: StrPath) -> Iterator[Record]:
        chosen = format_of(file, input_format)
        if piped and chosen in ("xlsx", "parquet", "docx"):
            raise HeadselError(f"{chosen} can't be read from standard input; give the file's path")
        if chosen == "txt":
            may_be_table = input_format is None and (titled or not piped)
            return text.read_file(file, columns, titled, may_be_table)
        if chosen == "docx":
            return text.read_word(file, columns, titled)
        if chosen == "parquet":
            return parquet.read_parquet(file, columns, every_column)
        return _READERS[chosen](file, columns)

    if piped or not Path(path).is_dir():
        return read(path)
    asked = format_of(path, input_format) if input_format else None
    return folder.read_folder(Path(path), columns, partial(_belongs, asked=asked), read)


def format_of(path: StrPath, input_format: str | None) -> str:
    """The format that was asked for, else the one that the extension stands for."""
    if chosen := _format(input_format or _extension(path)):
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
    return _format(_extension(path))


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


def _format(name: str) -> str | None:
    name = name.lower().removeprefix(".")
    chosen = _OTHER_EXTENSIONS.get(name, name)
    return chosen if chosen in INPUT_FORMATS else None
