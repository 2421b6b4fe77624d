"""A user's choices about language, stop words and stemming."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from headsel import languages
from headsel.common.parameters import Parameters
from headsel.errors import HeadselError
from headsel.languages import language_code
from headsel.text.language import detect_language
from headsel.text.preprocessing import Preprocessing, default_stemmer, default_stop_words
from headsel.text.spelling import respell_all
from headsel.text.tokens import as_texts
from headsel.text.words import find_words, fold_all, folded_words


class Token(NamedTuple):
    """One occurrence of a word: `text[start:end] == word`."""

    word: str
    stem: str
    stop: bool
    start: int
    end: int


class Analyzer(Parameters):
    """Finds a text's words, marks the stop words, and stems.

    Args:
        language: a code such as "te". By default it is taken from the script of the text.
        stop_words: a list to use instead of the language's own; an empty one keeps every word.
        stemmer: a function from a case-folded word to its stem, instead of the language's own.
        preprocess: False keeps every word and stems none.

    >>> [token.stem for token in Analyzer().analyze("Floods ruined the crops") if not token.stop]
    ['flood', 'ruin', 'crop']
    """

    def __init__(
        self,
        language: str | None = None,
        *,
        stop_words: Collection[str] | None = None,
        stemmer: Callable[[str], str] | None = None,
        preprocess: bool = True,
    ) -> None:
        self.language = language
        self.stop_words = stop_words
        self.stemmer = stemmer
        self.preprocess = preprocess

    def analyze(self, text: str) -> list[Token]:
        """Every word of the text, in order."""
        if not isinstance(text, str):
            raise HeadselError(f"analyze takes one text, not a {type(text).__name__}")
        preprocessing = preprocessing_for(self, detect_language(as_texts([text], "text")))
        found = find_words(text)
        words = preprocessing.forms(fold_all([spelling for spelling, _, _ in found]))
        stems = preprocessing.stems(words)
        return [
            Token(spelling, stem, word in preprocessing.stop_words, start, end)
            for (spelling, start, end), word, stem in zip(found, words, stems, strict=True)
        ]


def preprocessing_for(analyzer: Analyzer | None, detected_language: str) -> Preprocessing:
    """Fill in whatever the user left open."""
    analyzer = analyzer or Analyzer()
    language = language_code(analyzer.language or detected_language)
    if not analyzer.preprocess:
        return Preprocessing(language)
    if analyzer.stemmer is not None and not callable(analyzer.stemmer):
        raise HeadselError("stemmer must be a function from a word to its stem")
    stop_words = default_stop_words(language)
    if analyzer.stop_words is not None:
        stop_words = frozenset(folded_words(" ".join(as_texts(analyzer.stop_words, "stop_words"))))
    stemmer = analyzer.stemmer or default_stemmer(language)
    normaliser = languages.language(language).normaliser
    stop_words = stop_words.union(respell_all(list(stop_words), normaliser))
    return Preprocessing(language, stop_words, stemmer, True, normaliser, respells=bool(normaliser))
