"""Weighting and multiplying sparse rows, for the scorers that compare articles as vectors."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, vstack

from headsel.common.arrays import Array, keep_top, matrix, offsets_of, ratio, rows_of, with_values

_BLOCK_ENTRIES = 2**21
_SIDE_BY_SIDE = 12


def idf(df: Array, n_documents: int) -> Array:
    return np.log(n_documents / np.maximum(df, 1))


def body_idf(df: Array, n_articles: int) -> Array:
    """`idf`, but 0 for a term that no training body has, so that it adds to no vector's length."""
    return idf(df, n_articles) * (df > 0)


def atc(counts: csr_array, weights: Array) -> csr_array:
    """log(tf + 1) · weight, with each row scaled to unit length."""
    values = np.log1p(counts.data, dtype=float)
    values *= weights[counts.indices]
    lengths = np.sqrt(with_values(counts, values**2).sum(axis=1))
    values *= np.repeat(ratio(np.ones(len(lengths)), lengths), np.diff(counts.indptr))
    return with_values(counts, values)


def top_of_product(
    rows: csr_array, table: csr_array, then: csr_array | None = None, *, k: int | None
) -> csr_array:
    """`rows @ table`, or that `@ then`, keeping each row's top `k` with ties; all if `k` is None.

    Such a product is nearly dense, so it is made and cut a few rows at a time.
    """
    if then is not None:
        return _top_of_two(rows, table, then, k)
    products = (block @ table for block in _cut(rows, max(1, _BLOCK_ENTRIES // table.shape[1])))
    return vstack([keep_top(block, k) if k else block for block in products], format="csr")


def _top_of_two(rows: csr_array, table: csr_array, then: csr_array, k: int | None) -> csr_array:
    """A few rows side by side in dense arrays share each pass over the tables.

    The zeros that this adds change no sum, so a row's result does not depend on the others.
    """
    filled = np.bincount(then.indices, minlength=then.shape[1]) > 0
    columns = np.flatnonzero(filled)
    spread = matrix(then.data, offsets_of(filled)[then.indices], then.indptr, len(columns)).T
    tops = []
    for block in _cut(rows, _SIDE_BY_SIDE):
        used, places = np.unique(block.indices, return_inverse=True)
        weights = np.zeros((len(used), block.shape[0]))
        weights[places, rows_of(block.indptr)] = block.data
        product = np.ascontiguousarray((spread @ (table[used].T @ weights)).T)
        kept = product != 0
        if k and k < len(columns):
            kept &= product >= np.partition(np.where(kept, product, -np.inf), -k)[:, [-k]]
        offsets = offsets_of(np.count_nonzero(kept, axis=1))
        places = np.flatnonzero(kept)
        found = columns[places % len(columns)]
        tops.append(matrix(product.ravel()[places], found, offsets, then.shape[1]))
    return vstack(tops, format="csr")


def _cut(rows: csr_array, step: int) -> Iterator[csr_array]:
    return (rows[start : start + step] for start in range(0, max(1, rows.shape[0]), step))
