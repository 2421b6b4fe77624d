"""Test articles that training has, word for word or nearly."""

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array, binary, blocks, keep, look_up, matrix, rows_of
from headsel.counting.tally import Tally
from headsel.text.tokens import Tokens

NEAR = 0.8  # the least share of two bodies' distinct words that both have (Jaccard)
_BLOCK_ENTRIES = 2**22


class CopyFinder:
    """Finds every near copy without comparing every pair.

    A near copy lacks at most a fifth of an article's words, so it has over half of any two fifths
    of them. Looking up the rarest two fifths is cheap, and leaves few pairs to check in full.
    """

    def __init__(self, training: Tally) -> None:
        self._index = dict(zip(training.words, range(len(training.words)), strict=True))
        self._bodies = binary(training.bodies)
        self._sizes = np.diff(self._bodies.indptr)
        self._postings = self._bodies.T.tocsr()
        self._df = np.diff(self._postings.indptr)

    def find(self, tokens: Tokens) -> Array:
        """For each of these articles, whether a training body is a near copy of it."""
        words, sizes = self._known_words(tokens)
        may_lack = np.diff(words.indptr) - np.ceil(NEAR * sizes - 1e-9).astype(int)
        probes = self._rarest(words, 2 * may_lack + 1)  # none, if too many words are new
        needed = np.diff(probes.indptr) - may_lack
        found = np.zeros(len(sizes), dtype=bool)
        for block in blocks(probes @ self._df + 1, _BLOCK_ENTRIES):
            hits = (probes[block] @ self._postings).tocoo()
            likely = hits.data >= needed[hits.row + block.start]
            tests, trains = hits.row[likely] + block.start, hits.col[likely]
            for pairs in blocks(sizes[tests] + self._sizes[trains], _BLOCK_ENTRIES):
                test, train = tests[pairs], trains[pairs]
                shared = words[test].multiply(self._bodies[train]).sum(axis=1)
                either = sizes[test] + self._sizes[train] - shared
                found[test[shared >= NEAR * either - 1e-9]] = True
        return found

    def _known_words(self, tokens: Tokens) -> tuple[csr_array, Array]:
        """Articles by the training words, and each one's count of distinct words, known or not."""
        ones = np.ones(len(tokens), dtype=np.int32)
        own = matrix(ones, tokens.ids.copy(), tokens.offsets.copy(), len(tokens.words))
        own.sum_duplicates()
        columns = look_up(tokens.words, self._index)[own.indices]
        offsets = np.searchsorted(np.flatnonzero(columns >= 0), own.indptr)
        known = columns[columns >= 0]
        words = matrix(np.ones_like(known), known, offsets, len(self._index))
        words.sort_indices()
        return words, np.diff(own.indptr)

    def _rarest(self, words: csr_array, how_many: Array) -> csr_array:
        rows = rows_of(words.indptr)
        order = np.argsort(rows * (len(self._sizes) + 1) + self._df[words.indices])
        wanted = np.empty(words.nnz, dtype=bool)
        wanted[order] = np.arange(words.nnz) - words.indptr[rows] < how_many[rows]
        return keep(words, wanted)
