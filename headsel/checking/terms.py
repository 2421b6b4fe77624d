"""What the checks know of one word, and when two words are forms of one."""

from collections.abc import Callable
from functools import cache, partial
from operator import eq
from typing import NamedTuple

from headsel.common.caches import word_cache
from headsel.languages import Language
from headsel.text.language import script_of
from headsel.text.lists import cues, word_classes
from headsel.text.preprocessing import default_stemmer, default_stop_words
from headsel.text.sounds import sound_keys
from headsel.text.spelling import respell, respell_all
from headsel.text.words import fold, folded_words

NEGATIONS = frozenset({"negation", "local_negation"})
_LONGEST_WORD = 60  # of which the rest is ignored


class Term(NamedTuple):
    word: str  # folded and respelled
    stem: str
    language: Language  # by its own script
    content: bool  # neither a stop word nor a figure

    @property
    def cues(self) -> frozenset[str]:
        return cues(self.word, self.language)

    def classes(self, table: str) -> frozenset[str]:
        """Those of this table of the word lists that it is in."""
        return word_classes(table, self.language)(self.word)

    @property
    def sounds(self) -> frozenset[str]:
        return sound_keys(self.word) | sound_keys(self.stem)


@cache
def terms_in(text_language: Language) -> Callable[[str], Term]:
    """Reads a spelling as a word of a text in this language."""
    return word_cache(2**17)(partial(_term, text_language))


def _term(text_language: Language, spelling: str) -> Term:
    word = fold(spelling)[:_LONGEST_WORD]
    own = text_language.for_script(script_of(word))
    word = respell(word, own.normaliser)
    content = len(word) > 1 and word[0].isalpha() and word not in _stop_words(own)
    stemmer = default_stemmer(own.code, own.check_stemmer) or str
    return Term(word, stemmer(_regular(own).get(word, word)) or word, own, content)


@cache
def _regular(own: Language) -> dict[str, str]:
    """The plain form of each irregular one."""
    path = own.file("forms.txt")
    lines = path.read_text("utf-8-sig").splitlines() if path else []
    rows = (respell_all(folded_words(line.partition("#")[0]), own.normaliser) for line in lines)
    return {form: row[0] for row in rows for form in row}


@cache
def _stop_words(own: Language) -> frozenset[str]:
    return frozenset(respell(word, own.normaliser) for word in default_stop_words(own.code))


def shared_start(a: str, b: str) -> int:
    """How many characters two texts start with alike."""
    return [*map(eq, a, b), False].index(False)


def akin(a: Term, b: Term) -> bool:
    """Whether two words have one stem or, in a suffixing language, differ only in their endings."""
    if a.stem == b.stem:
        return True
    needed = max(4, min(len(a.stem), len(b.stem)) - 1, min(len(a.word), len(b.word)) // 2)
    return a.language.suffixing and a.word[:needed] == b.word[:needed]
