"""Where each token stands in its article: sentence, paragraph, quotation, dateline, caption.

The ranker's features rest on these rules, so a changed rule needs new features (see `retired`).
"""

from typing import NamedTuple

import numpy as np

from headsel.common.arrays import Array, first_from, last_until
from headsel.common.strings import each_point
from headsel.text.abbreviations import Abbreviations, abbreviations
from headsel.text.punctuation import Mark, find_punctuation, has
from headsel.text.sentences import sentence_ends
from headsel.text.tokens import Tokens

_LONGEST_DATELINE, _LONGEST_CAPTION, _LONGEST_QUOTE = 5, 15, 40  # words
_FAR = 10_000  # a position for the tokens that have none


class Stretches:
    """Runs of tokens, such as sentences, given which tokens end one. Each array is per token."""

    def __init__(self, ends: Array, tokens: Tokens) -> None:
        lasts = np.flatnonzero(ends)
        lengths = np.diff(lasts, prepend=-1)
        self.id = np.repeat(np.arange(len(lasts)), lengths)
        self.last, self.length = lasts[self.id], lengths[self.id]
        self.remaining = self.last - np.arange(len(ends))
        self.place = self.length - self.remaining - 1
        self.number = self.id - self.id[tokens.offsets[tokens.articles]]

    def mean(self, values: Array) -> Array:
        return np.bincount(self.id, values)[self.id] / self.length

    def beside(self, values: Array, step: int) -> Array:
        """The value of the token `step` places on, or -1 past the end of the stretch."""
        within = self.remaining >= step if step > 0 else self.place >= -step
        return np.where(within, np.roll(values, -step), -1)


class Story(NamedTuple):
    """Captions and datelines can come first; the story proper starts after them."""

    since_dateline: Array  # how many tokens ago the last dateline ended
    place: Array  # how many tokens of the story come before this one


class Structure:
    """Each array is per token. A scorer gives its model's own abbreviations."""

    def __init__(self, tokens: Tokens, short: Abbreviations | None = None) -> None:
        punctuation = find_punctuation(tokens)
        self.before, self.after = punctuation
        ends = sentence_ends(tokens, punctuation, short or abbreviations())
        pauses = has(self.after, Mark.COMMA | Mark.ELLIPSIS | Mark.COLON)
        self.clause = Stretches(ends | pauses, tokens)
        self.sentence = Stretches(ends, tokens)
        self.paragraph = paragraph = Stretches(has(self.after, Mark.LINE), tokens)
        self.joined = self.after == Mark.SPACE.value  # to the next token, by spaces alone
        self.quoted = self._inside(Mark.OPEN_QUOTE, Mark.CLOSE_QUOTE)
        self.bracketed = self._inside(Mark.OPEN_BRACKET, Mark.CLOSE_BRACKET)

        self._tokens = tokens
        self.dateline = self._datelines(ends)
        # A short line with no full stop is a caption or a subheading.
        unstopped = ~has(self.after[paragraph.last], Mark.STOP)
        self.caption = unstopped & (paragraph.length <= _LONGEST_CAPTION)
        self.story = self.story_after(self.dateline)

    def story_after(self, dateline: Array) -> Story:
        places, start = np.arange(len(dateline)), self._tokens.offsets[self._tokens.articles]
        last_dateline = last_until(dateline, -1)
        running = ~self.caption & ~dateline
        before_it: Array = np.cumsum(running) - running
        return Story(
            np.where(last_dateline >= start, places - last_dateline, _FAR),
            np.where(running, before_it - before_it[start], _FAR),
        )

    def _datelines(self, ends: Array) -> Array:
        """Short openings of a line: "సాక్షి, హైదరాబాద్:", "(Staff reporter)", "LEEDS (Wire) -"."""
        tokens, after, place = self._tokens, self.after, self.paragraph.place
        start = np.arange(len(place)) - place
        points, offsets = tokens.strings
        number = np.logical_or.reduceat(each_point(str.isdigit, points), offsets[:-1])[tokens.ids]
        time = number & np.roll(number, -1) & ~has(after, Mark.SPACE | Mark.LINE)  # 6:30
        # A line may start with a bracket only because a long one was wrapped there.
        fresh = (tokens.positions == 0) | has(self.before, Mark.STOP)
        dashed = has(after, Mark.DASH) & has(after, Mark.SPACE)
        byline = fresh[start] & (has(self.before, Mark.OPEN_BRACKET)[start] | dashed)
        last = (has(after, Mark.COLON) & ~time) | (has(after, Mark.CLOSE_BRACKET) & byline)
        stop = first_from(last | ends)[start]
        return last[stop] & (place[stop] < _LONGEST_DATELINE) & (place <= place[stop])

    def _inside(self, opening: Mark, closing: Mark) -> Array:
        opened = last_until(has(self.before, opening), -1)
        closed = last_until(has(self.before, closing | Mark.LINE), -1)
        return (opened >= closed) & (np.arange(len(opened)) - opened < _LONGEST_QUOTE)
