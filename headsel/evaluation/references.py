"""Real headlines, ready to score any number of systems against."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np

from headsel.common.arrays import Array
from headsel.evaluation.metrics import score_sets, word_sets
from headsel.text.preprocessing import Preprocessing
from headsel.text.words import fold

Match: TypeAlias = Literal["exact", "stem", "miss"]
# An article's marks. The plain ones match stems, less the stop words, on both sides.
MARKS = "precision", "recall", "f1", "exact_precision", "exact_recall", "exact_f1"
F1, EXACT_F1 = MARKS.index("f1"), MARKS.index("exact_f1")


class References:
    """Each headline as a set of folded words, and as a set of terms."""

    def __init__(self, headlines: Sequence[str], preprocessing: Preprocessing) -> None:
        self._preprocessing = preprocessing
        self._term_of: dict[str, str | None] = {}
        self.words = word_sets(headlines)
        self.terms = self._to_terms(self.words)

    def mark(self, picked: list[set[str]]) -> Array:
        """Articles by `MARKS`, from each article's folded words."""
        exact = score_sets(picked, self.words)
        return np.hstack([score_sets(self._to_terms(picked), self.terms), exact])

    def match(self, article: int, word: str) -> Match:
        """How well one word, as written, fits an article's headline."""
        if (folded := fold(word)) in self.words[article]:
            return "exact"
        return "stem" if self._to_terms([{folded}])[0] & self.terms[article] else "miss"

    def _to_terms(self, sets: list[set[str]]) -> list[set[str]]:
        if not self._preprocessing.changes_words:
            return sets
        new = [word for word in set[str]().union(*sets) if word not in self._term_of]
        self._term_of.update(zip(new, self._preprocessing.terms(new), strict=True))
        return [{t for word in words if (t := self._term_of[word]) is not None} for words in sets]
