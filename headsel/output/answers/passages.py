"""The sentences of an article that some spans point at, for quoting."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeAlias

import regex

from headsel.checking import Finding
from headsel.text import split_sentences

Passage: TypeAlias = list[tuple[str, bool]]  # a sentence in stretches, and whether each is lit
_CONTEXT = 200  # characters kept on either side, as a text with no full stop is one sentence
_LETTER = r"[\p{L}\p{M}\p{N}]"  # `\w` would also take the joiner that ends many Telugu words
_MOST = 2  # sentences quoted for a finding


def unquoted(finding: Finding) -> str:
    """Its message, less the article's sentence if it ends by quoting one."""
    sentence = getattr(finding.message, "details", {}).get("sentence")
    return finding.message.removesuffix(f" “{sentence}”")


class Passages:
    """Quotes from one article.

    >>> Passages("Rain fell. Roads shut.").around([(11, 16)])
    [[('', False), ('Roads', True), (' shut.', False)]]
    """

    def __init__(self, body: str) -> None:
        self._body = body

    def around(self, spans: Iterable[tuple[int, int]]) -> list[Passage]:
        """Each sentence that a span touches, in the article's order."""
        spans = sorted(spans)
        if not spans:
            return []
        found = []
        for start, end in self._sentences:
            if lit := [(max(a, start), min(b, end)) for a, b in spans if a < end and b > start]:
                found.append(self._passage(start, end, lit))
        return found

    def evidence(self, finding: Finding) -> list[Passage]:
        """The first sentences that a finding points at, lit at the words that it names, if any."""
        theirs = getattr(finding.message, "details", {}).get("theirs")
        clues = "|".join(map(regex.escape, [theirs] if theirs else finding.words))
        pattern = regex.compile(f"(?<!{_LETTER})(?:{clues or '(?!)'})(?!{_LETTER})")
        spans = [
            [found.span() for found in pattern.finditer(self._body, *span)] or [span]
            for span in finding.spans
        ]
        return self.around(each for own in spans for each in own)[:_MOST]

    @cached_property
    def _sentences(self) -> list[tuple[int, int]]:
        bounds, end = [], 0
        for sentence in split_sentences(self._body):
            start = self._body.index(sentence, end)
            end = start + len(sentence)
            bounds.append((start, end))
        return bounds

    def _passage(self, start: int, end: int, lit: list[tuple[int, int]]) -> Passage:
        passage: Passage = []
        done = start
        for a, b in lit:
            if b > done:
                passage += [(self._body[done:a], False), (self._body[max(a, done) : b], True)]
                done = b
        before, after = passage[0][0], self._body[done:end]
        if len(before) > _CONTEXT:
            before = "… " + before[-_CONTEXT:].partition(" ")[2]
        if len(after) > _CONTEXT:
            after = after[:_CONTEXT].rpartition(" ")[0] + " …"
        return [(before, False), *passage[1:], (after, False)]
