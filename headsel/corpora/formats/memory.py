"""Articles that are already in Python: a DataFrame, a dict of columns, or dicts."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from headsel.corpora.columns import Columns
from headsel.corpora.formats import header
from headsel.corpora.records import Record
from headsel.errors import HeadselError


def read_objects(source: Any, columns: Columns) -> Iterator[Record]:
    """One record a row, numbered from 1."""
    if hasattr(source, "itertuples"):
        rows = _frame_rows(source, columns)
    elif isinstance(source, Mapping):
        rows = _column_rows(source)
    elif isinstance(source, Iterable):
        rows = source
    else:
        raise HeadselError(
            f"can't read articles from {type(source).__name__}; "
            "give a name, a path, a DataFrame or a list of dicts"
        )
    for number, row in enumerate(rows, 1):
        if isinstance(row, Mapping):
            yield Record(f"row {number}", row)
        else:
            advice = "for plain lists, use Corpus(headlines=..., bodies=...)"
            problem = f"row {number} is {type(row).__name__}, not a dict; {advice}"
            yield Record(f"row {number}", {}, problem)


def _frame_rows(frame: Any, columns: Columns) -> Iterable[Mapping[str, Any]]:
    index, known = frame.index, [*frame.columns, *frame.index.names]
    is_labelled = index.nlevels == 1 and (index.name is not None or index.dtype.kind == "O")
    if is_labelled and "id" not in columns.roles(known) | {*columns.given} and "id" not in known:
        frame = frame.assign(id=index)
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)  # a named index is a column, often the id
    names = header.column_names([str(name) for name in frame.columns], columns, "the DataFrame")
    return (dict(zip(names, row, strict=True)) for row in frame.itertuples(False, None))


def _column_rows(table: Mapping[str, Any]) -> Iterable[Mapping[str, Any]]:
    if any(isinstance(column, str) or not hasattr(column, "__len__") for column in table.values()):
        raise HeadselError("a dict must map column names to lists; put a single article in a list")
    if len({len(column) for column in table.values()}) > 1:
        lengths = ", ".join(f"{len(column):,} in '{name}'" for name, column in table.items())
        raise HeadselError(f"the columns differ in length: {lengths}")
    return (dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True))
