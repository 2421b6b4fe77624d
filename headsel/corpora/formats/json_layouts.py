"""Where a JSON document keeps its rows: in a list, inside a wrapper, or in a pandas layout."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from headsel.corpora.columns import Columns
from headsel.corpora.formats import header
from headsel.corpora.records import listing
from headsel.errors import HeadselError

_WRAPPERS_SEARCHED = 3
_Reading = tuple[str, list[Any]]  # one way to see rows in a document: their path, and the rows


def unwrap(document: Any, columns: Columns, name: str) -> list[Any]:
    """The rows of the reading whose keys look most like an article's columns.

    A row that does not fit its table is given as an error.
    """
    if not isinstance(document, dict):
        return _list_rows(document, columns, name) if isinstance(document, list) else [document]
    own = columns.reach(document)
    flat = [
        key
        for key, value in own.items()
        if key not in document or not isinstance(value, dict | list)
    ]
    if "body" in columns.filled(flat):  # one article, whose headline may be a list
        flat += [key for key, value in own.items() if _all_are(value, str)]
    readings = list(_readings(document, columns, name, "", _WRAPPERS_SEARCHED))
    scores = [columns.score(_keys(rows)) for _, rows in readings]
    if not readings or columns.score(flat) >= max(1, *scores):
        return [document]
    best = [found for found, score in zip(readings, scores, strict=True) if score == max(scores)]
    if len(best) > 1 and max(scores):
        raise HeadselError(
            f"{name} has articles under each of {listing(path for path, _ in best)}; "
            "save the ones to read as a file of their own"
        )
    return max((rows for _, rows in best), key=len)


def _readings(
    table: dict[str, Any], columns: Columns, name: str, path: str, depth: int
) -> Iterator[_Reading]:
    values = list(table.values())
    if isinstance(table.get("columns"), list) and _all_are(table.get("data"), list):
        rows = _list_rows([table["columns"], *table["data"]], columns, name)
        yield path, _indexed(rows, table.get("index"), columns)
        return
    if isinstance(schema := table.get("schema"), dict) and _all_are(table.get("data"), dict):
        keys = schema["primaryKey"] if _all_are(schema.get("primaryKey"), str) else []
        labels = ["/".join(str(row.get(key)) for key in keys) for row in table["data"]]
        yield path, _indexed(table["data"], labels if keys else None, columns)
        return
    if _all_are(values, dict) and not any(_holds_rows(value) for value in values):
        if columns.score(table) > columns.score(_keys(values)):  # {column: {row: value}}
            index = dict.fromkeys(row for column in values for row in column)
            rows = [{key: table[key].get(row) for key in table} for row in index]
            yield path, _indexed(rows, list(index), columns)
        else:  # {id: row}
            yield path, _indexed(values, list(table), columns)
        if columns.score(_keys(values)):
            return
    is_columns = _all_are(values, list) and len(set(map(len, values))) == 1
    if is_columns and not _holds_rows(table):  # {column: [value]}
        cells = zip(*values, strict=True)
        yield path, [dict(zip(table, row, strict=True)) for row in cells]
    for key, value in table.items():
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            yield path + key, value
        elif isinstance(value, dict) and depth:
            yield from _readings(value, columns, name, f"{path}{key}.", depth - 1)


def _indexed(rows: list[Any], index: Any, columns: Columns) -> list[Any]:
    """Rows that have no ids take the index, unless it is only the count from 0 that pandas has."""
    if not isinstance(index, list) or len(index) != len(rows) or "id" in columns.roles(_keys(rows)):
        return rows
    if index == list(map(str, range(len(rows)))):
        return rows
    pairs = zip(index, rows, strict=True)
    return [{"id": label, **row} if isinstance(row, dict) else row for label, row in pairs]


def _list_rows(rows: list[Any], columns: Columns, name: str) -> list[Any]:
    """The list itself, or for a list of lists, the rows under its first."""
    if not _all_are(rows, list):
        return rows
    names = header.column_names([str(cell) for cell in rows[0]], columns, name)
    if not columns.score(names):
        raise columns.missing("body", names, name)
    return [
        dict(zip(names, row, strict=False))
        if len(row) <= len(names)
        else HeadselError(f"{len(row)} values for {len(names)} columns")
        for row in rows[1:]
    ]


def _all_are(values: Any, kind: type) -> bool:
    return isinstance(values, list) and bool(values) and all(isinstance(v, kind) for v in values)


def _holds_rows(table: dict[str, Any]) -> bool:
    return any(_all_are(value, dict) for value in table.values())


def _keys(rows: list[Any]) -> set[str]:
    opening = islice(rows, header.ROWS_SEARCHED)
    return {key for row in opening if isinstance(row, dict) for key in row}
