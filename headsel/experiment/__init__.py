"""Whole experiments: from a corpus to figures that can be printed and repeated."""

from headsel.experiment.comparison import compare
from headsel.experiment.description import corpus_statistics
from headsel.experiment.evaluation import evaluate
from headsel.experiment.generators import compare_generators
from headsel.experiment.iterations import convergence
from headsel.experiment.judgements import tally_sheets
from headsel.experiment.sheets import write_sheets
from headsel.experiment.sweeps import sweep
from headsel.output.comparison import Comparison
from headsel.output.convergence import Convergence
from headsel.output.description import CorpusStatistics
from headsel.output.evaluation import Evaluation
from headsel.output.headlines import GeneratorComparison
from headsel.output.judgements import Judgements
from headsel.output.sweep import Sweep

__all__ = [
    "Comparison",
    "Convergence",
    "CorpusStatistics",
    "Evaluation",
    "GeneratorComparison",
    "Judgements",
    "Sweep",
    "compare",
    "compare_generators",
    "convergence",
    "corpus_statistics",
    "evaluate",
    "sweep",
    "tally_sheets",
    "write_sheets",
]
