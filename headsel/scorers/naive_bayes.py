"""Every word of the article votes for the headline words that it has been seen with."""

from typing import Self

from scipy.sparse import csr_array

from headsel.common.arrays import binary, with_values
from headsel.common.vectors import top_of_product
from headsel.counting import Batch, Counts
from headsel.scorers.base import Scorer


class NaiveBayes(Scorer):
    """score(w) = Σ P(w | a) over the article's distinct words a.

    P(w | a) is the share of the training articles with a in the body that have w in the headline
    (after Jin and Hauptmann). The table of word pairs is never built: the same sum is each
    training article's overlap with this one, weighted by 1 / df, spread over its headline.
    """

    def fit(self, counts: Counts) -> Self:
        self.df_ = counts.df
        self.postings_ = binary(counts.bodies).T.tocsr().astype(float)
        self.headlines_ = binary(counts.headlines).astype(float)
        return self

    def score(self, batch: Batch) -> csr_array:
        votes = with_values(batch.known, 1 / self.df_[batch.known.indices].clip(min=1))
        return top_of_product(votes, self.postings_, self.headlines_, k=batch.k)
