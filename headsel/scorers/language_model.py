"""Our repair of the study's language model: importance is learned from headlines."""

from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array, binary, rows_of, with_values
from headsel.counting import Batch, Counts
from headsel.errors import HeadselError
from headsel.scorers import tuning
from headsel.scorers.em import EMScorer
from headsel.scorers.importance import START, importance_steps, shares

_ALPHAS = 2.0 ** np.arange(1, 10)
_USUAL_ALPHA = 64.0  # it stays unless the articles clearly prefer another


class LanguageModel(EMScorer):
    """score(w) = λ(w) · tf(w), with λ fitted by EM.

    Local is the word's share of a headline and global is df / Σ df. Each λ is drawn towards
    λ0 = Σ af / Σ df with the weight of `alpha` articles, and an unseen word has λ0.

    With `alpha="auto"` the training articles choose it, and `alpha_` holds their choice.

    >>> counts = Counts.from_texts(["rain wind", "wind sun"], ["rain", "sun"])
    >>> [round(step.change, 3) for step in LanguageModel(2, alpha=8).fit(counts).history_]
    [0.1, 0.002]
    """

    def __init__(
        self, iterations: int | str = 4, tolerance: float = 1e-6, alpha: float | str = "auto"
    ) -> None:
        super().__init__(iterations, tolerance)
        self.alpha = alpha

    def steps(self, counts: Counts) -> Iterator[tuple[float, float]]:
        self.prior_: float = float(counts.af.sum() / counts.df.sum())
        if self.alpha == "auto":
            self.alpha_ = _best_alpha(counts, self.prior_)
        elif isinstance(self.alpha, Real) and 0 <= float(self.alpha) < np.inf:
            self.alpha_ = float(self.alpha)
        else:
            raise HeadselError(f"alpha must be a number from 0 up, or 'auto': {self.alpha!r}")
        self.importance_: Array = np.where(counts.df > 0, START, self.prior_)
        # Most of a body is not in its headline, so look up the few headline entries in the bodies.
        local = shares(counts.headlines)
        local.data *= binary(counts.bodies)[local.tocoo().coords]
        local = local.copy()
        local.eliminate_zeros()
        background = counts.df / counts.df.sum()
        return importance_steps(
            self.importance_, local, background, counts.df, self.alpha_, self.prior_
        )

    def set_state(self, state: Mapping[str, Any]) -> Self:
        return super().set_state({"alpha_": self.alpha, **state})  # format 1 has only the parameter

    def score(self, batch: Batch) -> csr_array:
        return batch.scores(batch.tf * batch.lookup(self.importance_, self.prior_))


def _best_alpha(counts: Counts, prior: float) -> float:
    """By leave-one-out F1, with λ = (af + α · λ0) / (df + α), which is close to EM's."""
    if counts.n_articles < tuning.FEWEST:
        return _USUAL_ALPHA
    rows = tuning.sample_rows(counts)
    bodies, headlines = counts.bodies[rows], counts.headlines[rows]
    own = binary(headlines)[rows_of(bodies.indptr), bodies.indices]
    af, df = counts.af[bodies.indices] - own, counts.df[bodies.indices] - 1
    scores = (with_values(bodies, bodies.data * (af + a * prior) / (df + a)) for a in _ALPHAS)
    f1 = np.array([tuning.f1_of_best(each, headlines, counts) for each in scores])
    gains = f1 - f1[_ALPHAS == _USUAL_ALPHA]
    sure = gains.mean(axis=1) - gains.std(axis=1) / np.sqrt(len(rows))  # less a standard error
    return float(_ALPHAS[sure.argmax()]) if sure.max() > 0 else _USUAL_ALPHA
