"""Find a table's header under whatever titles and notes stand above it."""

from collections import Counter
from collections.abc import Sequence

from headsel.corpora.columns import Columns
from headsel.errors import HeadselError

ROWS_SEARCHED = 30  # not counting empty ones


def likelihood(cells: Sequence[str], columns: Columns) -> tuple[int, bool]:
    """Orders rows as headers: by the columns that they name, and a lone title last."""
    filled = [cell for cell in cells if cell.strip()]
    return columns.score(filled), len(filled) > 1


def column_names(cells: Sequence[str], columns: Columns, place: str) -> list[str]:
    """The header's names. A repeated one matters only if articles would be read from it."""
    names = [cell.strip() for cell in cells]
    for name, count in Counter(names).items():
        if name and count > 1 and columns.score([name]):
            raise HeadselError(f"{place}: {count} columns are named '{name}'; rename all but one")
    return names


def is_empty(cells: Sequence[str]) -> bool:
    """Whether a row shows nothing."""
    return all(not cell or cell.isspace() for cell in cells)
