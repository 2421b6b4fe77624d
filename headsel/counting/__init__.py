"""Texts to counts: `Counts` for a scorer to fit on, and a `Batch` for it to score."""

from headsel.counting.batch import Batch
from headsel.counting.counts import Counts

__all__ = ["Batch", "Counts"]
