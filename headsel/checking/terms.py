"""What the checks know of one word, and when two words are forms of one."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import Stemmer

from headsel.common.caches import word_cache
from headsel.text.cues import cues
from headsel.text.language import language_of, script_of
from headsel.text.preprocessing import default_stemmer, default_stop_words
from headsel.text.words import fold

NEGATIONS = frozenset({"negation", "local_negation"})
_SNOWBALL = {"ta": "tamil", "hi": "hindi"}
_LONGEST_WORD = 60  # of which the rest is ignored


class Term(NamedTuple):
    word: str  # folded
    stem: str
    language: str  # by its own script
    content: bool  # neither a stop word nor a figure

    @property
    def cues(self) -> frozenset[str]:
        return cues(self.word)


@word_cache(2**17)
def term(spelling: str) -> Term:
    word = fold(spelling)[:_LONGEST_WORD]
    language = language_of(script_of(word))
    content = len(word) > 1 and word[0].isalpha() and word not in default_stop_words(language)
    return Term(word, _stemmer(language)(word) or word, language, content)


def akin(a: Term, b: Term) -> bool:
    """Whether two words have one stem or, outside English, differ only in their endings."""
    if a.stem == b.stem:
        return True
    needed = max(4, min(len(a.stem), len(b.stem)) - 1, min(len(a.word), len(b.word)) // 2)
    return a.language != "en" and a.word[:needed] == b.word[:needed]


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    if language in _SNOWBALL:
        return lambda word: Stemmer.Stemmer(_SNOWBALL[language], 0).stemWord(word)
    return default_stemmer(language) or str
