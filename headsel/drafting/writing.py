"""Phrases as one line of text."""

from itertools import zip_longest

import regex

from headsel.drafting.layout import Layout
from headsel.drafting.phrases import Phrase
from headsel.text.tokens import Tokens

_JOINTS = {"te": ".. ", "en": "; "}
# Signs are not words, so they lie just outside a phrase: ₹500, -4, 12%, 40°, 100+.
_SIGN_BEFORE = regex.compile(r"(?:(?<![\w\p{Pd}])[-−+±<>~])?(?:\p{Sc}\s?)?$")
_SIGN_AFTER = regex.compile(r"\s?[%‰°]|\+|\s?\p{Sc}(?!\s?\d)|")
_QUOTES = "‘’“”«»\"'"
_QUOTE = regex.compile(r"[‘“”«»\"]|(?<!\p{Latin})['’]|['’](?!\p{Latin})")
_UNPRINTED = regex.compile(r"[\s\p{Cc}\p{Bidi_Control}]+")
_NEARBY = 4  # code points


def write(phrases: tuple[Phrase, ...], tokens: Tokens, layout: Layout, language: str) -> str:
    """Mark each join, so that phrases from different places never read as one sentence."""
    joint = _JOINTS.get(language, " - ")
    line = ""
    for phrase, following in zip_longest(phrases, phrases[1:]):
        line += _quote(phrase, tokens)
        last = phrase.end - 1
        goes_on = following and last < following.start <= layout.question_end[last]
        if layout.question_end[last] >= 0 and not goes_on:  # a question must not become a claim
            line += "? "
        elif following:
            line += joint
    return line.rstrip()


def _quote(phrase: Phrase, tokens: Tokens) -> str:
    """A phrase as the article writes it, with its signs and with no unpaired quotation mark."""
    text = tokens.texts[tokens.articles[phrase.start]]
    start, end = int(tokens.starts[phrase.start]), int(tokens.ends[phrase.end - 1])
    if text[start].isdigit():
        start -= len(_SIGN_BEFORE.findall(text, max(0, start - _NEARBY), start)[0])
    if text[end - 1].isdigit():
        end += len(_SIGN_AFTER.findall(text, end, end + _NEARBY)[0])

    written = text[start:end]
    if marks := _QUOTE.findall(written):
        before, after = text[start - 1 : start], text[end : end + 2].lstrip("\u200c")[:1]
        written = before * (before in _QUOTES) + written + after * (after in _QUOTES)
        marks = _QUOTE.findall(written)
        if len(marks) != 2 or marks[0] + marks[1] not in {"‘’", "“”", "«»", '""', "''"}:
            written = _QUOTE.sub(" ", written)
    return _UNPRINTED.sub(" ", written).replace(" ,", ",").strip()
