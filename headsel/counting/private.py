"""What is never counted, as it may be someone's phone, account, card or identity number.

Such a number is rare, so a model loses little by it: in a new article it is an unseen word.
"""

import re
from itertools import pairwise

import numpy as np

from headsel.common.arrays import Array
from headsel.text.tokens import Tokens

WITHHELD = "<{}>"  # stands for such a word of an older model; no text has a word like it
_PRIVATE = re.compile(
    r"""
      (?! \d{1,3} (?: ,\d\d )? ,? 000 \D*$ | \d{1,3} (?: ,\d\d )? , \d{3} \D*$ )  # but for amounts,
      (?: \d [.,]? ){5}                                                          # five digits
    | (?: \D*+ \d ){7}                                                           # or any seven
    | [a-z]{5} \d{4} [a-z] $                                                     # a tax number
    | <
    """,
    re.VERBOSE,
)
_DIGIT = re.compile(r"\d")
_YEAR = r"(?:19|20)\d\d"
_DATES = re.compile(
    rf"\D*(?:[0-3]?\d[-/][0-3]?\d[-/]{_YEAR}|{_YEAR}-[01]\d-[0-3]\d|(?:{_YEAR}\W+)+{_YEAR})\D*"
)


def private_words(words: list[str]) -> Array:
    """For each word, whether it is private wherever it stands.

    >>> private_words(["9876543210కు", "౯౮౭౬౫", "2024", "12,637", "50000", "rain"]).tolist()
    [True, True, False, False, False, False]
    """
    private = np.zeros(len(words), dtype=bool)
    places = with_digits(words)
    private[places] = [bool(_PRIVATE.match(words[place])) for place in places]
    return private


def private_tokens(tokens: Tokens) -> Array:
    """For each token: a private word, a piece of a long number, or a side of an @."""
    starts, ends = tokens.spans
    private = private_words(tokens.words)[tokens.ids]
    for first, past in number_runs(tokens.words, tokens.ids, tokens.offsets, digits=7):
        written = tokens.points[starts[first] : ends[past - 1]]
        if not _DATES.fullmatch("".join(map(chr, written.tolist()))):
            private[first:past] = True
    signs = np.flatnonzero(tokens.points == ord("@"))
    signs = signs[np.isin(signs, ends) & np.isin(signs + 1, starts)] if len(signs) else signs
    before = np.searchsorted(ends, signs)
    private[before] = private[before + 1] = True
    return private


def number_runs(words: list[str], ids: Array, offsets: Array, digits: int) -> list[tuple[int, int]]:
    """Where, in these texts, so many digits or more run on from word to word."""
    traits = np.zeros((3, len(words)), dtype=np.int32)
    for place in with_digits(words):
        word = words[place]
        traits[:, place] = len(_DIGIT.findall(word)), word[0].isdecimal(), word[-1].isdecimal()
    at = np.flatnonzero((traits[0] > 0)[ids])
    sizes, opens, closes = traits[:, ids[at]]
    texts = np.searchsorted(offsets, at, side="right")
    joined = (np.diff(at) == 1) & (np.diff(texts) == 0) & (closes[:-1] & opens[1:] > 0)
    bounds = np.array([0, *np.flatnonzero(~joined) + 1, len(at)])
    totals = np.diff(np.append(0, np.cumsum(sizes))[bounds]).tolist()
    runs = zip(pairwise(bounds.tolist()), totals, strict=True)
    return [(at[first], at[past - 1] + 1) for (first, past), total in runs if total >= digits]


def private_in_order(words: list[str]) -> Array:
    """`private_words` for an older model, whose list keeps the pieces of a number side by side."""
    private = private_words(words)
    if words != sorted(words):
        for first, past in number_runs(words, np.arange(len(words)), np.zeros(1), digits=8):
            private[first:past] |= not _DATES.fullmatch(" ".join(words[first:past]))
    return private


def with_digits(words: list[str]) -> list[int]:
    return [place for place, found in enumerate(map(_DIGIT.search, words)) if found]
