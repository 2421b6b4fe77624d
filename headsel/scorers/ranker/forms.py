"""The arrays and sums that the ranker's features share."""

from functools import cached_property

import numpy as np

from headsel.common.arrays import Array, group, offsets_of, ranks_within, ratio, stable_order
from headsel.common.strings import each_point
from headsel.counting import Batch
from headsel.scorers.ranker.history import History, Seen
from headsel.text.language import script_of
from headsel.text.structure import Structure
from headsel.text.tokens import Tokens

VIEWS = "word", "stem", "prefix4", "prefix6"
_SMOOTHING = 6  # a rate is drawn towards its prior with the weight of this many articles


class FormTable:
    """A row for each form: one distinct word of one article.

    Attributes:
        family: for each view, a number shared by the article's forms of one family.
        early: the form's uses, each counting less the later it comes.
        idf: for each view, from 0 (in every training body) to 1 (in none).
        lift: for each view, af / df as a multiple of the corpus's usual rate.
        salience: a first guess at the form's chance, from `early` and `lift`.
    """

    def __init__(self, batch: Batch, history: History) -> None:
        self.tokens = batch.tokens
        self.structure = Structure(batch.tokens, batch.lexicon.preprocessing.abbreviations)
        self.first, self.tf, self.of_token = batch.forms
        self.article, self.word = self.tokens.articles[self.first], self.tokens.ids[self.first]
        self.length = np.diff(self.tokens.offsets)[self.article]
        self.is_stop = ~batch.is_candidate
        self.foreign = self.spread(_foreign(self.tokens, batch.lexicon.script))

        self.n_articles, self.prior = history.n_articles, history.copy_rate
        family, seen, inflection = history.recall(batch)
        self.inflection = self.spread(inflection)
        self.seen = {view: Seen(*map(self.spread, counts)) for view, counts in seen.items()}
        self.family = {view: self._families(family[view]) for view in VIEWS}
        self.family_tf = {view: self.family_sum(view, self.tf) for view in VIEWS}
        self.early = self.total(fading(self.tokens.positions))
        self.idf = {view: self._idf(view) for view in VIEWS}
        self.lift = {view: self._lift(view, 1.0) for view in self.seen}
        # The word's own record, backed off to what its beginning and its ending suggest.
        expected = (self.lift["prefix4"] * np.sqrt(self.lift["ending4"])).clip(max=1 / self.prior)
        self.lift["blend"] = self._lift("word", self._lift("prefix6", expected))
        prominence = np.sqrt(self.early * self.family_sum("prefix6", self.early))
        self.salience = self.lift["blend"] * prominence * ~self.is_stop

    def spread(self, per_word: Array) -> Array:
        """From a value for each of the batch's distinct words to one for each form."""
        return per_word[self.word]

    def total(self, per_token: Array) -> Array:
        return np.bincount(self.of_token, per_token)

    def mean(self, per_token: Array) -> Array:
        return self.total(per_token) / self.tf

    def most(self, per_token: Array) -> Array:
        return _most(per_token, self.of_token)

    def least(self, per_token: Array) -> Array:
        return -self.most(-per_token)

    def family_sum(self, view: str, values: Array) -> Array:
        return np.bincount(self.family[view], values)[self.family[view]]

    def family_least(self, view: str, values: Array) -> Array:
        return -_most(-values, self.family[view])[self.family[view]]

    def relative(self, values: Array) -> Array:
        """As a share of the article's greatest."""
        values = values * ~self.is_stop
        return ratio(values, _most(values, self.article)[self.article])

    def rank(self, values: Array) -> Array:
        """The place in the article, from 0 for the greatest; the earlier form wins a tie."""
        return ranks_within(self.article, values * ~self.is_stop)

    def with_longer(self, values: Array) -> Array:
        """The sum over the article's forms that begin with this word, itself among them."""
        order, past = self._alphabetical
        # Whole numbers, so that a running sum is exact whatever comes before the article.
        running = offsets_of((values[order] * 1024).astype(np.int64))
        sums = np.empty(len(order))
        sums[order] = (running[past] - running[:-1]) / 1024
        return sums

    @cached_property
    def _alphabetical(self) -> tuple[Array, Array]:
        """The forms by article and spelling, and where the longer forms of each one end."""
        words, past = self.tokens.strings.alphabetical()
        places = np.empty(len(words), dtype=np.int64)
        places[words] = np.arange(len(words))
        own, start = self.spread(places), self.article * len(words)
        order = stable_order(start + own)
        return order, np.searchsorted((start + own)[order], (start + past[own])[order])

    def _families(self, of_word: Array) -> Array:
        return group(self.article * len(of_word) + self.spread(of_word))[2]

    def _idf(self, view: str) -> Array:
        df = np.minimum(self.seen[view].df, self.n_articles)  # a family's is a sum over its words
        return 1 - np.log1p(df) / np.log(self.n_articles + 2)

    def _lift(self, view: str, expected: Array | float) -> Array:
        seen = self.seen[view]
        return (seen.af / self.prior + _SMOOTHING * expected) / (seen.df + _SMOOTHING)


def fading(positions: Array) -> Array:
    """1 at the start, and a half after 15 words."""
    return 1 / (1 + positions / 15)


def _foreign(tokens: Tokens, script: str) -> Array:
    """For each word, whether its first letter is of another script."""
    points, offsets = tokens.strings
    openers, own = points[offsets[:-1]], (script, "")
    foreign = each_point(lambda letter: script_of(letter) not in own, openers)
    for word in np.flatnonzero(~each_point(str.isalpha, openers)).tolist():
        foreign[word] = script_of(tokens.words[word]) not in own
    return foreign


def _most(values: Array, groups: Array) -> Array:
    greatest = np.full(groups.max() + 1, -np.inf)
    np.maximum.at(greatest, groups, values.astype(float))
    return greatest
