"""Items in groups of bounded size: in their own order, or by length for a padded model."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import inf
from typing import TypeVar

from headsel.errors import HeadselError

T = TypeVar("T")


def batches(
    items: Iterable[T], most: float = inf, budget: float = inf, size: Callable[[T], int] = bool
) -> Iterator[list[T]]:
    """Consecutive groups, each closed by its `most`-th item or the one that fills its `budget`.

    If reading an item fails, the items before it come before the error.

    >>> list(batches(["a", "bcd", "e", "f", "g", "h"], most=3, budget=4, size=len))
    [['a', 'bcd'], ['e', 'f', 'g'], ['h']]
    """
    batch: list[T] = []
    used = 0
    try:
        for item in items:
            batch.append(item)
            used += size(item)
            if len(batch) >= most or used >= budget:
                yield batch
                batch, used = [], 0
    except HeadselError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def by_length(
    lengths: Sequence[int], most: float = inf, budget: float = inf
) -> Iterator[list[int]]:
    """Row numbers in groups of like length. Padded to its longest, a group fits the `budget`.

    >>> list(by_length([9, 2, 3, 2], budget=10))
    [[1, 3, 2], [0]]
    """
    group: list[int] = []
    for row in sorted(range(len(lengths)), key=lengths.__getitem__):
        if group and (len(group) >= most or (len(group) + 1) * lengths[row] > budget):
            yield group
            group = []
        group.append(row)
    if group:
        yield group
