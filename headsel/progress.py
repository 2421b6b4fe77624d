"""Progress bars: on a terminal only, and only once the work has lasted a second."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def track(items: Iterable[T], what: str, total: int | None = None) -> Iterable[T]:
    return tqdm(items, desc=what, total=total, unit="", disable=None, delay=1, leave=False)
