"""Where each token stands in its article: sentence, paragraph, quotation, dateline, caption."""

import numpy as np

from headsel.common.arrays import Array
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

    def beside(self, values: Array, step: int) -> Array:
        """The value of the token `step` places on, or -1 past the end of the stretch."""
        within = self.remaining >= step if step > 0 else self.place >= -step
        return np.where(within, np.roll(values, -step), -1)


class Layout:
    """Each array is per token."""

    def __init__(self, tokens: Tokens) -> None:
        punctuation = find_punctuation(tokens)
        self.before, self.after = punctuation
        ends = sentence_ends(tokens, punctuation)
        pauses = has(self.after, Mark.COMMA | Mark.ELLIPSIS | Mark.COLON)
        self.clause = Stretches(ends | pauses, tokens)
        self.sentence = Stretches(ends, tokens)
        self.paragraph = paragraph = Stretches(has(self.after, Mark.LINE), tokens)
        self.joined = self.after == Mark.SPACE.value  # to the next token, by spaces alone
        self.quoted = self._inside(Mark.OPEN_QUOTE, Mark.CLOSE_QUOTE)
        self.bracketed = self._inside(Mark.OPEN_BRACKET, Mark.CLOSE_BRACKET)

        # A dateline is a few words and a colon that open a paragraph.
        label = Stretches(has(self.after, Mark.LINE | Mark.COLON), tokens)
        opening = (label.place == paragraph.place) & (label.length <= _LONGEST_DATELINE)
        self.dateline = opening & has(self.after[label.last], Mark.COLON)
        # A short line with no full stop is a caption or a subheading.
        unstopped = ~has(self.after[paragraph.last], Mark.STOP)
        self.caption = unstopped & (paragraph.length <= _LONGEST_CAPTION)

        # Both can come first; the story proper starts after them.
        places, start = np.arange(len(tokens)), tokens.offsets[tokens.articles]
        last_dateline = np.maximum.accumulate(np.where(self.dateline, places, -1))
        self.since_dateline = np.where(last_dateline >= start, places - last_dateline, _FAR)
        running = ~self.caption & ~self.dateline
        before_it = np.cumsum(running) - running
        self.in_running_text = np.where(running, before_it - before_it[start], _FAR)

    def _inside(self, opening: Mark, closing: Mark) -> Array:
        places = np.arange(len(self.before))
        opened = np.maximum.accumulate(np.where(has(self.before, opening), places, -1))
        closed = np.maximum.accumulate(np.where(has(self.before, closing | Mark.LINE), places, -1))
        return (opened >= closed) & (places - opened < _LONGEST_QUOTE)
