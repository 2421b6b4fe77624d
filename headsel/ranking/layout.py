"""Where each token stands in its article: sentence, paragraph, quotation, dateline, caption."""

import numpy as np

from headsel.arrays import Array
from headsel.text.punctuation import Mark, find_punctuation, has
from headsel.text.sentences import sentence_ends
from headsel.text.tokens import Tokens

_LONGEST_DATELINE, _LONGEST_CAPTION, _LONGEST_QUOTE = 6, 15, 40  # words
_FAR = 10_000  # a position for the tokens that have none


class Stretches:
    """Runs of tokens, such as sentences, given which tokens end one. Each array is per token."""

    def __init__(self, ends: Array, tokens: Tokens) -> None:
        self.id = np.cumsum(ends) - ends
        self.last = np.flatnonzero(ends)[self.id]
        self.length = np.bincount(self.id)[self.id]
        self.remaining = self.last - np.arange(len(ends))
        self.place = self.length - self.remaining - 1
        self.number = self.id - self.id[tokens.offsets[tokens.articles]]

    def mean(self, values: Array) -> Array:
        return np.bincount(self.id, values)[self.id] / self.length


class Layout:
    """Each array is per token."""

    def __init__(self, tokens: Tokens) -> None:
        punctuation = find_punctuation(tokens)
        self.before, self.after = punctuation
        after = self.after
        ends = sentence_ends(tokens, punctuation)
        self.sentence = Stretches(ends, tokens)
        self.paragraph = paragraph = Stretches(has(after, Mark.LINE), tokens)
        self.joined = ~ends & (after | Mark.SPACE.value == Mark.SPACE.value)  # to the next token

        clause = Stretches(has(after, Mark.LINE | Mark.COLON), tokens)
        opens_paragraph = clause.place == paragraph.place
        self.dateline = (
            opens_paragraph
            & (clause.length <= _LONGEST_DATELINE)
            & has(after[clause.last], Mark.COLON)
        )
        # A short line with no full stop is a caption or a subheading.
        self.caption = (paragraph.length <= _LONGEST_CAPTION) & ~has(
            after[paragraph.last], Mark.STOP
        )
        # Captions and subheadings can come first; the story proper starts after them.
        places, start = np.arange(len(tokens)), tokens.offsets[tokens.articles]
        last_dateline = np.maximum.accumulate(np.where(self.dateline, places, -1))
        self.since_dateline = np.where(last_dateline >= start, places - last_dateline, _FAR)
        running = ~self.caption & ~self.dateline
        before_it = np.cumsum(running) - running
        self.in_running_text = np.where(running, before_it - before_it[start], _FAR)
        self.quoted = self._inside(Mark.OPEN_QUOTE, Mark.CLOSE_QUOTE)
        self.bracketed = self._inside(Mark.OPEN_BRACKET, Mark.CLOSE_BRACKET)

    def _inside(self, opening: Mark, closing: Mark) -> Array:
        places = np.arange(len(self.before))
        opened = np.maximum.accumulate(np.where(has(self.before, opening), places, -1))
        closed = np.maximum.accumulate(np.where(has(self.before, closing | Mark.LINE), places, -1))
        return (opened >= closed) & (places - opened < _LONGEST_QUOTE)
