"""From raw text to words, stems and sentences."""

from typing import TYPE_CHECKING

from headsel.common.lazy import lazy_names
from headsel.text.markup import has_markup, to_plain_text

if TYPE_CHECKING:
    from headsel.text.analyzer import Analyzer, Token
    from headsel.text.sentences import split_sentences

__all__ = ["Analyzer", "Token", "has_markup", "split_sentences", "to_plain_text"]

# Imported on first use, so that reading a file waits for no numerical library.
__getattr__ = lazy_names(
    __name__, {"Analyzer": ".analyzer", "Token": ".analyzer", "split_sentences": ".sentences"}
)
