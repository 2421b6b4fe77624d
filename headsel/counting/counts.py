"""What a scorer is fitted on."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array, matrix, number, offsets_of, rows_of
from headsel.common.batches import batches
from headsel.common.parallel import IN_PROCESS, Workers
from headsel.counting.batch import Batch
from headsel.counting.lexicon import STOP, Frequencies, Lexicon
from headsel.counting.shards import tally_texts, training_pairs
from headsel.counting.tally import Tally
from headsel.errors import HeadselError
from headsel.text.analyzer import Analyzer, preprocessing_for
from headsel.text.preprocessing import Preprocessing
from headsel.text.stemmer import RuleStemmer
from headsel.text.story import read_story
from headsel.text.tokens import Tokens, as_texts
from headsel.text.words import fold_all

WORDS_AT_ONCE = 25_000  # that a worker stems


class Counts:
    """Training articles as sparse matrices over terms (stems, less the stop words).

    Attributes:
        terms: the name of each column.
        bodies, headlines: articles by terms.
        n_articles: the number of rows.
        df, hf, af: for each term, the articles that hold it in the body, the headline, and both.

    >>> counts = Counts.from_texts(["rain rain wind", "wind"], ["rain", "gale"])
    >>> counts.terms, counts.df.tolist(), counts.af.tolist()
    (['gale', 'rain', 'wind'], [0, 1, 2], [0, 1, 0])
    """

    def __init__(
        self, tally: Tally, preprocessing: Preprocessing, workers: Workers = IN_PROCESS
    ) -> None:
        if not len(tally):
            raise HeadselError("training needs at least one article with a headline and a body")
        tally = tally.respelled(preprocessing)
        self.tally, self.n_articles = tally, len(tally)
        self.terms, self.bodies, self.headlines = tally.words, tally.bodies, tally.headlines
        term_of_word = np.arange(len(tally.words), dtype=np.int32)
        if (terms := _terms(tally.words, preprocessing, workers)) != tally.words:
            index: dict[Any, int] = {None: 0}
            term_of_word = number(terms, index) + STOP
            self.terms = list(index)[1:]
            self.bodies = _by_term(tally.bodies, term_of_word, len(self.terms))
            self.headlines = _by_term(tally.headlines, term_of_word, len(self.terms))
        if not (self.bodies.nnz and self.headlines.nnz):
            where = "headlines" if self.bodies.nnz else "bodies"
            raise HeadselError(f"the training {where} hold no words, or only stop words")
        frequencies = Frequencies.of(self.bodies, self.headlines)
        self.df, self.hf, self.af = frequencies
        self.lexicon = Lexicon(
            preprocessing,
            tally.script,
            len(tally),
            tally.words,
            self.terms,
            term_of_word,
            _headline_spellings(tally, preprocessing, term_of_word, len(self.terms)),
            frequencies,
        )

    @classmethod
    def from_texts(
        cls, bodies: Iterable[str], headlines: Iterable[str], analyzer: Analyzer | None = None
    ) -> Self:
        """Count articles, to use a scorer without a `HeadlineSelector`."""
        tally = tally_texts(*training_pairs(bodies, headlines))
        return cls(tally, preprocessing_for(analyzer, tally.language))

    def batch(self, bodies: Iterable[str], k: int | None = None) -> Batch:
        """New articles over the same columns, for a scorer fitted on these counts."""
        texts = [read_story(body).text for body in as_texts(bodies, "bodies")]
        return Batch(Tokens(texts), self.lexicon, k)


def _terms(words: list[str], rules: Preprocessing, workers: Workers) -> list[str | None]:
    """Only our own rules are slow enough to share out, and sure to survive the journey."""
    if type(rules.stemmer) is not RuleStemmer or len(words) < 2 * WORDS_AT_ONCE:
        return rules.terms(words)
    stemmed = workers.map(lambda run, own: own.terms(run), batches(words, WORDS_AT_ONCE), rules)
    return list(chain.from_iterable(stemmed))


def _by_term(counts: csr_array, term_of_word: Array, n_terms: int) -> csr_array:
    kept = term_of_word != STOP
    ones = np.ones(kept.sum(), dtype=np.int32)
    merged = counts @ matrix(ones, term_of_word[kept], offsets_of(kept), n_terms)
    merged.sort_indices()
    return merged


def _headline_spellings(
    tally: Tally, rules: Preprocessing, term_of_word: Array, n_terms: int
) -> list[str]:
    """For each term, the commonest spelling of its commonest word in headlines."""
    spellings = [spelling for spelling, _ in reversed(tally.spellings.most_common())]
    spelling_of = dict(zip(rules.forms(fold_all(spellings)), spellings, strict=True))
    words, firsts, uses = np.unique(tally.headline_ids, return_index=True, return_counts=True)
    rows = rows_of(tally.headline_offsets)[firsts]
    words = words[np.lexsort((-words, -rows, uses))]  # the best comes last, and so stays
    shown = [""] * n_terms
    for word, term in zip(words.tolist(), term_of_word[words].tolist(), strict=True):
        if term != STOP:
            shown[term] = spelling_of.get(tally.words[word], tally.words[word])
    return shown
