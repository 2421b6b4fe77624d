"""The words whose full stop ends no sentence."""

from functools import cache
from typing import NamedTuple

import regex

from headsel.text.lists import listed
from headsel.text.words import fold

_SYLLABLE = regex.compile(r"(?:\p{L}\p{M}*\u0c4d)?\p{L}\p{M}*")  # డా., రూ., కె., J.


class Abbreviations(NamedTuple):
    """The listed words, and any single syllable or letter but the short verbs.

    A ranker's features rest on where sentences end, so a saved model carries its own.
    """

    words: frozenset[str]
    short_verbs: frozenset[str]

    def has(self, word: str) -> bool:
        """Whether a full stop after this folded word belongs to the word."""
        return word not in self.short_verbs and (
            word in self.words or bool(_SYLLABLE.fullmatch(word))
        )


@cache
def abbreviations() -> Abbreviations:
    """Those of every language."""
    return Abbreviations(
        *(frozenset(map(fold, listed(n))) for n in ("abbreviations", "short_verbs"))
    )
