"""Borrow the headline of the most similar training article."""

from typing import Self

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import binary, matrix, offsets_of
from headsel.common.vectors import atc, body_idf, top_of_product
from headsel.counting import Batch, Counts
from headsel.scorers.base import Scorer


class NearestNeighbour(Scorer):
    """Every word of the nearest training article's headline scores that article's atc cosine.

    Of equally near articles the first is taken. An article with no positive cosine gets no words.
    """

    def fit(self, counts: Counts) -> Self:
        self.idf_ = body_idf(counts.df, counts.n_articles)
        self.postings_ = atc(counts.bodies, self.idf_).T.tocsr()
        self.headlines_ = binary(counts.headlines).astype(float)
        return self

    def score(self, batch: Batch) -> csr_array:
        tied = top_of_product(atc(batch.known, self.idf_), self.postings_, k=1)
        tied.sort_indices()
        found = np.diff(tied.indptr) > 0
        first = tied.indptr[:-1][found]
        nearest = matrix(tied.data[first], tied.indices[first], offsets_of(found), tied.shape[1])
        return nearest @ self.headlines_
