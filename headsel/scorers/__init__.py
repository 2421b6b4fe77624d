"""The selection methods, one a file, and their names."""

from headsel.common.lazy import lazy_names
from headsel.counting import Batch, Counts
from headsel.scorers.base import Picks, Scorer
from headsel.scorers.bwm import BWM
from headsel.scorers.em import EMScorer
from headsel.scorers.language_model import LanguageModel
from headsel.scorers.lead import Lead
from headsel.scorers.literal_language_model import LiteralLanguageModel
from headsel.scorers.naive_bayes import NaiveBayes
from headsel.scorers.nearest_neighbour import NearestNeighbour
from headsel.scorers.ranker.scorer import Ranker
from headsel.scorers.registry import register_scorer
from headsel.scorers.reverse_ir import ReverseIR
from headsel.scorers.tfidf import TfIdf
from headsel.scorers.translation_model import TranslationModel

__all__ = [
    "BWM",
    "Attention",
    "Batch",
    "Counts",
    "EMScorer",
    "LanguageModel",
    "Lead",
    "LiteralLanguageModel",
    "NaiveBayes",
    "NearestNeighbour",
    "Picks",
    "Ranker",
    "ReverseIR",
    "Scorer",
    "Tagger",
    "TfIdf",
    "TranslationModel",
    "register_scorer",
]

__getattr__ = lazy_names(
    __name__,
    {
        "Attention": "headsel.neural.divhsk.keywords.scorer",
        "Tagger": "headsel.neural.tagger.scorer",
    },
)
