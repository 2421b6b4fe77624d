"""The selection methods, one a file, and their names."""

from typing import Any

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
from headsel.scorers.registry import register_scorer, scorer_class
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


def __getattr__(name: str) -> Any:
    """The neural scorers live in a later layer, where the registry finds them."""
    if name in ("Attention", "Tagger"):
        return scorer_class(name.lower())
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
