"""Which differences are real. Every function takes one score per article and is seeded.

Unlike `default_rng`, `RandomState` promises the same stream in every version of NumPy.
"""

from collections.abc import Iterator

import numpy as np

from headsel.common.arrays import Array
from headsel.errors import HeadselError

RESAMPLES = 2_000
PERMUTATIONS = 10_000
LEVEL = 0.05
_BLOCK_DRAWS = 2**20


def check_seed(seed: object) -> int:
    if not isinstance(seed, int | np.integer) or not 0 <= seed < 2**32:
        raise HeadselError(f"the seed must be a whole number from 0 to {2**32 - 1}; got {seed!r}")
    return int(seed)


def bootstrap_intervals(scores: Array, seed: int) -> Array:
    """For each row of systems by articles, the 95% percentile interval of its mean.

    All rows see the same resamples, so no row's interval depends on which others are there.
    """
    generator, n = np.random.RandomState(seed), scores.shape[1]
    means = []
    for size in _block_sizes(RESAMPLES, n):
        drawn = generator.randint(n, size=(size, n), dtype=np.int64)
        means.append([row.take(drawn).mean(axis=1) for row in scores])
    return np.quantile(np.hstack(means), [LEVEL / 2, 1 - LEVEL / 2], axis=1).T


def paired_p_values(differences: Array, seed: int) -> Array:
    """For each row of per-article differences, the two-sided p-value of a mean of zero.

    This is Fisher's randomisation test: if two systems are alike, swapping their scores on any
    article, which flips that difference's sign, gives an equally likely total.
    """
    generator, n = np.random.RandomState(seed), differences.shape[1]
    totals = differences.sum(axis=1)
    as_extreme = np.zeros(len(differences))
    for size in _block_sizes(PERMUTATIONS, n):
        bits = np.frombuffer(generator.bytes(size * n // 8 + 1), dtype=np.uint8)
        flipped = np.unpackbits(bits, count=size * n).reshape(size, n)
        swapped = totals - 2 * (flipped @ differences.T)
        as_extreme += (np.abs(swapped) >= np.abs(totals) - 1e-9).sum(axis=0)  # ties count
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


def _block_sizes(total: int, n_articles: int) -> Iterator[int]:
    step = max(1, _BLOCK_DRAWS // n_articles)
    return (min(step, total - done) for done in range(0, total, step))
