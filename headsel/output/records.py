"""Plain records as JSON, as CSV, and as a file of either."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from headsel.errors import HeadselError
from headsel.output.tables import csv_line

Record: TypeAlias = dict[str, Any]
# Left alone by `json`, though some terminals obey them.
_CONTROL = {code: f"\\u{code:04x}" for code in range(0x7F, 0xA0)}


def to_json(result: Mapping[str, Any]) -> str:
    return json.dumps(result, ensure_ascii=False, indent=2, allow_nan=False).translate(_CONTROL)


def csv_lines(records: Iterable[Record]) -> Iterator[str]:
    """A header of the first record's keys, and a line for each record."""
    for place, record in enumerate(records):
        if not place:
            yield csv_line(record)
        yield csv_line(record.values())


def write_records(records: Iterable[Record], path: str | PathLike[str]) -> None:
    """As the file's name asks: .csv or .jsonl."""
    is_csv = file_kind(path, ["csv", "jsonl"]) == "csv"
    with Path(path).open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        lines = csv_lines(records) if is_csv else map(json.dumps, records)
        file.writelines(f"{line}\n" for line in lines)


def file_kind(path: str | PathLike[str], kinds: Sequence[str]) -> str:
    """Which of these formats a file to be written asks for. Call it before any long work."""
    if (kind := Path(path).suffix.lower().removeprefix(".")) not in kinds:
        endings = f"{', '.join(f'.{kind}' for kind in kinds[:-1])} or .{kinds[-1]}"
        raise HeadselError(f"can't write {path}: end its name in {endings}")
    if not Path(path).parent.is_dir():
        raise HeadselError(f"can't write {path}: there is no folder {Path(path).parent}")
    return kind
