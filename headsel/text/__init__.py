"""From raw text to words, stems and sentences."""

from headsel.text.analyzer import Analyzer, Token
from headsel.text.sentences import split_sentences

__all__ = ["Analyzer", "Token", "split_sentences"]
