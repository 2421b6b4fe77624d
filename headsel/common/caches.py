"""A cache of results for words, whose size has a bound whatever the input."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

T = TypeVar("T")

_LONGEST_KEY = 64


def word_cache(most: int) -> Callable[[Callable[[str], T]], Callable[[str], T]]:
    """`lru_cache`, but it keeps no long key: a text without spaces is one word."""

    def decorate(function: Callable[[str], T]) -> Callable[[str], T]:
        cached = lru_cache(most)(function)

        @wraps(function)
        def call(word: str) -> T:
            return cached(word) if len(word) <= _LONGEST_KEY else function(word)

        vars(call)["cache_clear"] = cached.cache_clear
        return call

    return decorate
