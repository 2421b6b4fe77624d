"""Sentences end at a line break, `!`, `?`, a danda, or a stop that closes no abbreviation.

The rule stands twice, for one gap and for a batch's arrays. Tests hold the two together.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex

from headsel.common.arrays import Array
from headsel.text.abbreviations import Abbreviations, abbreviations
from headsel.text.addresses import without_addresses
from headsel.text.layout import bylines
from headsel.text.punctuation import Mark, Punctuation, has, marks_in
from headsel.text.story import Story, read_story
from headsel.text.tokens import Tokens
from headsel.text.words import WORD, fold
from headsel.text.wrapping import OPEN_BREAK, soft_breaks

_ENDS = Mark.LINE | Mark.EXCLAMATION | Mark.QUESTION | Mark.DANDA
_TAIL = regex.compile(r"\S*?(?=\s|[‘“(\[]|$)")


class Sentence(NamedTuple):
    """A sentence on one line, and where it stands in the body as that was given."""

    text: str
    start: int
    end: int


def ends_sentence(word: str, gap: str) -> bool:
    """Whether a sentence ends with this word, given what stands between it and the next."""
    marks = marks_in(gap)
    stopped = marks & Mark.STOP.value
    return bool(marks & _ENDS.value or (stopped and not abbreviations().has(fold(word))))


def sentence_ends(tokens: Tokens, punctuation: Punctuation, short: Abbreviations) -> Array:
    """For each token, whether it is the last of its sentence."""
    ends = has(punctuation.after, _ENDS)
    stopped = np.flatnonzero(has(punctuation.after, Mark.STOP) & ~ends)
    ends[stopped] = [not short.has(tokens.words[i]) for i in tokens.ids[stopped].tolist()]
    return ends


def split_sentences(text: str) -> list[str]:
    """The sentences of a text, as written.

    >>> split_sentences("డా. రావు వచ్చారు. ధర రూ. 2.5 లక్షలు.")
    ['డా. రావు వచ్చారు.', 'ధర రూ. 2.5 లక్షలు.']
    """
    story = Story(text).edited(soft_breaks(text) if OPEN_BREAK.search(text) else ())
    return [text[start:end] for _, start, end in _sentences(story)]


def evidence(body: str, headline: str, *, cut: bool = False) -> list[Sentence]:
    r"""The sentences that may speak for or against a headline. For `cut`, see `read_story`.

    >>> evidence("Gold falls\nBy Asha Rao\n\nGold did not\nfall.", "Gold falls")
    [Sentence(text='Gold did not fall.', start=24, end=42)]
    """
    story = read_story(body, headline, links=False, cut=cut)
    return _sentences(story.without(bylines(story.text)))


def _sentences(story: Story) -> list[Sentence]:
    text = story.text
    words = list(WORD.finditer(readable := without_addresses(text)))
    cuts = [
        word.end() + len(_TAIL.findall(gap)[0])
        for word, following in pairwise(words)
        if (gap := readable[word.end() : following.start()]) != " " and ends_sentence(word[0], gap)
    ]
    found = []
    for start, end in pairwise([0, *cuts, len(text)] if words else []):
        start = end - len(text[start:end].lstrip())
        sentence = text[start:end].rstrip()
        found.append(Sentence(sentence, *story.in_body((start, start + len(sentence)))))
    return found
