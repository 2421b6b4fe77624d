"""Tokens and tallies in which the spelling variants of a word are one word."""

from copy import copy

from headsel.common.arrays import number
from headsel.counting.tally import Tally
from headsel.text.preprocessing import Preprocessing
from headsel.text.tokens import Tokens


def merged_tokens(tokens: Tokens, preprocessing: Preprocessing) -> Tokens:
    """Each token keeps its place, and its spelling as written."""
    if (forms := preprocessing.forms(tokens.words)) == tokens.words:
        return tokens
    index: dict[str, int] = {}
    merged = copy(tokens)
    vars(merged).pop("strings", None)  # made from the old words
    merged.ids = number(forms, index)[tokens.ids]
    merged.words = list(index)
    return merged


def merged_tally(tally: Tally, preprocessing: Preprocessing) -> Tally:
    """Its `spellings` stay as the headlines write them."""
    if (forms := preprocessing.forms(tally.words)) == tally.words:
        return tally
    return tally.renamed(forms)
