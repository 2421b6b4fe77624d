"""Whole experiments. Each is a function that runs, and a result that prints itself."""

from headsel.experiment.comparison import Comparison, compare
from headsel.experiment.description import CorpusStatistics, corpus_statistics
from headsel.experiment.evaluation import Evaluation, compare_generators, evaluate
from headsel.experiment.human.judgements import Judgements, tally_sheets
from headsel.experiment.human.sheets import write_sheets
from headsel.experiment.iterations import Convergence, convergence
from headsel.experiment.sweeps import Sweep, sweep

__all__ = [
    "Comparison",
    "Convergence",
    "CorpusStatistics",
    "Evaluation",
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
