"""The selection methods, one a file, and their names."""

from sklearn.base import clone

from headsel.counting import Batch, Counts
from headsel.errors import HeadselError
from headsel.scorers.attention import Attention
from headsel.scorers.base import Scorer
from headsel.scorers.bwm import BWM
from headsel.scorers.language_model import LanguageModel
from headsel.scorers.lead import Lead
from headsel.scorers.literal_language_model import LiteralLanguageModel
from headsel.scorers.naive_bayes import NaiveBayes
from headsel.scorers.nearest_neighbour import NearestNeighbour
from headsel.scorers.ranker import Ranker
from headsel.scorers.reverse_ir import ReverseIR
from headsel.scorers.tfidf import TfIdf
from headsel.scorers.translation_model import TranslationModel

__all__ = [
    "BWM",
    "Attention",
    "Batch",
    "Counts",
    "LanguageModel",
    "Lead",
    "LiteralLanguageModel",
    "NaiveBayes",
    "NearestNeighbour",
    "Ranker",
    "ReverseIR",
    "Scorer",
    "TfIdf",
    "TranslationModel",
]

REGISTRY: dict[str, type[Scorer]] = {
    "lead": Lead,
    "tfidf": TfIdf,
    "bwm": BWM,
    "nb": NaiveBayes,
    "nn": NearestNeighbour,
    "rir": ReverseIR,
    "lm": LanguageModel,
    "lm-literal": LiteralLanguageModel,
    "lm-translation": TranslationModel,
    "ranker": Ranker,
    "attention": Attention,
}


def make_scorer(scorer: str | Scorer) -> Scorer:
    """A fresh, unfitted scorer from a registry name or from another scorer's parameters."""
    if isinstance(scorer, Scorer):
        return clone(scorer)
    if not isinstance(scorer, str):
        raise HeadselError(f"a scorer is a name or an instance of Scorer; got {scorer!r}")
    if (name := scorer.strip().lower()) not in REGISTRY:
        raise HeadselError(f"there is no scorer {scorer!r}; choose from {', '.join(REGISTRY)}")
    return REGISTRY[name]()


def registry_name(scorer: Scorer) -> str | None:
    """None for a user's own class."""
    return next((name for name, kind in REGISTRY.items() if type(scorer) is kind), None)
