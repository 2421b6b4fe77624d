"""What the training articles say about a word, and about the words that resemble it."""

from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array
from headsel.common.strings import Strings
from headsel.counting import Batch
from headsel.counting.lexicon import Frequencies, Lexicon

# Words fall into families by a key made from the word and its stem. Prefixes stand in for a
# stemmer where there is none, and catch the compounds that a stemmer leaves apart.
_PARTS = {"prefix4": 4, "prefix6": 6, "ending2": -2, "ending4": -4}


def _keys(words: Strings, terms: Array, stems: Strings) -> tuple[dict[str, Array], Array]:
    """For each view, each word's key; and the length of its inflection. A stop word has no stem."""
    lengths = np.diff(words.offsets) - words.shared_with(stems)
    keys = {view: words.part_keys(size) for view, size in _PARTS.items()}
    return {"stem": terms, **keys, "inflection": words.ending_keys(lengths)}, lengths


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
        terms = lexicon.term_of_word
        stems = Strings.of([*lexicon.terms, ""]).take(terms)
        self.keys: dict[str, Array] = {}
        self.of_word: dict[str, Array] = {}
        for view, keys in _keys(Strings.of(lexicon.words), terms, stems)[0].items():
            self.keys[view], families = np.unique(keys, return_inverse=True)
            self.of_word[view] = families.astype(np.int32)

    def find(self, view: str, keys: Array) -> Array:
        """The family with each key, or -1."""
        known = self.keys[view]
        places = np.searchsorted(known, keys).clip(max=len(known) - 1)
        return np.where(known[places] == keys, places, -1)


class Recalled(NamedTuple):
    """For each of a batch's distinct words; the dictionaries are by view."""

    family: dict[str, Array]  # a number that the batch's words of one family share
    seen: dict[str, Seen]
    inflection: Array  # the length of the rest of the word, from where it departs from its stem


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

    def recall(self, batch: Batch) -> Recalled:
        words = batch.tokens.strings
        terms, places = np.unique(batch.term_of_word, return_inverse=True)
        stems = Strings.of(list(map(batch.term, terms.tolist())))
        keys, inflection = _keys(words, batch.term_of_word, stems.take(places))
        family, known = {"word": np.arange(len(places))}, {"word": batch.known_words}
        for view, own in keys.items():
            distinct, family[view] = np.unique(own, return_inverse=True)
            known[view] = self.families.find(view, distinct)[family[view]]
        seen = {v: Seen(*self.seen[v].take(at, axis=1) * (at >= 0)) for v, at in known.items()}
        return Recalled(family, seen, inflection)
