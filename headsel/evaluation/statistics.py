"""Which differences are real. Every function is seeded.

A mean needs one score per article. A corpus-level figure, such as BLEU, needs each article's
sufficient statistics and a `Measure`. Both kinds see the same resamples and the same swaps.

Unlike `default_rng`, `RandomState` promises the same stream in every version of NumPy.
"""

from collections.abc import Callable, Iterator

import numpy as np

from headsel.common.arrays import Array
from headsel.errors import HeadselError

RESAMPLES = 2_000
PERMUTATIONS = 10_000
LEVEL = 0.05
_BLOCK_DRAWS = 2**20
# From draws by statistics, each summed over the articles, to draws by figures.
Measure = Callable[[Array], Array]


def check_seed(seed: object) -> int:
    if not isinstance(seed, int | np.integer) or not 0 <= seed < 2**32:
        raise HeadselError(f"the seed must be a whole number from 0 to {2**32 - 1}; got {seed!r}")
    return int(seed)


def bootstrap_intervals(scores: Array, seed: int) -> Array:
    """For each row of systems by articles, the 95% percentile interval of its mean.

    All rows see the same resamples, so no row's interval depends on which others are there.
    """
    resamples = _resamples(scores.shape[1], seed)
    means = [[row.take(drawn).mean(axis=1) for row in scores] for drawn in resamples]
    return np.quantile(np.hstack(means), [LEVEL / 2, 1 - LEVEL / 2], axis=1).T


def paired_p_values(differences: Array, seed: int) -> Array:
    """For each row of per-article differences, the two-sided p-value of a mean of zero.

    This is Fisher's randomisation test: if two systems are alike, swapping their scores on any
    article, which flips that difference's sign, gives an equally likely total.
    """
    totals = differences.sum(axis=1)
    as_extreme = np.zeros(len(differences))
    for flipped in _swaps(differences.shape[1], seed):
        swapped = totals - 2 * (flipped @ differences.T)
        as_extreme += (np.abs(swapped) >= np.abs(totals) - 1e-9).sum(axis=0)  # ties count
    return (as_extreme + 1) / (PERMUTATIONS + 1)


def corpus_intervals(statistics: Array, measure: Measure, seed: int) -> Array:
    """`bootstrap_intervals` for each figure of one system, whose first axis is the articles."""
    n, figures = len(statistics), []
    for drawn in _in_parts(_resamples(n, seed), statistics[0].size):
        times = np.array([np.bincount(row, minlength=n) for row in drawn])
        figures.append(measure(np.tensordot(times, statistics, 1)))
    return np.quantile(np.vstack(figures), [LEVEL / 2, 1 - LEVEL / 2], axis=0).T


def corpus_p_values(one: Array, other: Array, measure: Measure, seed: int) -> Array:
    """`paired_p_values` for each figure of two systems; NaN where either lacks the figure."""
    ones, others, gaps = one.sum(axis=0)[None], other.sum(axis=0)[None], one - other
    observed = np.abs(measure(ones) - measure(others))[0]
    as_extreme = np.where(np.isnan(observed), np.nan, 0)
    for flipped in _in_parts(_swaps(len(one), seed), one[0].size):
        moved = np.tensordot(flipped, gaps, 1)
        swapped = measure(ones - moved) - measure(others + moved)
        as_extreme += (np.abs(swapped) >= observed - 1e-9).sum(axis=0)
    return (as_extreme + 1) / (PERMUTATIONS + 1)


def holm(p_values: Array) -> Array:
    """Holm's correction, which bounds the chance of any false finding among these tests.

    >>> holm(np.array([0.04, 0.01, 0.03])).round(2).tolist()
    [0.06, 0.03, 0.06]
    """
    order = np.argsort(p_values, kind="stable")
    corrected = np.empty(len(p_values))
    corrected[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return corrected.clip(max=1)


def _resamples(n: int, seed: int) -> Iterator[Array]:
    """Blocks of draws by the articles drawn."""
    generator = np.random.RandomState(seed)
    for size in _block_sizes(RESAMPLES, n):
        yield generator.randint(n, size=(size, n), dtype=np.int64)


def _swaps(n: int, seed: int) -> Iterator[Array]:
    """Blocks of draws by articles, with 1 where two systems change places."""
    generator = np.random.RandomState(seed)
    for size in _block_sizes(PERMUTATIONS, n):
        bits = np.frombuffer(generator.bytes(size * n // 8 + 1), dtype=np.uint8)
        yield np.unpackbits(bits, count=size * n).reshape(size, n)


def _in_parts(blocks: Iterator[Array], n_statistics: int) -> Iterator[Array]:
    """The same draws, few enough at a time for their totals to fit in memory."""
    step = max(1, _BLOCK_DRAWS // n_statistics)
    return (block[at : at + step] for block in blocks for at in range(0, len(block), step))


def _block_sizes(total: int, n_articles: int) -> Iterator[int]:
    step = max(1, _BLOCK_DRAWS // n_articles)
    return (min(step, total - done) for done in range(0, total, step))
