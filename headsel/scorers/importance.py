"""EM for each word's importance λ, as in Hiemstra's term-specific smoothing.

Each of the df relevant articles of a word draws it from the article's own distribution (local)
with probability λ, and otherwise from the corpus's (global):

    E: m = Σ_j λ · local_j / ((1 − λ) · global + λ · local_j)
    M: λ = (m + α · λ0) / (df + α)
"""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from headsel.common.arrays import Array, with_values

START = 0.5


def shares(counts: csr_array) -> csr_array:
    """Each count as a share of its row."""
    return with_values(counts, counts.data / np.repeat(counts.sum(axis=1), np.diff(counts.indptr)))


def importance_steps(
    importance: Array, local: csr_array, background: Array, df: Array, alpha: float, prior: float
) -> Iterator[tuple[float, float]]:
    """Improve `importance` in place, yielding the objective and the largest change.

    `local` has an entry only where a relevant article's share is above zero. The others add
    nothing to m, and enter the objective in closed form.
    """
    words = local.indices
    missed = df - np.bincount(words, minlength=len(df))
    learnable = df + alpha > 0

    def mixture() -> tuple[Array, Array]:
        own = importance[words] * local.data
        return own, own + ((1 - importance) * background)[words]

    own, total = mixture()
    while True:
        before = importance.copy()
        m = np.bincount(words, own / total, len(df))
        np.divide(m + alpha * prior, df + alpha, out=importance, where=learnable)
        own, total = mixture()
        likelihood = np.log(total).sum() + xlogy(missed, (1 - importance) * background).sum()
        belief = xlogy(alpha * prior, importance) + xlogy(alpha * (1 - prior), 1 - importance)
        yield likelihood + belief[df > 0].sum(), np.abs(importance - before).max()
