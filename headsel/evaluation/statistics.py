"""Which differences are real. Every function is seeded.

A figure, be it a mean or a corpus-level one such as BLEU, is a `Measure` of statistics that add up
over articles. Unlike `default_rng`, `RandomState` promises one stream in every version of NumPy.
"""

from collections.abc import Callable, Iterator
from math import ceil

import numpy as np

from headsel.common.arrays import Array
from headsel.errors import HeadselError

RESAMPLES = 2_000
PERMUTATIONS = 10_000
LEVEL = 0.05
_BLOCK = 2**20  # numbers held at once
_DIGITS = 12  # the later ones depend on the order of a sum
# From draws by statistics, each summed over the articles, to draws by figures.
Measure = Callable[[Array], Array]


def check_seed(seed: object) -> int:
    if not isinstance(seed, int | np.integer) or not 0 <= seed < 2**32:
        raise HeadselError(f"the seed must be a whole number from 0 to {2**32 - 1}; got {seed!r}")
    return int(seed)


def corpus_intervals(statistics: Array, measure: Measure, seed: int) -> Array:
    """Each figure's 95% percentile bootstrap interval. The first axis is the articles."""
    generator, n = np.random.RandomState(seed), len(statistics)

    def resample(size: int) -> Array:
        drawn = generator.randint(n, size=(size, n), dtype=np.int64)
        return np.array([np.bincount(row, minlength=n) for row in drawn])

    figures = np.vstack(list(map(measure, _totals(statistics, RESAMPLES, resample))))
    return np.quantile(figures, [LEVEL / 2, 1 - LEVEL / 2], axis=0).T.round(_DIGITS)


def corpus_p_values(one: Array, other: Array, measure: Measure, seed: int) -> Array:
    """Each figure's two-sided p-value of no difference; NaN where either system lacks it.

    This is Fisher's randomisation test: if two systems are alike, swapping them on any article
    gives an equally likely difference.
    """
    generator, n = np.random.RandomState(seed), len(one)

    def swap(size: int) -> Array:
        bits = np.frombuffer(generator.bytes(size * n // 8 + 1), dtype=np.uint8)
        return np.unpackbits(bits, count=size * n).reshape(size, n)

    ones, others = one.sum(axis=0)[None], other.sum(axis=0)[None]
    observed = np.abs(measure(ones) - measure(others))[0]
    as_extreme = np.where(np.isnan(observed), np.nan, 0)
    for moved in _totals(one - other, PERMUTATIONS, swap):
        swapped = measure(ones - moved) - measure(others + moved)
        as_extreme += (np.abs(swapped) >= observed - 1e-9).sum(axis=0)  # ties count
    return (as_extreme + 1) / (PERMUTATIONS + 1)


def bootstrap_intervals(scores: Array, seed: int) -> Array:
    """For each row of systems by articles, the interval of its mean, whatever the other rows."""
    return corpus_intervals(scores.T, lambda totals: totals / scores.shape[1], seed)


def paired_p_values(differences: Array, seed: int) -> Array:
    """For each row of per-article differences, the p-value of a mean of zero."""
    return corpus_p_values(differences.T, 0 * differences.T, lambda totals: totals, seed)


def paired_means(differences: list[Array], seed: int) -> list[list[float]]:
    """For each, its mean, its interval's ends, and its p-value corrected for all of them."""
    if not differences:
        return []
    gaps = np.array(differences)
    p_values = holm(paired_p_values(gaps, seed))
    return np.column_stack([gaps.mean(axis=1), bootstrap_intervals(gaps, seed), p_values]).tolist()


def holm(p_values: Array) -> Array:
    """Holm's correction, which bounds the chance of any false finding among these tests.

    >>> holm(np.array([0.04, 0.01, 0.03])).round(2).tolist()
    [0.06, 0.03, 0.06]
    """
    order = np.argsort(p_values, kind="stable")
    corrected = np.empty(len(p_values))
    corrected[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return corrected.clip(max=1)


def _totals(statistics: Array, draws: int, weigh: Callable[[int], Array]) -> Iterator[Array]:
    """The statistics summed under each draw's weights for the articles, a few draws at a time."""
    step = max(1, _BLOCK // len(statistics))
    for done in range(0, draws, step):
        weights = weigh(min(step, draws - done))
        for part in np.array_split(weights, ceil(len(weights) * statistics[0].size / _BLOCK)):
            yield np.tensordot(part, statistics, 1)
