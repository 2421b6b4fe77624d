"""Folded words to terms: the units that scorers count."""

import json
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import compress, count
from typing import Any, Self

import Stemmer
from indicnlp.normalize import indic_normalize

from headsel.errors import HeadselError
from headsel.text.stemmer import RuleStemmer, telugu_rules
from headsel.text.words import folded_words

_DIGIT = re.compile(r"\d")
_ODD_DIGIT = re.compile(r"\d(?:(?<![0-9])|(?<=[ఀ-ౣಀ-ೣ]0))")
_TYPED_ZERO = re.compile(r"(?:(?<=[అ-ౌ])([౦0])|(?<=[ಅ-ೌ])[೦0])(?![\d.,])")
# Each gives one spelling to letters that its script can write in several ways. For Tamil, NFC does.
NORMALISERS = {
    "te": indic_normalize.TeluguNormalizer(),
    "ml": indic_normalize.MalayalamNormalizer(do_canonicalize_chillus=True),
    "bn": indic_normalize.BengaliNormalizer(),
    "hi": indic_normalize.DevanagariNormalizer(remove_nuktas=True),
}


class SnowballStemmer:
    """The Snowball stemmer for English, as a callable that can be pickled."""

    def __call__(self, word: str) -> str:
        return self.stem_all([word])[0]

    def stem_all(self, words: list[str]) -> list[str]:
        return Stemmer.Stemmer("english", 0).stemWords(words)


@dataclass(frozen=True)
class Preprocessing:
    """A stop list and a stemmer, settled for one language. A saved model carries them whole."""

    language: str
    stop_words: frozenset[str] = frozenset()
    stemmer: Callable[[str], str] | None = None
    digits: bool = False  # whether every script's digits count as the same
    normalise: bool = False  # whether the language's normaliser runs before the stemmer

    @property
    def changes_words(self) -> bool:
        return bool(self.stop_words) or self.stemmer is not None

    def stems(self, words: list[str]) -> list[str]:
        """The stem of each folded word, stop word or not."""
        if self.digits:
            words = list(map(_plain_digits, words)) if _ODD_DIGIT.search("".join(words)) else words
        if self.normalise:
            words = _normalised(words, self.language)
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
        terms: list[str | None] = list(self.stems(words))
        for place in compress(count(), map(self.stop_words.__contains__, words)):
            terms[place] = None
        return terms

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
            stemmer = {"kind": "snowball", "version": Stemmer.version()}
        elif self.stemmer is not None:
            raise HeadselError(
                f"cannot save a model with your own stemmer ({_name_of(self.stemmer)}): "
                "a model file holds no code"
            )
        stop_words = sorted(self.stop_words)
        return vars(self) | {"stop_words": stop_words, "stemmer": stemmer}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        stemmer: Callable[[str], str] | None = None
        if found := saved["stemmer"]:
            stemmer = RuleStemmer(found["rules"]) if found["kind"] == "rules" else SnowballStemmer()
        language, digits = saved["language"], saved.get("digits", stemmer is not None)
        normalise = saved.get("normalise", language == "te" and isinstance(stemmer, RuleStemmer))
        return cls(language, frozenset(saved["stop_words"]), stemmer, digits, normalise)


@cache
def default_stop_words(language: str) -> frozenset[str]:
    path = files("headsel.text") / "data" / f"stop-{language}.txt"
    lines = path.read_text("utf-8").splitlines() if path.is_file() else []
    words = folded_words(" ".join(line.partition("#")[0] for line in lines))
    return frozenset(words + _normalised(words, language))


@cache
def default_stemmer(language: str) -> Callable[[str], str] | None:
    if language == "te":
        return RuleStemmer(telugu_rules())
    # Snowball has Tamil and Hindi too, but they lower exact F1: see docs/stemmer.md.
    return SnowballStemmer() if language == "en" else None


def _normalised(words: list[str], language: str) -> list[str]:
    """On words only: given running text, a normaliser turns colons into visargas."""
    if language not in NORMALISERS or not words:
        return words
    return NORMALISERS[language].normalize(" ".join(words)).split(" ")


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
