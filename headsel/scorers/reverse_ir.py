"""Retrieval turned round: the article is the query, and headline words are the documents."""

from typing import Self

import numpy as np
from scipy.sparse import csr_array

from headsel.common.vectors import atc, body_idf, idf, top_of_product
from headsel.counting import Batch, Counts
from headsel.scorers.base import Scorer


class ReverseIR(Scorer):
    """score(w) = atc(M_w) · atc(article), where M = Hᵀ A (after Jin and Hauptmann).

    Row w of M pools the bodies of the articles whose headline has w. The rows take their idf from
    M, and the article takes its idf from the training bodies.
    """

    def fit(self, counts: Counts) -> Self:
        self.idf_ = body_idf(counts.df, counts.n_articles)
        pooled = counts.headlines.T.tocsr() @ counts.bodies
        pooled_df = np.zeros(pooled.shape[1], dtype=np.int32)
        np.add.at(pooled_df, pooled.indices, np.int32(1))
        n_rows = max(1, int(np.count_nonzero(np.diff(pooled.indptr))))
        pooled = atc(pooled, idf(pooled_df, n_rows))
        self.postings_ = pooled.T.tocsr()
        return self

    def score(self, batch: Batch) -> csr_array:
        return top_of_product(atc(batch.known, self.idf_), self.postings_, k=batch.k)
