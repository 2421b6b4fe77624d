"""The headline as a translation of the article."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from headsel.common.arrays import (
    Array,
    blocks,
    matrix,
    offsets_of,
    ranges,
    ratio,
    rows_of,
    with_values,
)
from headsel.common.vectors import top_of_product
from headsel.counting import Batch, Counts
from headsel.scorers.em import EMScorer

_BLOCK_LINKS = 2**20


class _Block(NamedTuple):
    """Some rows of the table. A *slot* is one word of one training headline."""

    pairs: slice  # of the table's entries
    row_sizes: Array
    links: csr_array  # pairs (a, w) by slots of w: how often that slot's body has a


class TranslationModel(EMScorer):
    """score(w) = Σ P(w | a) · tf(a) / length over the article's words a.

    P(w | a) is fitted as in IBM Model 1 (Brown and others, 1993): the words of a body, and one
    null word, compete to explain each word of its headline. Only pairs that meet are stored.
    """

    def steps(self, counts: Counts) -> Iterator[tuple[float, float]]:
        null_word = csr_array(np.ones((1, counts.n_articles), dtype=np.int32))
        sources = vstack([counts.bodies.T.tocsr(), null_word], format="csr")
        links_per_source = with_values(sources, np.ones(sources.nnz, np.int32)) @ np.diff(
            counts.headlines.indptr
        )
        parts, columns, n_pairs = [], [], 0
        for rows in blocks(links_per_source, _BLOCK_LINKS):
            row_sizes, words, links = _link(sources[rows], counts.headlines)
            parts.append(_Block(slice(n_pairs, n_pairs + len(words)), row_sizes, links))
            columns.append(words)
            n_pairs += len(words)
        uniform = np.full(n_pairs, 1 / np.count_nonzero(counts.hf))
        offsets = offsets_of(np.concatenate([part.row_sizes for part in parts]))
        self.table_ = matrix(uniform, np.concatenate(columns), offsets, len(counts.terms))
        return self._improve(parts, counts)

    def _improve(self, parts: list[_Block], counts: Counts) -> Iterator[tuple[float, float]]:
        uses = counts.headlines.data
        competitors = (counts.bodies.sum(axis=1) + 1)[rows_of(counts.headlines.indptr)]
        explained = competitors / np.count_nonzero(counts.hf)  # per slot: Σ P(w | a) · tf(a)
        while True:
            credit, explained, change = uses / explained, np.zeros(len(uses)), 0.0
            for pairs, row_sizes, links in parts:
                old = self.table_.data[pairs]
                expected = old * (links @ credit)
                rows = rows_of(offsets_of(row_sizes))
                new = ratio(expected, np.bincount(rows, expected)[rows])
                change = np.abs(new - old).max(initial=change)
                old[:] = new
                explained += new @ links
            yield (uses * np.log(explained / competitors)).sum(), change

    def score(self, batch: Batch) -> csr_array:
        known = batch.known
        shares = known.data / batch.lengths[rows_of(known.indptr)]
        with_null_word = matrix(shares, known.indices, known.indptr, self.table_.shape[0])
        return top_of_product(with_null_word, self.table_, k=batch.k)


def _link(sources: csr_array, headlines: csr_array) -> tuple[Array, Array, csr_array]:
    """For some body words: how many pairs each is in, the pairs' headline words, and the links."""
    width = headlines.shape[1]
    sizes = np.diff(headlines.indptr)[sources.indices]
    slots = ranges(headlines.indptr[sources.indices], sizes)
    keys = np.repeat(rows_of(sources.indptr), sizes) * width + headlines.indices[slots]
    order = np.argsort(keys, kind="stable")
    keys = keys[order]
    starts = np.flatnonzero(np.diff(keys, prepend=-1))
    rows, words = np.divmod(keys[starts], width)
    tf = np.repeat(sources.data, sizes)[order].astype(
        np.min_scalar_type(sources.data.max(initial=0))
    )
    links = matrix(tf, slots[order], np.append(starts, len(keys)), headlines.nnz)
    return np.bincount(rows, minlength=sources.shape[0]), words.astype(np.int32), links
