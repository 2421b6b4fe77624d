"""Sentences end at a line break, `!`, `?`, a danda, or a stop that closes no abbreviation."""

from itertools import pairwise

import numpy as np
import regex

from headsel.common.arrays import Array
from headsel.text.punctuation import Mark, Punctuation, find_punctuation, has
from headsel.text.tokens import Tokens

# Any single syllable or letter counts too: డా., రూ., కె., J.
_ABBREVIATIONS = """
    ఎఫ్ హెచ్ ఎల్ ఎం ఎమ్ ఎన్ ఆర్ ఎస్ ఎక్స్ జెడ్ డబ్ల్యూ సీహెచ్ సిహెచ్ వైఎస్ ప్రొ కిమీ సెం నెం
    எஸ் எம் என் ஆர் எல் எச் எப்
    एम एन एस एल आर एच एफ एम् प्रो श्री  এম এন এস এল আর এইচ মোঃ  ಎಂ ಎನ್ ಎಸ್ ಎಲ್ ಆರ್ ಎಚ್ ಪ್ರೊ
    എം എൻ എസ് എൽ ആർ എച്ച് പ്രൊഫ അഡ്വ  એમ એન એસ આર  ਐਮ ਐਨ ਐਸ ਆਰ
    mr mrs ms dr prof st rs sr jr gen lt col capt gov sen rep vs
"""
_ABBREVIATION = regex.compile(
    r"(?:\p{L}\p{M}*\u0c4d)?\p{L}\p{M}*|\L<listed>", listed=_ABBREVIATIONS.split()
)
# Verbs of one syllable, which end sentences where a paper writes "." for the danda.
_VERBS = frozenset(
    {"है", "हैं", "था", "थी", "थे", "थीं", "हो", "हूं", "हूँ", "दी", "ली", "না", "છે", "ਹੈ", "ਸੀ"}
)
_TAIL = regex.compile(r"\S*?(?=\s|[‘“(\[]|$)")


def is_abbreviation(word: str) -> bool:
    """Whether a full stop after this folded word belongs to the word."""
    return word not in _VERBS and _ABBREVIATION.fullmatch(word) is not None


def sentence_ends(tokens: Tokens, punctuation: Punctuation) -> Array:
    """For each token, whether it is the last of its sentence."""
    ends = has(punctuation.after, Mark.LINE | Mark.EXCLAMATION | Mark.QUESTION | Mark.DANDA)
    stopped = np.flatnonzero(has(punctuation.after, Mark.STOP) & ~ends)
    ends[stopped] = [not is_abbreviation(tokens.words[i]) for i in tokens.ids[stopped].tolist()]
    return ends


def split_sentences(text: str) -> list[str]:
    """The sentences of a text, as written.

    >>> split_sentences("డా. రావు వచ్చారు. ధర రూ. 2.5 లక్షలు.")
    ['డా. రావు వచ్చారు.', 'ధర రూ. 2.5 లక్షలు.']
    """
    tokens = Tokens([text])
    if not len(tokens):
        return []
    last_words = np.flatnonzero(sentence_ends(tokens, find_punctuation(tokens)))[:-1]
    gaps = zip(tokens.ends[last_words], tokens.starts[last_words + 1], strict=True)
    cuts = [start + len(_TAIL.findall(tokens.readable[0][start:end])[0]) for start, end in gaps]
    return [text[start:end].strip() for start, end in pairwise([0, *cuts, len(text)])]
