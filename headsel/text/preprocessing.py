"""Folded words to terms: the units that scorers count."""

import json
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self

import Stemmer

from headsel.errors import HeadselError
from headsel.languages import FOLDER, language, read_table
from headsel.text.abbreviations import Abbreviations, abbreviations
from headsel.text.spelling import respell_all
from headsel.text.stemmer import RuleStemmer, rule_stemmer, stemming_rules
from headsel.text.words import folded_words

_DIGIT = re.compile(r"\d")
_ODD_DIGIT = re.compile(r"\d(?:(?<![0-9])|(?<=[ఀ-ౣಀ-ೣ]0))")
_TYPED_ZERO = re.compile(r"(?:(?<=[అ-ౌ])([౦0])|(?<=[ಅ-ೌ])[೦0])(?![\d.,])")


@dataclass(frozen=True)
class SnowballStemmer:
    """A Snowball stemmer, as a callable that can be pickled."""

    algorithm: str

    def __call__(self, word: str) -> str:
        return self.stem_all([word])[0]

    def stem_all(self, words: list[str]) -> list[str]:
        return Stemmer.Stemmer(self.algorithm, 0).stemWords(words)


@dataclass(frozen=True)
class Preprocessing:
    """How words are read, settled for one language.

    A saved model carries it whole, so no later change to a language's folder reaches the model.
    """

    language: str
    stop_words: frozenset[str] = frozenset()
    stemmer: Callable[[str], str] | None = None
    digits: bool = False  # whether every script's digits count as the same
    normaliser: str = ""  # as `Language` names one; it runs before the stemmer
    abbreviations: Abbreviations = field(default_factory=abbreviations, repr=False)
    respells: bool = False  # whether the normaliser also merges forms, and not only terms

    @property
    def changes_words(self) -> bool:
        return bool(self.stop_words) or self.stemmer is not None or self.respells

    def forms(self, words: list[str]) -> list[str]:
        """Folded words, with one spelling for all the variants of each."""
        return respell_all(words, self.normaliser) if self.respells else words

    def stems(self, words: list[str]) -> list[str]:
        """The stem of each folded word, stop word or not."""
        if self.digits:
            words = list(map(_plain_digits, words)) if _ODD_DIGIT.search("".join(words)) else words
        words = respell_all(words, self.normaliser)
        if self.stemmer is None:
            return words
        if isinstance(self.stemmer, SnowballStemmer):
            return self.stemmer.stem_all(words)
        stems = [self.stemmer(word) or word for word in words]
        if wrong := [stem for stem in stems if not isinstance(stem, str)]:
            raise HeadselError(f"stemmer must return a text, not {wrong[0]!r:.40}")
        return stems

    def terms(self, words: list[str]) -> list[str | None]:
        """The stem of each folded word, or None for a stop word."""
        pairs = zip(self.forms(words), self.stems(words), strict=True)
        return [None if word in self.stop_words else stem for word, stem in pairs]

    def describe(self) -> dict[str, str]:
        """Short names that change whenever the stop list or the stemming rules do."""
        stop = sorted(self.stop_words)
        if isinstance(self.stemmer, RuleStemmer):
            stemmer = f"rules-{_fingerprint(self.stemmer.rules)}"
        elif isinstance(self.stemmer, SnowballStemmer):
            stemmer = f"snowball-{Stemmer.version()}"
        else:
            stemmer = "none" if self.stemmer is None else f"own-{_name_of(self.stemmer)}"
        stop_list = f"{len(stop)}-{_fingerprint(stop)}" if stop else "none"
        return {"language": self.language, "stop": stop_list, "stemmer": stemmer}

    def to_json(self) -> dict[str, Any]:
        stemmer: dict[str, Any] | None = None
        if type(self.stemmer) is RuleStemmer:
            stemmer = {"kind": "rules", "rules": self.stemmer.rules}
        elif type(self.stemmer) is SnowballStemmer:
            stemmer = {"kind": "snowball", "version": Stemmer.version(), **vars(self.stemmer)}
        elif self.stemmer is not None:
            raise HeadselError(
                f"cannot save a model with your own stemmer ({_name_of(self.stemmer)}): "
                "a model file holds no code"
            )
        return {
            "language": self.language,
            "stop_words": sorted(self.stop_words),
            "stemmer": stemmer,
            "digits": self.digits,
            "normalise": self.normaliser,
            "respell": self.respells,
            "abbreviations": list(map(sorted, self.abbreviations)),
        }

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        """What an early model does not hold comes from `unsaved.toml`, not from today's folders."""
        stemmer: Callable[[str], str] | None = None
        if (found := saved["stemmer"]) and found["kind"] == "rules":
            stemmer = rule_stemmer(found["rules"])
        elif found:
            stemmer = SnowballStemmer(found.get("algorithm", "english"))
        code, unsaved = saved["language"], read_table(FOLDER / "unsaved.toml")
        normaliser = saved.get("normalise", code == "te" and isinstance(stemmer, RuleStemmer)) or ""
        if normaliser is True:
            normaliser = early_normaliser(code)
        early = [unsaved[name].split() for name in ("abbreviations", "short_verbs")]
        short = Abbreviations(*map(frozenset, saved.get("abbreviations", early)))
        digits = saved.get("digits", stemmer is not None)
        stop_words, respells = frozenset(saved["stop_words"]), saved.get("respell", False)
        opened = cls(code, stop_words, stemmer, digits, normaliser, short, respells)
        opened.stems(["a"])  # an unknown stemmer or normaliser fails now, not on first use
        return opened


@cache
def default_stop_words(code: str) -> frozenset[str]:
    path = language(code).file("stop.txt")
    words = folded_words(re.sub("#.*", "", path.read_text("utf-8-sig")) if path else "")
    return frozenset(words + respell_all(words, early_normaliser(code)))


@cache
def early_normaliser(code: str) -> str:
    """The one for saved models that record none, as the first files and neural folders don't."""
    return read_table(FOLDER / "unsaved.toml")["normalisers"].get(code, "")


@cache
def default_stemmer(code: str, name: str = "") -> Callable[[str], str] | None:
    """The stemmer that a language's folder names, or the one of this `name`."""
    name = name or language(code).stemmer
    if name == "rules":
        return rule_stemmer(stemming_rules(code))
    return SnowballStemmer(name) if name else None


def _plain_digits(word: str) -> str:
    """A lone zero after a Telugu or Kannada letter was typed for the look-alike anusvara."""
    if not _ODD_DIGIT.search(word):
        return word
    word = _TYPED_ZERO.sub(lambda found: "ం" if found[1] else "ಂ", word)
    return _DIGIT.sub(lambda digit: str(int(digit[0])), word)


def _fingerprint(data: object) -> str:
    return f"{zlib.crc32(json.dumps(data, sort_keys=True).encode()):08x}"


def _name_of(code: object) -> str:
    return getattr(code, "__name__", type(code).__name__)
