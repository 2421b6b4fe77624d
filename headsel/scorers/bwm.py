"""How often a word of the body makes it into the headline."""

from typing import Self

from scipy.sparse import csr_array

from headsel.common.arrays import ratio
from headsel.counting import Batch, Counts
from headsel.scorers.base import Scorer


class BWM(Scorer):
    """score(w) = af(w) / df(w), and 0 for a word unseen in training.

    The content selection model of Banko, Mittal and Witbrock (2000).
    """

    def fit(self, counts: Counts) -> Self:
        self.rate_ = ratio(counts.af, counts.df)
        return self

    def score(self, batch: Batch) -> csr_array:
        return batch.scores(batch.lookup(self.rate_, unseen=0))
