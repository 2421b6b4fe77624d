"""Parquet, a few rows at a time."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from headsel.corpora.columns import Columns
from headsel.corpora.formats import header
from headsel.corpora.records import Record
from headsel.corpora.streams import UNDECODED, StrPath, check_expansion
from headsel.errors import HeadselError

_BATCH_ROWS = 32  # few, because a value stored once may be repeated in every row


def read_parquet(path: StrPath, columns: Columns, every_column: bool) -> Iterator[Record]:
    """One record a row. Without `every_column`, those that can fill no role are left empty."""
    import pyarrow
    import pyarrow.parquet

    stored, expanded, number = Path(path).stat().st_size, 0, 0
    try:
        with pyarrow.parquet.ParquetFile(Path(path), buffer_size=2**20, pre_buffer=False) as file:
            check_expansion(_declared_size(file.metadata), stored, str(path))
            names = file.schema_arrow.names
            header.column_names(names, columns, str(path))
            index = _Index(file.schema_arrow.pandas_metadata or {}, names, columns)
            used = [name for name in names if name in index.stored or columns.score([name])]
            if every_column or "body" not in columns.roles(names):
                used = names
            for batch in file.iter_batches(_BATCH_ROWS, columns=used, use_threads=False):
                expanded += sum(_decoded(column).nbytes for column in batch.columns)
                check_expansion(expanded, stored, str(path))
                for values in zip(*map(_values, batch.columns), strict=True):
                    row = dict.fromkeys(names) | dict(zip(batch.schema.names, values, strict=True))
                    yield Record(f"{path}, row {number + 1}", row | index.fields(row, number))
                    number += 1
    except HeadselError:
        raise
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise HeadselError(f"can't read {path} as Parquet ({error}); export it again") from error


class _Index:
    """A pandas index, as the ids of a table with no column for them.

    pandas stores an index as columns, or if it is evenly spaced only as a range in the metadata.
    """

    def __init__(self, metadata: Mapping[str, Any], names: list[str], columns: Columns) -> None:
        levels = [] if "id" in columns.roles(names) else metadata.get("index_columns", [])
        self.stored = [level for level in levels if level in names and not columns.score([level])]
        self._range: tuple[int, int] | None = None
        self._name = "id"
        for level in levels:
            if isinstance(level, dict) and level.get("kind") == "range":
                name, steps = level.get("name"), (level.get("start", 0), level.get("step", 1))
                self._range = steps if name is not None or steps != (0, 1) else None
                self._name = name if name and name == columns.given.get("id") else "id"

    def fields(self, row: Mapping[str, Any], position: int) -> dict[str, Any]:
        if self._range:
            return {self._name: self._range[0] + position * self._range[1]}
        levels = [row[name] for name in self.stored]
        return {"id": levels if len(levels) > 1 else levels[0]} if levels else {}


def _values(column: Any) -> list[Any]:
    try:
        return column.to_pylist()
    except (ValueError, OverflowError, LookupError):
        return [_value(cell) for cell in _decoded(column)]


def _value(cell: Any) -> Any:
    """A cell, part by part, so that what Python can't hold fails only a job that uses it."""
    import pyarrow

    try:
        return cell.as_py()
    except (ValueError, OverflowError, LookupError):
        if isinstance(cell, pyarrow.StructScalar):
            return {name: _value(part) for name, part in cell.items()}
        if isinstance(cell, pyarrow.ListScalar):
            return [_value(item) for item in cell.values]
        return cell.value if pyarrow.types.is_temporal(cell.type) else UNDECODED


def _declared_size(metadata: Any) -> int:
    """The uncompressed bytes, and at least four for each value: a run of equal ones takes none."""
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    chunks = (group.column(i) for group in groups for i in range(group.num_columns))
    return sum(max(chunk.total_uncompressed_size, 4 * chunk.num_values) for chunk in chunks)


def _decoded(column: Any) -> Any:
    """A categorical column carries all its categories in every batch, and each only once."""
    return column.dictionary_decode() if hasattr(column, "dictionary_decode") else column
