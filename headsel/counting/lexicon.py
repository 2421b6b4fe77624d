"""The words and terms that a model knows, and how often it has seen each."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array, binary, blocks, look_up, take
from headsel.text.preprocessing import Preprocessing

STOP = -1  # the term of a stop word


class Frequencies(NamedTuple):
    """For each column, the number of articles that hold it."""

    df: Array  # in the body
    hf: Array  # in the headline
    af: Array  # in both

    @classmethod
    def of(cls, bodies: csr_array, headlines: csr_array) -> Self:
        width = bodies.shape[1]
        df, hf, af = np.zeros((3, width), dtype=np.int32)
        for rows in blocks(np.diff(bodies.indptr), 2**24):
            body, headline = binary(bodies[rows]), binary(headlines[rows])
            df += np.bincount(body.indices, minlength=width)
            hf += np.bincount(headline.indices, minlength=width)
            af += np.bincount(body.multiply(headline).indices, minlength=width)
        return cls(df, hf, af)


@dataclass(frozen=True, eq=False)
class Lexicon:
    """What a model keeps of its vocabulary.

    Attributes:
        words: the folded words of the training articles.
        terms: their stems, less the stop words. These are the columns that scorers see.
        term_of_word: for each word, its place in `terms`, or `STOP`.
        shown: for each term, its commonest spelling in training headlines, or "".
        frequencies: of the terms.
    """

    preprocessing: Preprocessing
    script: str
    n_articles: int
    words: list[str]
    terms: list[str]
    term_of_word: Array
    shown: list[str]
    frequencies: Frequencies

    @cached_property
    def word_index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def term_index(self) -> dict[str, int]:
        if self.terms is self.words:
            return self.word_index
        return dict(zip(self.terms, range(len(self.terms)), strict=True))

    def encode(self, words: list[str]) -> tuple[Array, Array, list[str]]:
        """Each word's number here (or -1), its term's number, and the terms that are new.

        New terms are numbered after the known ones in alphabetical order, so that the order of
        an article's columns, and with it every sum, is the same in any batch.
        """
        known = look_up(words, self.word_index)
        terms = take(self.term_of_word, known, STOP)
        unseen = np.flatnonzero(known < 0)
        stems = self.preprocessing.terms([words[i] for i in unseen.tolist()])
        found = look_up(stems, self.term_index)  # a stop word has no stem, and so gets STOP
        lacking = [
            place for place in np.flatnonzero(found < 0).tolist() if stems[place] is not None
        ]
        names = [str(stems[place]) for place in lacking]
        new = sorted(set(names))
        found[lacking] = look_up(names, dict(zip(new, count(len(self.terms)))))
        terms[unseen] = found
        return known, terms, new
