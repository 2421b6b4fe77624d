"""A few threads, and a short queue for them."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from headsel.service.errors import busy

T = TypeVar("T")


class Lane:
    """Serves up to `places` requests on its own threads, and refuses any more at once."""

    def __init__(self, threads: int, places: int) -> None:
        self._threads = ThreadPoolExecutor(threads, "headsel")
        self._free = places  # only the event loop's thread touches this

    async def run(self, jobs: Iterable[Callable[[], T]]) -> list[T]:
        """One request's jobs. Each goes to the back of the queue, so requests take turns."""
        if self._free <= 0:
            raise busy()
        self._free -= 1
        try:
            return [await asyncio.wrap_future(self._threads.submit(job)) for job in jobs]
        finally:
            self._free += 1
