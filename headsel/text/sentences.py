"""Sentences end at a line break, `!`, `?`, a danda, or a stop that closes no abbreviation."""

from itertools import pairwise

import numpy as np
import regex

from headsel.common.arrays import Array
from headsel.text.abbreviations import Abbreviations, abbreviations
from headsel.text.punctuation import Mark, Punctuation, find_punctuation, has
from headsel.text.tokens import Tokens

_TAIL = regex.compile(r"\S*?(?=\s|[‘“(\[]|$)")


def sentence_ends(tokens: Tokens, punctuation: Punctuation, short: Abbreviations) -> Array:
    """For each token, whether it is the last of its sentence."""
    ends = has(punctuation.after, Mark.LINE | Mark.EXCLAMATION | Mark.QUESTION | Mark.DANDA)
    stopped = np.flatnonzero(has(punctuation.after, Mark.STOP) & ~ends)
    ends[stopped] = [not short.has(tokens.words[i]) for i in tokens.ids[stopped].tolist()]
    return ends


def split_sentences(text: str) -> list[str]:
    """The sentences of a text, as written.

    >>> split_sentences("డా. రావు వచ్చారు. ధర రూ. 2.5 లక్షలు.")
    ['డా. రావు వచ్చారు.', 'ధర రూ. 2.5 లక్షలు.']
    """
    tokens = Tokens([text])
    if not len(tokens):
        return []
    last_words = np.flatnonzero(sentence_ends(tokens, find_punctuation(tokens), abbreviations()))[
        :-1
    ]
    gaps = zip(tokens.ends[last_words], tokens.starts[last_words + 1], strict=True)
    cuts = [start + len(_TAIL.findall(tokens.readable[0][start:end])[0]) for start, end in gaps]
    return [text[start:end].strip() for start, end in pairwise([0, *cuts, len(text)])]
