"""How long the training headlines are."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from headsel.common.arrays import Array
from headsel.counting.tally import Tally


@dataclass(frozen=True, eq=False)
class HeadlineStyle:
    """`lengths[n]` headlines have n words."""

    lengths: Array

    @classmethod
    def of(cls, tally: Tally) -> Self:
        return cls(np.bincount(np.diff(tally.headline_offsets)))

    @property
    def longest_likely(self) -> int:
        """A headline of more words than this is a mistake, such as a body in its place."""
        median = int(np.searchsorted(self.lengths.cumsum(), self.lengths.sum() / 2))
        return max(30, 4 * median)

    @property
    def usual_length(self) -> int:
        """The mean length of the likely ones, rounded."""
        counts = self.lengths[: self.longest_likely + 1]
        return max(1, int(np.average(np.arange(len(counts)), weights=counts) + 0.5))
