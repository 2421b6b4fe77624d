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
    def usual_length(self) -> int:
        """The mean length, rounded."""
        return max(1, int(np.average(np.arange(len(self.lengths)), weights=self.lengths) + 0.5))
