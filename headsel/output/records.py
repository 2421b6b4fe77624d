"""Plain records as CSV, and as a file of that or of JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from headsel.common.files import Output
from headsel.errors import HeadselError
from headsel.output.tables import csv_line

Record: TypeAlias = dict[str, Any]
_SCORE_NAMES = re.compile(
    r"id,seed,scorer,preprocessing,(?:\w+,)+exact_f1"
    r"|system,run,id,(?:\w+,)*prediction,headlines,headline"
)


def csv_lines(records: Iterable[Record]) -> Iterator[str]:
    """A header of the first record's keys, and a line for each record."""
    for place, record in enumerate(records):
        if not place:
            yield csv_line(record)
        yield csv_line(record.values())


def _are_scores(file: BinaryIO) -> bool:
    """By the names in the first line, to which a user's own column would add one."""
    line = file.readline(2**24).decode(errors="replace")
    try:
        names = list(json.loads(line)) if line.startswith("{") else line.strip().split(",")
    except ValueError:
        return False
    return bool(_SCORE_NAMES.fullmatch(",".join(names)))


SCORES = Output("a file of scores from headsel", _are_scores)


def write_records(records: Iterable[Record], path: str | PathLike[str]) -> None:
    """Each article's scores, as the file's name asks: .csv or .jsonl."""
    is_csv = file_kind(path, ["csv", "jsonl"]) == "csv"
    with SCORES.writing(Path(path)) as file:
        lines = csv_lines(records) if is_csv else map(json.dumps, records)
        file.writelines(f"{line}\n".encode(errors="backslashreplace") for line in lines)


def file_kind(path: str | PathLike[str], kinds: Sequence[str]) -> str:
    """Which of these formats a file to be written asks for. Call it before any long work."""
    if (kind := Path(path).suffix.lower().removeprefix(".")) not in kinds:
        endings = f"{', '.join(f'.{kind}' for kind in kinds[:-1])} or .{kinds[-1]}"
        raise HeadselError(f"can't write {path}: end its name in {endings}")
    if not Path(path).parent.is_dir():
        raise HeadselError(f"can't write {path}: there is no folder {Path(path).parent}")
    return kind
