"""A text's language, as far as its script tells."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import islice

import regex

from headsel.errors import HeadselError
from headsel.text.words import WORD

UNDETERMINED = "und"
_LANGUAGE_OF_SCRIPT = {
    "TELUGU": "te",
    "LATIN": "en",
    "TAMIL": "ta",
    "KANNADA": "kn",
    "MALAYALAM": "ml",
    "DEVANAGARI": "hi",
    "BENGALI": "bn",
    "GUJARATI": "gu",
    "GURMUKHI": "pa",
    "ORIYA": "or",
    "SINHALA": "si",
}
_NAMES = {
    "te": "telugu tel",
    "ta": "tamil tam",
    "ml": "malayalam mal",
    "bn": "bengali bangla ben",
    "hi": "hindi hin",
    "en": "english eng",
}
_ALIASES = {name: code for code, names in _NAMES.items() for name in names.split()}


def script_of(word: str) -> str:
    """The script of a word's first letter, such as TELUGU; empty for a number."""
    letter = next(filter(str.isalpha, word), None)
    return unicodedata.name(letter, "").partition(" ")[0] if letter else ""


def main_script(word_counts: Iterable[tuple[str, int]]) -> str:
    """The script that most of these words are in; empty if none has a letter."""
    scripts: Counter[str] = Counter()
    for word, count in word_counts:
        scripts[script_of(word)] += count
    del scripts[""]
    return max(scripts, key=scripts.__getitem__, default="")


def detect_script(texts: Iterable[str]) -> str:
    """The main script of the openings of the first thousand texts."""
    openings = " ".join(text[:1000] for text in islice(texts, 1000))
    return main_script(Counter(WORD.findall(openings)).items())


def language_of(script: str) -> str:
    return _LANGUAGE_OF_SCRIPT.get(script, UNDETERMINED)


def detect_language(texts: Iterable[str]) -> str:
    return language_of(detect_script(texts))


def language_code(name: str) -> str:
    """The code for what a user typed: `TE`, `te-IN` and `Telugu` are all `te`."""
    code = regex.split("[-_]", str(name).strip().lower())[0]
    code = _ALIASES.get(code, code)
    if not regex.fullmatch("[a-z]{2,3}", code):
        raise HeadselError(f"{name!r} is not a language code; give one such as te, ta or en")
    return code
