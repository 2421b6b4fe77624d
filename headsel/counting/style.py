"""How the training headlines are built: their lengths, and which word follows which."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import coo_array, csr_array

from headsel.common.arrays import Array
from headsel.counting.tally import Tally


@dataclass(frozen=True, eq=False)
class HeadlineStyle:
    """Counts of headline lengths and bigrams.

    Attributes:
        lengths: `lengths[n]` headlines have n words.
        bigrams: words by the words that follow them, numbered as in the lexicon. One more row
            stands for a headline's start, and one more column for its end.
    """

    lengths: Array
    bigrams: csr_array

    @classmethod
    def of(cls, tally: Tally) -> Self:
        edge = len(tally.words)
        words = np.insert(tally.headline_ids, tally.headline_offsets, edge)
        ones = np.ones(len(words) - 1, dtype=np.int32)
        bigrams = coo_array((ones, (words[:-1], words[1:])), shape=(edge + 1, edge + 1))
        return cls(np.bincount(np.diff(tally.headline_offsets)), bigrams.tocsr())

    @property
    def usual_length(self) -> int:
        """The mean length, rounded."""
        return max(1, int(np.average(np.arange(len(self.lengths)), weights=self.lengths) + 0.5))
