"""Words that are common here and rare elsewhere."""

from typing import Self

import numpy as np
from scipy.sparse import csr_array

from headsel.common.vectors import idf
from headsel.counting import Batch, Counts
from headsel.scorers.base import Scorer


class TfIdf(Scorer):
    """score(w) = tf(w) · log(N / df(w)), where a word unseen in training has df = 1.

    >>> counts = Counts.from_texts(["rain wind", "wind"], ["rain", "gale"])
    >>> TfIdf().fit(counts).score(counts.batch(["rain rain wind"])).toarray().round(2)
    array([[0.  , 1.39, 0.  ]])
    """

    def fit(self, counts: Counts) -> Self:
        self.idf_ = idf(counts.df, counts.n_articles)
        self.unseen_ = float(np.log(counts.n_articles))
        return self

    def score(self, batch: Batch) -> csr_array:
        return batch.scores(batch.tf * batch.lookup(self.idf_, self.unseen_))
