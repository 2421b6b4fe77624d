"""Find a table's header under whatever titles and notes stand above it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from headsel.corpora.columns import Columns
from headsel.errors import HeadselError

ROWS_SEARCHED = 30  # not counting empty ones


class Header(NamedTuple):
    """A row as a header. Of two, the greater `likelihood` is the likelier."""

    likelihood: tuple[int, bool]  # its score, and whether it has more cells than a title's one
    position: int


def find_header(rows: Iterable[Sequence[str]], columns: Columns) -> Header:
    """The first row that best names an article's columns."""
    best, widest = Header((-1, False), 0), 1
    for position, cells in enumerate(rows):
        filled = [cell for cell in cells if cell.strip()]
        roles = columns.roles(filled)
        # Under a row as wide as its own, a lone "News" or "text" is a value, not a column's name.
        is_value = len(roles) == 1 and 1 < len(filled) <= widest and not roles & set(columns.given)
        found = Header((0 if is_value else columns.score(filled), len(filled) > 1), position)
        if found.likelihood > best.likelihood:
            best = found
        widest = max(widest, len(filled))
    return best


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
