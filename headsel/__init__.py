"""Pick the words that belong in a news article's headline."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from headsel.corpora import Corpus, load_corpus
    from headsel.errors import HeadselError
    from headsel.experiment import compare
    from headsel.selection import Word
    from headsel.selector import HeadlineSelector
    from headsel.text import Analyzer

__version__ = "0.1.0"
__all__ = [
    "Analyzer",
    "Corpus",
    "HeadlineSelector",
    "HeadselError",
    "Word",
    "compare",
    "load_corpus",
]

# Imported on first use, so that `headsel --help` waits for no numerical library.
_HOMES = {
    "Analyzer": "text",
    "Corpus": "corpora",
    "HeadlineSelector": "selector",
    "HeadselError": "errors",
    "Word": "selection",
    "compare": "experiment",
    "load_corpus": "corpora",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'headsel' has no attribute {name!r}")
    return getattr(import_module(f"headsel.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
