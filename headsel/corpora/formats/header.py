"""Find a table's header under whatever titles and notes stand above it."""

from collections import Counter
from collections.abc import Iterable, Sequence

from headsel.corpora.columns import Columns
from headsel.errors import HeadselError

ROWS_SEARCHED = 30  # not counting empty ones


def find_header(rows: Iterable[Sequence[str]], columns: Columns) -> tuple[tuple[int, bool], int]:
    """The likelihood and position of the first row that best names an article's columns.

    A likelihood is the row's score, and whether it has more cells than a title's one.
    """
    likelihoods, widest = [], 1
    for cells in rows:
        filled = [cell for cell in cells if cell.strip()]
        roles = columns.roles(filled)
        # Under a row as wide as its own, a lone "News" or "text" is a value, not a column's name.
        is_value = len(roles) == 1 and 1 < len(filled) <= widest and not roles & set(columns.given)
        likelihoods.append((0 if is_value else columns.score(filled), len(filled) > 1))
        widest = max(widest, len(filled))
    return max(likelihoods), likelihoods.index(max(likelihoods))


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
