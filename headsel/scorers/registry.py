"""The scorers' names, by which the command line and saved models find them."""

import ast
import re
import sys
from collections.abc import Iterable, Iterator
from importlib import invalidate_caches
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from headsel.common.parameters import clone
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
    "tagger": "headsel.neural.tagger.scorer:Tagger",
    "attention": "headsel.neural.divhsk.keywords.scorer:Attention",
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
    """By its registered name alone. Model files come through here, so they import nothing."""
    return resolve_name(REGISTRY[name]) if name in REGISTRY else _USERS.get(name)


def make_scorer(scorer: str | Scorer) -> Scorer:
    """A fresh, unfitted scorer, with another scorer's parameters or from a text.

    The text is a name or `module:Class`, with any settings as literals. A module gets imported,
    so the text must come from the user, and never from a file or a request.

    >>> make_scorer("lm(alpha=2)")
    LanguageModel(alpha=2)
    """
    if isinstance(scorer, Scorer):
        return clone(scorer)
    if not isinstance(scorer, str):
        raise HeadselError(f"a scorer is a name or an instance of Scorer; got {scorer!r}")
    name, settings = name_and_settings(scorer)
    if not (kind := scorer_class(name.lower()) or (":" in name and _import_class(name))):
        names = ", ".join([*REGISTRY, *_USERS])
        raise HeadselError(f"there is no scorer {name!r}; choose from {names}, or module:Class")
    if unknown := settings.keys() - (known := kind._get_param_names()):
        own = ", ".join(known) or "none"
        raise HeadselError(f"{name} has no setting {min(unknown)!r}; it has {own}")
    try:
        return kind(**settings)
    except (TypeError, ValueError) as error:
        raise HeadselError(f"can't make the scorer {scorer}: {error}") from error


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


def name_and_settings(text: str) -> tuple[str, dict[str, Any]]:
    """The parts of "lm(alpha=2)". Nothing is run. A bare word, such as auto, is a text."""
    name, bracket, rest = map(str.strip, text.partition("("))
    if not bracket:
        return name, {}
    try:
        match ast.parse(f"scorer({rest}", mode="eval").body:
            case ast.Call(ast.Name(), [], given) if len({k.arg for k in given if k.arg}) == len(
                given
            ):
                return name, {str(keyword.arg): _literal(keyword.value) for keyword in given}
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    raise HeadselError(
        f"can't read the settings of {text!r}; write them as in lm(alpha=64, iterations=2), "
        "each once, with numbers, quoted texts, True, False or None"
    )


def _literal(node: ast.expr) -> Any:
    if isinstance(node, ast.Name):  # as a text, "false" would be true
        return {"true": True, "false": False, "none": None}.get(node.id.lower(), node.id)
    return ast.literal_eval(node)


def resolve_users(path: str) -> Any:
    """A user's `module:name`, whose module may be a file in the current folder."""
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.append(folder)  # last, so that no file there hides an installed package
    invalidate_caches()
    return resolve_name(path)


def _import_class(path: str) -> type[Scorer]:
    try:
        kind = resolve_users(path)
    except Exception as error:  # the module is the user's, and may raise anything
        raise HeadselError(
            f"can't import the scorer {path} ({type(error).__name__}: {error}); "
            "for the class Mine in mine.py, write mine:Mine"
        ) from error
    if not (isinstance(kind, type) and issubclass(kind, Scorer)):
        raise HeadselError(f"{path} is not a subclass of headsel.scorers.Scorer")
    return kind


def registry_name(scorer: Scorer | type) -> str | None:
    """None for a class that has no name."""
    kind = scorer if isinstance(scorer, type) else type(scorer)
    names = {path: name for name, path in REGISTRY.items()}
    own = (name for name, registered in _USERS.items() if registered is kind)
    return names.get(f"{kind.__module__}:{kind.__qualname__}") or next(own, None)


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
