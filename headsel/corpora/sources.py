"""Choose the reader for a path."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from headsel.common.notices import Notify, log
from headsel.corpora.columns import Columns
from headsel.corpora.formats import delimited, excel, json_records, parquet, text
from headsel.corpora.records import Record
from headsel.corpora.streams import StrPath, is_standard_input
from headsel.errors import HeadselError

_READERS: dict[str, Callable[[StrPath, Columns], Iterator[Record]]] = {
    "csv": partial(delimited.read_file, usual=","),
    "tsv": partial(delimited.read_file, usual="\t"),
    "json": json_records.read_json,
    "jsonl": json_records.read_json_lines,
    "xlsx": excel.read_workbook,
    "parquet": parquet.read_parquet,
}
INPUT_FORMATS = (*_READERS, "txt")
_OTHER_EXTENSIONS = {
    "tab": "tsv",
    "ndjson": "jsonl",
    "jl": "jsonl",
    "jsonlines": "jsonl",
    "xlsm": "xlsx",
    "pq": "parquet",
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
    return read_path(path, input_format, columns, first_line_is_headline=False)


def read_path(
    path: StrPath, input_format: str | None, columns: Columns, *, first_line_is_headline: bool
) -> Iterator[Record]:
    """The records of a file, a folder of text files, or standard input."""
    piped = is_standard_input(path)
    if not piped and not os.path.lexists(path):
        raise HeadselError(f"no such file or folder: {path}")
    if not piped and Path(path).is_dir():
        return text.read_folder(Path(path), columns, first_line_is_headline)
    chosen = format_of(path, input_format)
    if chosen == "txt":
        may_be_table = input_format is None and (first_line_is_headline or not piped)
        return text.read_file(path, columns, first_line_is_headline, may_be_table)
    if piped and chosen in ("xlsx", "parquet"):
        raise HeadselError(f"{chosen} can't be read from standard input; give the file's path")
    return _READERS[chosen](path, columns)


def format_of(path: StrPath, input_format: str | None) -> str:
    """The format that was asked for, else the one that the extension stands for."""
    name = Path(path).name.lower().removesuffix(".gz").removesuffix(".gzip")
    asked = (input_format or Path(name).suffix).lower().removeprefix(".")
    chosen = _OTHER_EXTENSIONS.get(asked, asked)
    if chosen in INPUT_FORMATS:
        return chosen
    formats = ", ".join(INPUT_FORMATS)
    if input_format:
        raise HeadselError(f"unknown input format '{input_format}'; choose from {formats}")
    raise HeadselError(
        f"{path}: can't read .{asked} files; save it as one of {formats}, "
        "or say which of these it is with --input-format"
    )
