"""A text's language, by its script and, where languages share that, by its words."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from headsel.languages import language_of
from headsel.text.words import WORD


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


def detect_language(texts: Iterable[str]) -> str:
    """The code for the openings of the first thousand texts."""
    return language_of_words(Counter(WORD.findall(" ".join(t[:1000] for t in islice(texts, 1000)))))


def language_of_words(counts: Counter[str]) -> str:
    """The code for a corpus that uses these words so often. Its commonest tell most."""
    commonest = " ".join(word for word, _ in counts.most_common(300))
    return language_of(main_script(counts.items()), commonest)
