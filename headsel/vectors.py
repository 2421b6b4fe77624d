"""Weighting and multiplying sparse rows, for the scorers that compare articles as vectors."""

from functools import reduce
from operator import matmul

import numpy as np
from scipy.sparse import csr_array, vstack

from headsel.arrays import Array, keep_top, ratio, with_values

_BLOCK_ENTRIES = 2**21


def idf(df: Array, n_documents: int) -> Array:
    return np.log(n_documents / np.maximum(df, 1))


def atc(counts: csr_array, weights: Array) -> csr_array:
    """log(tf + 1) · weight, with each row scaled to unit length."""
    values = np.log1p(counts.data, dtype=float)
    values *= weights[counts.indices]
    lengths = np.sqrt(with_values(counts, values**2).sum(axis=1))
    values *= np.repeat(ratio(np.ones(len(lengths)), lengths), np.diff(counts.indptr))
    return with_values(counts, values)


def top_of_product(rows: csr_array, *tables: csr_array, k: int | None) -> csr_array:
    """`rows @ tables[0] @ ...`, keeping each row's top `k` with ties, or all if `k` is None.

    Such a product is nearly dense, so it is made and cut a few rows at a time.
    """
    step = max(1, _BLOCK_ENTRIES // max(table.shape[1] for table in tables))
    starts = range(0, max(1, rows.shape[0]), step)
    products = (reduce(matmul, tables, rows[start : start + step]) for start in starts)
    return vstack([keep_top(block, k) if k else block for block in products], format="csr")
