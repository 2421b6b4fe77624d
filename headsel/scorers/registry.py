"""The scorers' names, by which the command line and saved models find them."""

import re
from collections.abc import Iterable, Iterator

from headsel.common.parameters import clone
from headsel.common.registry import Registry
from headsel.errors import HeadselError
from headsel.scorers.base import Scorer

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
    "tagger": "headsel.neural.tagger.scorer:Tagger",
    "attention": "headsel.neural.divhsk.keywords.scorer:Attention",
}
_SCORERS: Registry[Scorer] = Registry(Scorer, REGISTRY)
register_scorer, scorer_class, registry_name = _SCORERS.register, _SCORERS.named, _SCORERS.name_of


def make_scorer(scorer: str | Scorer) -> Scorer:
    """A fresh, unfitted scorer, with another scorer's parameters or from a text.

    >>> make_scorer("lm(alpha=2)")
    LanguageModel(alpha=2)
    """
    if isinstance(scorer, Scorer):
        return clone(scorer)
    if not isinstance(scorer, str):
        raise HeadselError(f"a scorer is a name or an instance of Scorer; got {scorer!r}")
    return _SCORERS.make(scorer)


def split_scorers(text: str) -> list[str]:
    """A list's scorers, cut at commas and spaces that are outside their settings.

    >>> split_scorers("tfidf, lm(alpha=2, iterations=3) nn")
    ['tfidf', 'lm(alpha=2, iterations=3)', 'nn']
    """
    parts, depth = [""], 0
    for piece in re.findall(r"""'[^']*'|"[^"]*"|\s*\(|.""", text, re.DOTALL):
        depth += (piece.strip() == "(") - (piece == ")")
        if depth <= 0 and (piece == "," or piece.isspace()):
            parts.append("")
        else:
            parts[-1] += piece
    return list(filter(None, parts))


def methods_in(scorers: Iterable[Scorer]) -> set[str]:
    """The registered scorers that these are, inherit from or hold."""
    kinds = {kind for scorer in scorers for part in parts_of(scorer) for kind in type(part).__mro__}
    return set(filter(None, map(registry_name, kinds)))


def parts_of(scorer: Scorer, above: tuple[Scorer, ...] = ()) -> Iterator[Scorer]:
    """A scorer, and those that it holds."""
    yield scorer
    above += (scorer,)
    for value in vars(scorer).values():
        for held in value if isinstance(value, list | tuple) else [value]:
            if isinstance(held, Scorer) and held not in above:
                yield from parts_of(held, above)
