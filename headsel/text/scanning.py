"""`words.WORD` and `words.fold` again, on arrays of code points. Tests hold the two together."""

import unicodedata
from functools import lru_cache

import numpy as np
import regex

from headsel.common.arrays import Array, first_from, ranges
from headsel.common.strings import Strings, each_point
from headsel.text import words

_OPENER, _RUN, _DIGIT, _LATIN, _INVISIBLE, _POINT, _APOSTROPHE = (1 << n for n in range(7))
_PATTERNS = [words.OPENER, words.RUN, r"\d", r"\p{Latin}", f"[{words.INVISIBLE}]", "[.,]", "['’]"]
_MAY_COMBINE = regex.compile(r"[\p{NFC_QC=M}\P{ccc=0}]")


def find_spans(points: Array) -> tuple[Array, Array]:
    """Where each word starts and ends. The first and last code points must be in none."""
    kinds = each_point(_kind, points, np.uint8)
    inside = kinds & _RUN != 0
    joints = np.flatnonzero(kinds >= _INVISIBLE)
    own, around = kinds[joints], kinds[joints - 1] & kinds[joints + 1]
    inside[joints[(own & _POINT != 0) & (around & _DIGIT != 0)]] = True
    inside[joints[(own & _APOSTROPHE != 0) & (around & _LATIN != 0)]] = True
    hidden = joints[own & _INVISIBLE != 0]
    following = hidden[first_from(kinds[hidden + 1] & _INVISIBLE == 0)] + 1
    inside[hidden[kinds[following] & _RUN != 0]] = True

    starts, ends = (np.flatnonzero(inside[1:] != inside[:-1]) + 1).reshape(-1, 2).T.copy()
    # A stretch that opens with a mark or a joiner is a word only from its first letter, if any.
    odd = np.flatnonzero(kinds[starts] & _OPENER == 0)
    places = ranges(starts[odd], ends[odd] - starts[odd])
    openers = np.append(places[kinds[places] & _OPENER != 0], len(points))
    starts[odd] = openers[np.searchsorted(openers, starts[odd])]
    return starts[starts < ends], ends[starts < ends]


def fold_distinct(strings: Strings, spellings: list[str]) -> list[str]:
    """Most words are folded as they stand, which their letters and pairs of letters show."""
    points = strings.points
    changed = np.flatnonzero(each_point(lambda letter: words.fold(letter) != letter, points))
    seconds = np.flatnonzero(each_point(lambda c: bool(_MAY_COMBINE.match(c)), points[1:])) + 1
    pairs = points[seconds - 1].astype(np.int64) << 21 | points[seconds]
    risky = [pair for pair in np.unique(pairs).tolist() if _may_change(*divmod(pair, 2**21))]
    places = np.append(changed, seconds[np.isin(pairs, risky, kind="sort")])
    is_due = np.diff(strings.offsets) > words.MOST_MARKS
    is_due[np.searchsorted(strings.offsets, places, side="right") - 1] = True

    folded, due = spellings.copy(), np.flatnonzero(is_due).tolist()
    for place, word in zip(due, words.fold_all([spellings[i] for i in due]), strict=True):
        folded[place] = word
    return folded


def _may_change(first: int, second: int) -> bool:
    """The second of two combining marks may also join the letter before them both."""
    pair = chr(first) + chr(second)
    return all(map(unicodedata.combining, pair)) or not unicodedata.is_normalized("NFC", pair)


@lru_cache(2**14)
def _kind(letter: str) -> int:
    return sum(1 << bit for bit, pattern in enumerate(_PATTERNS) if regex.match(pattern, letter))
