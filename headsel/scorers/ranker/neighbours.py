"""What the headlines of similar training articles did with each word."""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import (
    Array,
    binary,
    keep,
    matrix,
    ratio,
    rows_of,
    stable_order,
    with_values,
)
from headsel.common.vectors import atc, body_idf, top_of_product
from headsel.counting import Batch, Counts

NEIGHBOURS = 20
REMEMBERED = 20_000  # only the last so many training articles can be neighbours
_COMMON = 0.05  # a term in a greater share of them says little, and would be most of the search


class Neighbours(NamedTuple):
    """Training articles, to be searched by atc cosine."""

    idf: Array
    postings: csr_array  # terms by articles
    bodies: csr_array  # articles by words
    headlines: csr_array  # articles by words

    @classmethod
    def of(cls, counts: Counts) -> Self:
        weights = body_idf(counts.df, counts.n_articles)
        last = slice(-REMEMBERED, None)
        postings = atc(counts.bodies[last], weights).T.tocsr()
        sizes = np.diff(postings.indptr)
        postings = keep(postings, np.repeat(sizes <= max(100, _COMMON * postings.shape[1]), sizes))
        bodies, headlines = binary(counts.tally.bodies[last]), binary(counts.tally.headlines[last])
        return cls(weights, postings, bodies, headlines)

    def without(self, rows: Array, n_articles: int) -> Self:
        """These articles, with some rows of the whole training set hidden."""
        hidden = np.isin(np.arange(n_articles)[-REMEMBERED:], rows)
        visible = self.postings.data * ~hidden[self.postings.indices]
        return self._replace(postings=with_values(self.postings, visible))


def neighbour_evidence(batch: Batch, neighbours: Neighbours | None) -> Iterator[tuple[str, Array]]:
    """For each form, its neighbours' votes, weighted by squared cosine; NaN without neighbours."""
    in_headline = in_body = total = np.full(len(batch.forms.first), np.nan)
    if neighbours:
        near = top_of_product(atc(batch.known, neighbours.idf), neighbours.postings, k=NEIGHBOURS)
        near.sort_indices()
        near.data **= 2
        in_headline, in_body = (
            _at_forms(near @ neighbours.headlines, batch),
            _at_forms(near @ neighbours.bodies, batch),
        )
        total = near.sum(axis=1)[batch.tokens.articles[batch.forms.first]]
    yield "votes", in_headline
    yield "vote_share", ratio(in_headline, total)
    yield "body_share", ratio(in_body, total)
    yield "copy_rate", in_headline / (in_body + 0.02)
    yield "closeness", total


def _at_forms(votes: csr_array, batch: Batch) -> Array:
    """From articles by training words to a value for each form."""
    first = batch.forms.first
    words = batch.known_words[batch.tokens.ids[first]]
    known = np.flatnonzero(words >= 0)
    rows = batch.tokens.articles[first[known]]
    known = known[stable_order(rows * votes.shape[1] + words[known])]
    offsets = np.searchsorted(rows, np.arange(len(batch) + 1))
    # Most votes are for words that the article lacks. Dropping them first saves sorting them.
    own = votes.multiply(matrix(np.ones(len(known)), words[known], offsets, votes.shape[1]))
    own.sort_indices()
    found = np.zeros(len(first))
    keys = rows_of(own.indptr) * own.shape[1] + own.indices
    found[known[np.searchsorted(rows * own.shape[1] + words[known], keys)]] = own.data
    return found
