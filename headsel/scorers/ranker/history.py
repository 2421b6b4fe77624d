"""What the training articles say about a word, and about the words that resemble it."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array, look_up, number, take
from headsel.counting import Batch
from headsel.counting.lexicon import STOP, Frequencies, Lexicon


def _inflection(word: str, stem: str) -> str:
    """The rest of a word, from where it departs from its stem."""
    while not word.startswith(stem):
        stem = stem[:-1]
    return word[len(stem) :]


# Words fall into families by a key made from the word and its stem. Prefixes stand in for a
# stemmer where there is none, and catch the compounds that a stemmer leaves apart.
_CUTS = {
    "prefix4": slice(4),
    "prefix6": slice(6),
    "ending2": slice(-2, None),
    "ending4": slice(-4, None),
}


def _keys(words: list[str], stems: list[str]) -> Iterator[tuple[str, list[str]]]:
    """For each view, each word's key."""
    yield "stem", stems
    for view, cut in _CUTS.items():
        yield view, list(map(itemgetter(cut), words))
    pairs = zip(words, stems, strict=True)
    yield "inflection", ["" if word == stem else _inflection(word, stem) for word, stem in pairs]


class Seen(NamedTuple):
    """Articles with a word in the body, the headline and both, and its total uses in bodies."""

    df: Array
    hf: Array
    af: Array
    uses: Array


def count_words(bodies: csr_array, headlines: csr_array) -> Array:
    """The four rows of `Seen`, for every word."""
    return np.vstack([*Frequencies.of(bodies, headlines), bodies.sum(axis=0, dtype=np.int32)])


class Families:
    """The training words, grouped by each key."""

    def __init__(self, lexicon: Lexicon) -> None:
        stems = [lexicon.terms[t] if t != STOP else "" for t in lexicon.term_of_word.tolist()]
        self.indexes: dict[str, dict[str, int]] = {}
        self.of_word = {
            view: number(keys, self.indexes.setdefault(view, {}))
            for view, keys in _keys(lexicon.words, stems)
        }


class History(NamedTuple):
    """Counts for each word and family. A family's are the sums of its words'."""

    families: Families
    n_articles: int
    seen: dict[str, Array]
    copy_rate: float  # the share of a body's distinct words that its headline has too

    @classmethod
    def of(cls, families: Families, n_articles: int, words: Array) -> Self:
        """From the rows of `count_words`."""
        seen = {
            view: np.array([np.bincount(family, row) for row in words], dtype=np.int32)
            for view, family in families.of_word.items()
        }
        df, _, af, _ = words.sum(axis=1, dtype=np.int64)
        return cls(families, n_articles, {"word": words, **seen}, float((af + 0.5) / (df + 10)))

    def recall(self, batch: Batch) -> tuple[dict[str, list[str]], dict[str, Seen]]:
        """For each view, the key and the counts of each of the batch's distinct words."""
        words = batch.tokens.words
        terms = np.empty(len(words), dtype=np.int64)
        terms[batch.tokens.ids] = batch.term_of_token
        stems = [batch.term(term) if term != STOP else "" for term in terms.tolist()]
        keys = dict(_keys(words, stems))
        places = {view: look_up(keys[view], self.families.indexes[view]) for view in keys}
        places["word"] = batch.known_words
        seen = {
            view: Seen(*(take(row, at, 0) for row in self.seen[view]))
            for view, at in places.items()
        }
        return keys | {"word": words}, seen
