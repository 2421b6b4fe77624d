"""The scorers' names, by which the command line and saved models find them."""

from pkgutil import resolve_name

from sklearn.base import clone

from headsel.errors import HeadselError
from headsel.scorers.base import Scorer

# Each is imported when it is first asked for, so a scorer may live in a later layer.
REGISTRY = {
    "lead": "headsel.scorers.lead:Lead",
    "tfidf": "headsel.scorers.tfidf:TfIdf",
    "bwm": "headsel.scorers.bwm:BWM",
    "nb": "headsel.scorers.naive_bayes:NaiveBayes",
    "nn": "headsel.scorers.nearest_neighbour:NearestNeighbour",
    "rir": "headsel.scorers.reverse_ir:ReverseIR",
    "lm": "headsel.scorers.language_model:LanguageModel",
    "lm-literal": "headsel.scorers.literal_language_model:LiteralLanguageModel",
    "lm-translation": "headsel.scorers.translation_model:TranslationModel",
    "ranker": "headsel.scorers.ranker.scorer:Ranker",
    "attention": "headsel.neural._attention_scorer:Attention",
}
_USERS: dict[str, type[Scorer]] = {}


def register_scorer(name: str, kind: type[Scorer]) -> None:
    """Name a scorer of your own. Its models can then be saved, and opened wherever it is named."""
    if not (isinstance(kind, type) and issubclass(kind, Scorer)):
        raise HeadselError(f"only a subclass of Scorer can be registered; got {kind!r}")
    if (name := name.strip().lower()) in REGISTRY:
        raise HeadselError(f"{name!r} is one of headsel's own scorers; choose another name")
    _USERS[name] = kind


def scorer_class(name: str) -> type[Scorer] | None:
    return resolve_name(REGISTRY[name]) if name in REGISTRY else _USERS.get(name)


def make_scorer(scorer: str | Scorer) -> Scorer:
    """A fresh, unfitted scorer from a name or from another scorer's parameters."""
    if isinstance(scorer, Scorer):
        return clone(scorer)
    if not isinstance(scorer, str):
        raise HeadselError(f"a scorer is a name or an instance of Scorer; got {scorer!r}")
    if not (kind := scorer_class(scorer.strip().lower())):
        names = ", ".join([*REGISTRY, *_USERS])
        raise HeadselError(f"there is no scorer {scorer!r}; choose from {names}")
    return kind()


def registry_name(scorer: Scorer) -> str | None:
    """None for a class that has no name."""
    kind = type(scorer)
    names = {path: name for name, path in REGISTRY.items()}
    own = (name for name, registered in _USERS.items() if registered is kind)
    return names.get(f"{kind.__module__}:{kind.__qualname__}") or next(own, None)
