"""Whole experiments: from a corpus to figures that can be printed and repeated."""

from headsel.experiment.comparing import compare
from headsel.experiment.comparison import Comparison
from headsel.experiment.converging import Convergence, convergence

__all__ = ["Comparison", "Convergence", "compare", "convergence"]
