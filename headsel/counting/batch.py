"""What a scorer is asked to score."""

from collections.abc import Callable
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array, find, group, keep, matrix, number, take, with_values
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
        first, count, of_token = group(tokens.articles * len(tokens.words) + tokens.ids)
        is_first = np.zeros(len(tokens), dtype=bool)
        is_first[first] = True
        places = (np.cumsum(is_first) - 1)[first]
        return cls(np.flatnonzero(is_first), count[of_token[is_first]], places[of_token])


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
        if (forms := lexicon.preprocessing.forms(tokens.words)) != tokens.words:
            tokens, index = copy(tokens), dict[str, int]()  # a word's variants become one word
            vars(tokens).pop("strings", None)  # made from the old words
            tokens.ids, tokens.words = number(forms, index)[tokens.ids], list(index)
        self.texts, self.tokens, self.lexicon, self.k = tokens.texts, tokens, lexicon, k
        self.known_words, self.term_of_word, self._new_terms = lexicon.encode(tokens.words)
        self._width = len(lexicon.terms) + len(self._new_terms)
        self.term_of_token = self.term_of_word[tokens.ids]
        kept = np.flatnonzero(self.term_of_token != STOP)
        keys = tokens.articles[kept] * self._width + self.term_of_token[kept]
        firsts, self.tf, entries = group(keys)
        self._keys = keys[firsts]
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
        """The name of a column; a stop word's is empty."""
        known = self.lexicon.terms
        if column >= len(known):
            return self._new_terms[column - len(known)]
        return "" if column == STOP else known[column]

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

    @cached_property
    def is_candidate(self) -> Array:
        """For each of `forms`, whether it can be picked: a stop word can't."""
        return self.entry_of_token[self.forms.first] >= 0

    def best_forms(self, merit: Array) -> Array:
        """For each entry, its form of greatest merit; the earliest on a tie."""
        entries = self.entry_of_token[self.forms.first]
        merit, most = np.fmax(merit, -np.inf), np.full(len(self.tf) + 1, -np.inf)
        np.maximum.at(most, entries, merit)  # the stop words, as -1, go last
        winners, best = np.flatnonzero(merit == most[entries]), np.full(len(most), len(merit))
        np.minimum.at(best, entries[winners], winners)
        return best[:-1]
