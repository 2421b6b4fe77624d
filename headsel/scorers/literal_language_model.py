"""The study's language model, read as it is written."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import ratio
from headsel.counting import Batch, Counts
from headsel.scorers.em import EMScorer
from headsel.scorers.importance import START, importance_steps, shares


class LiteralLanguageModel(EMScorer):
    """score(w) = (1 − λ(w)) · af(w) / Σ af + λ(w) · tf(w) / length, with λ fitted by EM.

    Local is the word's share of a body, and there is no prior. So a word that no headline has
    gets λ = 1, and λ says little about headlines: `LanguageModel` repairs that.
    """

    def steps(self, counts: Counts) -> Iterator[tuple[float, float]]:
        self.background_ = ratio(counts.af, counts.af.sum())
        self.importance_ = np.full(len(counts.terms), START)
        local = shares(counts.bodies)
        return importance_steps(self.importance_, local, self.background_, counts.df, 0, 0)

    def score(self, batch: Batch) -> csr_array:
        importance = batch.lookup(self.importance_, START)
        background = batch.lookup(self.background_, unseen=0)
        local = batch.tf / batch.lengths[batch.rows]
        return batch.scores((1 - importance) * background + importance * local)
