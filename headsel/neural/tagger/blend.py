"""One calibrated probability from the ranker's opinion of a word and the encoder's."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from headsel.common.arrays import Array

EVEN = np.array([0.5, 0.5, 0, 1, 0])  # the mean of the two log-odds, or else the ranker's
_PULL = 100  # towards the weights that a fit starts from; worth some dozens of articles


def evidence(ranked: Array, tagged: Array) -> Array:
    """A row for each word, from the ranker's probability and the encoder's log-odds.

    A word past the part that the encoder reads has NaN for those, and weights of its own.
    """
    ranked, read = logit(ranked.clip(1e-6, 1 - 1e-6)), ~np.isnan(tagged)
    return np.column_stack([ranked * read, np.nan_to_num(tagged), read, ranked * ~read, ~read])


def probabilities(rows: Array, weights: Array) -> Array:
    return expit((rows * weights).sum(axis=1))  # a matrix product's rounding follows the batch


def fit_weights(rows: Array, labels: Array, start: Array) -> Array:
    """Logistic regression, on articles that neither the ranker nor the encoder has learned from."""

    def loss(weights: Array) -> tuple[float, Array]:
        odds, moved = rows @ weights, weights - start
        value = (np.logaddexp(0, odds) - labels * odds).sum() + _PULL * moved @ moved / 2
        return value, rows.T @ (expit(odds) - labels) + _PULL * moved

    return minimize(loss, start, jac=True).x
