"""The protocol that every scorer follows."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from scipy.sparse import csr_array, issparse
from sklearn.base import BaseEstimator

from headsel.common.arrays import rows_of, take
from headsel.counting import Batch, Counts
from headsel.errors import HeadselError
from headsel.scorers.picking import Picks, top_k


class Scorer(BaseEstimator, ABC):
    """Gives each candidate word of an article a score; greater is better.

    A scorer implements `score`, and `fit` if it learns. As in scikit-learn, the constructor only
    stores its arguments, and fitted attributes end in an underscore.
    """

    gives_probabilities = False  # whether a score is P(the headline has the word)

    def fit(self, counts: Counts) -> Self:
        """Learn from the training articles."""
        return self

    @abstractmethod
    def score(self, batch: Batch) -> csr_array:
        """Articles by terms. Every stored entry is a candidate, even a zero."""

    def _update(self, counts: Counts) -> Self:
        """Take in added articles. `counts` has the old ones too."""
        return self.fit(counts)

    def _pick(self, batch: Batch) -> Picks:
        scores = self.score(batch)
        name = f"{type(self).__name__}.score"
        if not issparse(scores) or scores.shape[0] != len(batch):
            raise HeadselError(f"{name} must return a sparse matrix with a row for each article")
        if scores.shape[-1] > batch.counts.shape[1] or scores.ndim != 2:
            raise HeadselError(f"{name} must return a column for each term of the batch, no more")
        scores = csr_array(scores, dtype=float)
        scores.sum_duplicates()
        if not np.isfinite(scores.data).all():
            raise HeadselError(f"{name} returned a score that is not a finite number")
        return top_k(batch, scores, batch.commonest_forms)

    def _pick_and_explain(self, batch: Batch) -> tuple[Picks, list[list[str]]]:
        """The picks, and for each its reasons in plain words: here, the counts behind it."""
        picks = self._pick(batch)
        entries = batch.entries(rows_of(picks.offsets), picks.terms)
        here = take(batch.tf, entries, 0), take(batch.first, entries, 0)
        trained = (take(counts, picks.terms, 0) for counts in batch.lexicon.frequencies)
        total = batch.lexicon.n_articles
        return picks, [
            [describe_use(tf, first), describe_history(df, hf, af, total)]
            for tf, first, df, hf, af in zip(*here, *trained, strict=True)
        ]


def describe_use(count: int, first: int) -> str:
    if not count:
        return "not in this article"
    times = "once, as" if count == 1 else f"{count} times, first as"
    return f"used {times} word {first + 1}"


def describe_history(df: int, hf: int, af: int, total: int) -> str:
    if not df and not hf:
        return "new: no training article has it"
    return (
        f"of {total:,} training articles, the body has it in {df:,}, "
        f"the headline in {hf:,} and both in {af:,}"
    )
