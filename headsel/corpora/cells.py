"""A cell's value as the text that its author saw."""

import datetime
import sys
from collections.abc import Mapping
from typing import Any


def as_text(value: Any) -> str:
    """Text stays as it is, a missing value is empty, and a list is one paragraph an item.

    Raises ValueError for a value that is not text in any reading.

    >>> [as_text(value) for value in ("007", 2024.0, float("nan"), ["One.", "Two."])]
    ['007', '2024', '', 'One.\\nTwo.']
    """
    if isinstance(value, str):
        # Replaces lone surrogates, which exports leave when they cut an emoji in half.
        return value.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    if _is_missing(value):
        return ""
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, Mapping):
        raise ValueError("it is a nested object")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0:
        return "\n".join(map(as_text, value))
    return str(value)


def _is_missing(value: Any) -> bool:
    if pandas := sys.modules.get("pandas"):  # its own markers can't occur unless it is loaded
        return pandas.isna(value) is True
    return value is None or value != value
