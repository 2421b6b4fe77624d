"""A cell's value as the text that its author saw."""

import ast
import datetime
import re
import sys
import warnings
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from headsel.corpora.streams import NOT_TEXT, UNDECODED

_NOT_A_LITERAL = ValueError, TypeError, SyntaxError, MemoryError, RecursionError
_WRITTEN_LIST = re.compile(r"""\[["'].{1,2000}["'], ?["'].{1,2000}["']\]""")


def as_text(value: Any) -> str:
    """Text stays as it is, a missing value is empty, and a list is one paragraph an item.

    Raises ValueError for a value that is not text in any reading.

    >>> [as_text(value) for value in ("007", 2024.0, float("nan"), ["One.", "Two."])]
    ['007', '2024', '', 'One.\\nTwo.']
    """
    if isinstance(value, str):
        if UNDECODED in value:
            raise UnicodeError(NOT_TEXT)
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
    if is_list(value):
        return "\n".join(map(as_text, value))
    return str(value)


def as_label(value: Any) -> str:
    """Any value as a name for its record, such as an id. This never fails.

    >>> as_label({"$oid": "ab"}), as_label({"desk": "city", "number": 7}), as_label(b"\\xff\\x01")
    ('ab', 'city/7', 'ff01')
    """
    parts, waiting = [], [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, Mapping) or is_list(item):
            waiting += reversed(list(item.values() if isinstance(item, Mapping) else item))
            continue
        try:
            parts.append(as_text(item).strip())
        except UnicodeError:
            is_bytes = isinstance(item, bytes)
            parts.append(item.hex() if is_bytes else as_text(item.replace(UNDECODED, "\ufffd")))
    return "/".join(parts)


def listed(value: Any) -> Any:
    """The list that a table's cell spells out, as pandas saves one; any other value as it is.

    >>> listed("['Rain', 'Floods']"), listed("[Video] Rain")
    (['Rain', 'Floods'], '[Video] Rain')
    """
    if isinstance(value, str) and _WRITTEN_LIST.fullmatch(value):
        with suppress(*_NOT_A_LITERAL), warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(value)
    return value


def is_list(value: Any) -> bool:
    """Whether a cell holds several values."""
    return isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0


def _is_missing(value: Any) -> bool:
    if pandas := sys.modules.get("pandas"):  # its own markers can't occur unless it is loaded
        return pandas.isna(value) is True
    return value is None or value != value
