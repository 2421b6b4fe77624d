"""The opening words: a baseline that learns nothing."""

from scipy.sparse import csr_array

from headsel.counting import Batch
from headsel.scorers.base import Scorer


class Lead(Scorer):
    """score(w) = 1 / (1 + the number of words before w's first use)."""

    def score(self, batch: Batch) -> csr_array:
        return batch.scores(1 / (1 + batch.first))
