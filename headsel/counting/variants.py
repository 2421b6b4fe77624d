"""Tokens and tallies in which the spelling variants of a word are one word."""

from copy import copy
from dataclasses import replace

from headsel.common.arrays import matrix, number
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
    index: dict[str, int] = {}
    merged, old = number(forms, index), tally.bodies
    bodies = matrix(old.data.copy(), merged[old.indices], old.indptr.copy(), len(index))
    bodies.sum_duplicates()
    return replace(tally, words=list(index), bodies=bodies, headline_ids=merged[tally.headline_ids])
