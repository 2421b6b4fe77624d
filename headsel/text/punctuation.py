"""The punctuation on either side of each token, as bit flags."""

import re
from enum import IntFlag, auto
from typing import NamedTuple

import numpy as np

from headsel.common.arrays import Array
from headsel.common.caches import word_cache
from headsel.common.strings import code_points
from headsel.text.tokens import Tokens


class Mark(IntFlag):
    STOP = auto()
    ELLIPSIS = auto()
    EXCLAMATION = auto()
    QUESTION = auto()
    LINE = auto()
    COMMA = auto()
    COLON = auto()
    DASH = auto()
    OPEN_QUOTE = auto()
    CLOSE_QUOTE = auto()
    OPEN_BRACKET = auto()
    CLOSE_BRACKET = auto()
    SPACE = auto()
    DANDA = auto()  # a stop that never closes an abbreviation


_CHARACTERS = {
    Mark.STOP: ".",
    Mark.STOP | Mark.DANDA: "।॥۔෴᱾",
    Mark.ELLIPSIS: "…",
    Mark.EXCLAMATION: "!",
    Mark.QUESTION: "?؟",
    Mark.LINE: "\n\r\u2028\u2029",
    Mark.COMMA: ",;،؛",
    Mark.COLON: ":",
    Mark.DASH: "-–—/|",
    Mark.OPEN_QUOTE: "‘“«",
    Mark.CLOSE_QUOTE: "’”»'\"",
    Mark.OPEN_BRACKET: "([{",
    Mark.CLOSE_BRACKET: ")]}",
    Mark.SPACE: " \t\u00a0",
}
_MARK_OF = np.zeros(0x2100, dtype=np.uint16)  # the last entry stands for every higher code point
for _mark, _characters in _CHARACTERS.items():
    _MARK_OF[code_points(_characters)] = _mark


class Punctuation(NamedTuple):
    """For each token, the marks in the gap before it and in the gap after it."""

    before: Array
    after: Array


def find_punctuation(tokens: Tokens) -> Punctuation:
    if not len(tokens):
        return Punctuation(_MARK_OF[:0], _MARK_OF[:0])
    points = tokens.points
    marks = _MARK_OF.take(points, mode="clip")

    doubled = np.flatnonzero((points[:-1] == ord(".")) & (points[1:] == ord(".")))
    marks[doubled] = marks[doubled + 1] = Mark.ELLIPSIS
    straight = np.flatnonzero((points == ord("'")) | (points == ord('"')))
    marks[straight[has(marks[straight - 1], Mark.SPACE | Mark.LINE)]] = Mark.OPEN_QUOTE

    # Every text lies between line breaks of its own, so no gap is empty or shared.
    starts, ends = tokens.spans
    cuts = np.sort(np.concatenate([starts, ends, tokens.text_starts[:-1]]), kind="stable")
    stretches = np.bitwise_or.reduceat(marks, cuts)
    places = 2 * np.arange(len(tokens)) + tokens.articles + 1
    return Punctuation(stretches[places - 1], stretches[places + 1])


@word_cache(2**12)
def marks_in(gap: str) -> int:
    """The marks of one gap, with any straight quote as a closing one."""
    points = code_points(re.sub(r"\.{2,}", "…", gap))
    return int(np.bitwise_or.reduce(_MARK_OF.take(points, mode="clip")))


def has(marks: Array, wanted: Mark) -> Array:
    """Which gaps hold any of the wanted marks."""
    return marks & wanted.value != 0
