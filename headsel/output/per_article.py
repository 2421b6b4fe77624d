"""Each test article's scores, as records and as a file."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from headsel.errors import HeadselError
from headsel.evaluation.references import Marks
from headsel.output.tables import Cell, csv_line

_SCORES = "precision", "recall", "f1"
FIELDS = "id", "seed", "scorer", "preprocessing", *_SCORES, *(f"exact_{s}" for s in _SCORES)


class ArticleScores(NamedTuple):
    """The marks of each scorer and preprocessing, for the articles with these ids."""

    ids: Sequence[str]
    marks: Mapping[tuple[str, str], Marks]

    def rows(self, seed: int) -> Iterator[tuple[Cell, ...]]:
        for run, (terms, exact) in self.marks.items():
            for name, own, strict in zip(self.ids, terms.tolist(), exact.tolist(), strict=True):
                yield name, seed, *run, *own, *strict


def check_path(path: str | PathLike[str]) -> str:
    """The format that the file's name asks for. Call it before any long work."""
    if (kind := Path(path).suffix.lower().removeprefix(".")) not in ("csv", "jsonl"):
        raise HeadselError(f"can't write scores to {path}: end its name in .csv or .jsonl")
    if not Path(path).parent.is_dir():
        raise HeadselError(f"can't write {path}: there is no folder {Path(path).parent}")
    return kind


def write(rows: Iterable[Sequence[Cell]], path: str | PathLike[str]) -> None:
    is_csv = check_path(path) == "csv"
    with Path(path).open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
        if is_csv:
            print(csv_line(FIELDS), file=file)
        for row in rows:
            line = csv_line(row) if is_csv else json.dumps(dict(zip(FIELDS, row, strict=True)))
            print(line, file=file)
