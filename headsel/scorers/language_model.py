"""Our repair of the study's language model: importance is learned from headlines."""

from collections.abc import Iterator
from numbers import Real

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array, binary
from headsel.counting import Batch, Counts
from headsel.errors import HeadselError
from headsel.scorers.em import EMScorer
from headsel.scorers.importance import START, importance_steps, shares


class LanguageModel(EMScorer):
    """score(w) = λ(w) · tf(w), with λ fitted by EM.

    Local is the word's share of a headline and global is df / Σ df. Each λ is drawn towards
    λ0 = Σ af / Σ df with the weight of `alpha` articles, and an unseen word has λ0.

    >>> counts = Counts.from_texts(["rain wind", "wind sun"], ["rain", "sun"])
    >>> [round(step.change, 3) for step in LanguageModel(iterations=2).fit(counts).history_]
    [0.1, 0.002]
    """

    def __init__(self, iterations: int = 4, tolerance: float = 1e-6, alpha: float = 8.0) -> None:
        super().__init__(iterations, tolerance)
        self.alpha = alpha

    def _steps(self, counts: Counts) -> Iterator[tuple[float, float]]:
        if not (isinstance(self.alpha, Real) and 0 <= self.alpha < np.inf):
            raise HeadselError(f"alpha must be a number from 0 up: {self.alpha!r}")
        self.prior_: float = float(counts.af.sum() / counts.df.sum())
        self.importance_: Array = np.where(counts.df > 0, START, self.prior_)
        # Most of a body is not in its headline, so look up the few headline entries in the bodies.
        local = shares(counts.headlines)
        local.data *= binary(counts.bodies)[local.tocoo().coords]
        local = local.copy()
        local.eliminate_zeros()
        background = counts.df / counts.df.sum()
        return importance_steps(
            self.importance_, local, background, counts.df, self.alpha, self.prior_
        )

    def score(self, batch: Batch) -> csr_array:
        return batch.scores(batch.tf * batch.lookup(self.importance_, self.prior_))
