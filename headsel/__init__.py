"""Pick the words that belong in a news article's headline."""

from typing import TYPE_CHECKING

from headsel.common.lazy import lazy_names

if TYPE_CHECKING:
    from headsel.answers import Answer
    from headsel.checking import Finding, Rules
    from headsel.common.notices import Notice
    from headsel.corpora import Corpus, load_corpus
    from headsel.errors import HeadselError
    from headsel.experiment import compare
    from headsel.generation.drafts import Draft
    from headsel.scorers.phrases.offering import Phrase
    from headsel.scorers.picking import Word
    from headsel.selector import HeadlineSelector
    from headsel.text import Analyzer

__version__ = "0.2.0"
__all__ = [
    "Analyzer",
    "Answer",
    "Corpus",
    "Draft",
    "Finding",
    "HeadlineSelector",
    "HeadselError",
    "Notice",
    "Phrase",
    "Rules",
    "Word",
    "compare",
    "load_corpus",
]

# Imported on first use, so that `headsel --help` waits for no numerical library.
__getattr__ = lazy_names(
    __name__,
    {
        "Analyzer": ".text",
        "Answer": ".answers",
        "Corpus": ".corpora",
        "Draft": ".generation.drafts",
        "Finding": ".checking",
        "HeadlineSelector": ".selector",
        "HeadselError": ".errors",
        "Notice": ".common.notices",
        "Phrase": ".scorers.phrases.offering",
        "Rules": ".checking",
        "Word": ".scorers.picking",
        "compare": ".experiment",
        "load_corpus": ".corpora",
    },
)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
