"""Whole experiments: from a corpus to figures that can be printed and repeated."""

from headsel.experiment.comparison import compare
from headsel.experiment.evaluation import evaluate
from headsel.experiment.iterations import convergence
from headsel.report.comparison import Comparison
from headsel.report.convergence import Convergence
from headsel.report.evaluation import Evaluation

__all__ = ["Comparison", "Convergence", "Evaluation", "compare", "convergence", "evaluate"]
