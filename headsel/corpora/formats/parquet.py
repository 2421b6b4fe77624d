"""Parquet, a few rows at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from headsel.corpora.columns import Columns
from headsel.corpora.formats import header
from headsel.corpora.records import Record
from headsel.corpora.streams import StrPath, check_expansion
from headsel.errors import HeadselError

_BATCH_ROWS = 32  # few, because a value stored once may be repeated in every row


def read_parquet(path: StrPath, columns: Columns) -> Iterator[Record]:
    """One record a row."""
    import pyarrow
    import pyarrow.parquet

    stored, expanded, number = Path(path).stat().st_size, 0, 0
    try:
        with pyarrow.parquet.ParquetFile(Path(path), buffer_size=2**20, pre_buffer=False) as file:
            check_expansion(_declared_size(file.metadata), stored, str(path))
            header.column_names(file.schema_arrow.names, columns, str(path))
            for batch in file.iter_batches(_BATCH_ROWS, use_threads=False):
                expanded += sum(_decoded(column).nbytes for column in batch.columns)
                check_expansion(expanded, stored, str(path))
                for row in batch.to_pylist():
                    number += 1
                    yield Record(f"{path}, row {number}", row)
    except HeadselError:
        raise
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise HeadselError(f"can't read {path} as Parquet ({error}); export it again") from error


def _declared_size(metadata: Any) -> int:
    """The uncompressed bytes, and at least four for each value: a run of equal ones takes none."""
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    chunks = (group.column(i) for group in groups for i in range(group.num_columns))
    return sum(max(chunk.total_uncompressed_size, 4 * chunk.num_values) for chunk in chunks)


def _decoded(column: Any) -> Any:
    """A categorical column carries all its categories in every batch, and each only once."""
    return column.dictionary_decode() if hasattr(column, "dictionary_decode") else column
