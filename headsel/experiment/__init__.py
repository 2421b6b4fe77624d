"""Whole experiments: from a corpus to figures that can be printed and repeated."""

from headsel.experiment.comparing import compare
from headsel.experiment.comparison import Comparison

__all__ = ["Comparison", "compare"]
