"""Parquet, a few rows at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from headsel.corpora.columns import Columns, links
from headsel.corpora.formats import header
from headsel.corpora.formats.binary import parsing
from headsel.corpora.records import Record
from headsel.corpora.splits import split_column
from headsel.corpora.streams import StrPath, check_expansion

_BATCH_ROWS = 32  # few, because a value stored once may be repeated in every row
_DEFAULT_INDEX = {"kind": "range", "name": None, "start": 0, "step": 1}


def read_parquet(path: StrPath, columns: Columns) -> Iterator[Record]:
    """One record a row. For articles, the columns that can fill no role are left empty."""
    from pyarrow.parquet import ParquetFile

    with (
        parsing(path, "Parquet", "export it again"),
        ParquetFile(Path(path), buffer_size=2**20, pre_buffer=False) as file,
    ):
        stored, expanded, number = Path(path).stat().st_size, 0, 0
        check_expansion(_declared_size(file.metadata), stored, str(path))
        names = used = file.schema_arrow.names
        header.column_names(names, columns, str(path))
        key, levels = _index(file.schema_arrow, columns)
        if columns.job != "rows" and "body" in columns.roles(names):
            kept = [*levels, *links(tuple(names)), split_column(tuple(names))]
            used = [name for name in names if name in kept or columns.score([name])]
        for batch in file.iter_batches(_BATCH_ROWS, columns=used, use_threads=False):
            expanded += sum(_decoded(column).nbytes for column in batch.columns)
            check_expansion(expanded, stored, str(path))
            for values in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                row = dict.fromkeys(names) | dict(zip(batch.schema.names, values, strict=True))
                labels = [row[x] if x in names else x["start"] + number * x["step"] for x in levels]
                if labels:
                    row[key] = labels if len(labels) > 1 else labels[0]
                number += 1
                yield Record(f"{path}, row {number}", row)


def _index(schema: Any, columns: Columns) -> tuple[str, list[Any]]:
    """The column to put a pandas index in, and those of its levels that give the ids.

    A level is a column's name, or if it is evenly spaced only a range in the metadata.
    """
    levels = (schema.pandas_metadata or {}).get("index_columns", [])
    if not levels or "id" in columns.roles(schema.names):
        return "id", []
    if not isinstance(first := levels[0], dict):
        return "id", [name for name in levels if name in schema.names and not columns.score([name])]
    key = first["name"] if first["name"] == columns.given.get("id", "id") else "id"
    return key, [] if _DEFAULT_INDEX.items() <= first.items() else levels


def _declared_size(metadata: Any) -> int:
    """The uncompressed bytes, and at least four for each value: a run of equal ones takes none."""
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    chunks = (group.column(i) for group in groups for i in range(group.num_columns))
    return sum(max(chunk.total_uncompressed_size, 4 * chunk.num_values) for chunk in chunks)


def _decoded(column: Any) -> Any:
    """A categorical column carries all its categories in every batch, and each only once."""
    return column.dictionary_decode() if hasattr(column, "dictionary_decode") else column
