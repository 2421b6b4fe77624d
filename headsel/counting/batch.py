"""What a scorer is asked to score."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array, find, keep, matrix, take, with_values
from headsel.counting.lexicon import STOP, Lexicon
from headsel.text.tokens import Tokens

T = TypeVar("T")


class Forms(NamedTuple):
    """Each distinct word of each article, stop words too, by article and then first position."""

    first: Array  # its first token
    tf: Array
    of_token: Array  # for each token, its place in these arrays

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        keys = tokens.articles * len(tokens.words) + tokens.ids
        _, first, of_token, count = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True
        )
        order = np.argsort(first)
        return cls(first[order], count[order], np.argsort(order)[of_token])


class Batch:
    """Articles to score, as counts over the training terms and then the terms that are new.

    An *entry* is one term of one article. Arrays with a value per entry line up with
    `counts.data`, so a scorer of the article's own words is one line:
    `batch.scores(batch.tf * batch.lookup(weights, unseen=0))`.

    Attributes:
        texts: the articles.
        tokens: their words in order, with offsets.
        counts: articles by terms.
        tf, first, rows: for each entry, its count, the position of its first use, and its article.
        k: how many words will be picked, if known. A scorer may leave out those that rank lower.
    """

    def __init__(self, tokens: Tokens, lexicon: Lexicon, k: int | None = None) -> None:
        self.texts, self.tokens, self.lexicon, self.k = tokens.texts, tokens, lexicon, k
        self.known_words, term_of_word, self._new_terms = lexicon.encode(tokens.words)
        self._width = len(lexicon.terms) + len(self._new_terms)
        self.term_of_token = term_of_word[tokens.ids]
        kept = np.flatnonzero(self.term_of_token != STOP)
        self._keys, firsts, entries, self.tf = np.unique(
            tokens.articles[kept] * self._width + self.term_of_token[kept],
            return_index=True,
            return_inverse=True,
            return_counts=True,
        )
        self.entry_of_token = np.full(len(tokens), -1)
        self.entry_of_token[kept] = entries
        self.first: Array = tokens.positions[kept[firsts]]
        self.rows, columns = np.divmod(self._keys, self._width)
        offsets = np.searchsorted(self.rows, np.arange(len(self) + 1))
        self.counts = matrix(self.tf, columns, offsets, self._width)
        self._kept: dict[Callable[[Batch], Any], Any] = {}

    def __len__(self) -> int:
        return len(self.texts)

    def lookup(self, values: Array, unseen: float) -> Array:
        """For each entry, the value of its term; `unseen` for a term that training never saw."""
        return take(values, self.counts.indices, unseen)

    def scores(self, values: Array) -> csr_array:
        """A value per entry as the matrix that `Scorer.score` returns."""
        return with_values(self.counts, np.array(values, dtype=float)).copy()

    def cached(self, work: Callable[["Batch"], T]) -> T:
        """`work(self)`, done once for this batch, so that a scorer's methods can share it."""
        if work not in self._kept:
            self._kept[work] = work(self)
        return self._kept[work]

    def term(self, column: int) -> str:
        """The name of a column."""
        known = self.lexicon.terms
        return known[column] if column < len(known) else self._new_terms[column - len(known)]

    @cached_property
    def lengths(self) -> Array:
        """For each article, its count of words other than stop words."""
        return np.bincount(self.rows, self.tf, len(self))

    @cached_property
    def known(self) -> csr_array:
        """`counts` over the training terms alone."""
        width = len(self.lexicon.terms)
        known = keep(self.counts, self.counts.indices < width)
        return matrix(known.data, known.indices, known.indptr, width)

    def entries(self, rows: Array, columns: Array) -> Array:
        """The entry of each of these articles and terms, or -1 where the article lacks the term."""
        return find(self._keys, rows * self._width + columns)

    @cached_property
    def forms(self) -> Forms:
        return Forms.of(self.tokens)

    def best_forms(self, merit: Array) -> Array:
        """For each entry, its form of greatest merit; the earliest on a tie."""
        entries = self.entry_of_token[self.forms.first]
        order = np.lexsort((-merit, entries))
        return order[np.searchsorted(entries[order], np.arange(len(self.tf)))]

    @cached_property
    def commonest_forms(self) -> Array:
        return self.best_forms(self.forms.tf)
