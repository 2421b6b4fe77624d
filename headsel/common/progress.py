"""Progress bars: on a terminal only, and only once the work has lasted a second."""

from collections.abc import Callable, Iterable, Iterator, Sized
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def track(
    items: Iterable[T], what: str, total: int | None = None, size: Callable[[T], int] | None = None
) -> Iterator[T]:
    """The same items. The bar counts them or, given `size`, the articles in each."""
    if total is None and size is None and isinstance(items, Sized):
        total = len(items)
    unit = " articles" if size else ""
    with tqdm(desc=what, total=total, unit=unit, disable=None, delay=1, leave=False) as bar:
        for item in items:
            yield item
            bar.update(size(item) if size else 1)
