"""The parts of a headline, each beside the sentences that it most likely came from."""

import heapq
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from headsel.checking.findings import Finding, finding
from headsel.checking.passage import Passage
from headsel.checking.terms import Term
from headsel.text.lists import word_classes
from headsel.text.punctuation import Mark, marks_in

_TAG = re.compile(r"[ -9;-~]+:(?=.*[^\0-\u036f\u2000-\u20ff])", re.DOTALL)
_MOST_SOURCES, _MOST_PLACES = 8, 2000
_CLOSE = 0.7  # a sentence with this share of the best one's words may be the source too


class Source(NamedTuple):
    """A sentence of the article. `shared` maps a headline's places to their places in it."""

    places: range
    shared: dict[int, list[int]]

    @property
    def matched(self) -> list[int]:
        return sorted({place for places in self.shared.values() for place in places})


@dataclass(frozen=True)
class Statement:
    """A part of a headline.

    Attributes:
        places: its words in the headline.
        related: the sentences that share most words with it, best first.
        sources: those of them that are nearly as good as the best.
        cover: the share of its content words that the best one has.
        tag: the words of the headline's topic tag, which may name its speaker.
    """

    article: Passage
    headline: Passage
    places: range
    related: list[Source]
    sources: list[Source]
    cover: float
    tag: Sequence[Term] = ()

    @property
    def close(self) -> bool:
        """Whether it is the headline's main part, and plainly retells one sentence.

        Otherwise a cue in that sentence mostly belongs to something else, and is only a hint.
        """
        if self.cover < 0.6 or 5 * len(self.places) <= 3 * len(self.headline.words):
            return False
        shared, length = len(self.sources[0].shared), len(self.sources[0].places)
        return 4 * shared >= length or (self.cover == 1 and shared >= 4)

    @property
    def asks(self) -> bool:
        return bool(marks_in(self.headline.gaps[self.places.stop]) & Mark.QUESTION)

    def has(self, *classes: str) -> bool:
        return bool(self.headline.having(self.places, *classes))

    def in_every_source(self, cue_of: Callable[[Source], Iterable[int]]) -> int | None:
        """The cue's place in the best source, provided that no source is free of one."""
        found = []
        for source in self.sources:
            if (place := next(iter(cue_of(source)), None)) is None:
                return None
            found.append(place)
        return found[0] if found else None


def pointing(
    key: str, article: Passage, place: int, word: str = "", theirs: str = "", *, sure: bool = True
) -> Finding:
    """A finding at a word of the article; about that word, unless the headline's is given."""
    theirs, span = theirs or article.words[place], article.span(article.sentence_of(place))
    sentence = article.excerpt(place)
    return finding(key, [word or theirs], [span], hint=not sure, theirs=theirs, sentence=sentence)


def rungs(word: Term) -> frozenset[str]:
    """Where a word stands on the ladders of events, such as "harm1" for injured."""
    return word_classes("gravity", word.language)(word.word)


def without_tag(headline: str) -> str:
    """A headline without the Latin topic tag that may open it when the rest is not Latin."""
    tag = _TAG.match(headline)
    return headline[tag.end() :] if tag else headline


def statements(headline: Passage, article: Passage, tag: Sequence[Term] = ()) -> list[Statement]:
    return [_statement(headline, article, places, tag) for places in headline.parts]


def _statement(
    headline: Passage, article: Passage, places: range, tag: Sequence[Term]
) -> Statement:
    terms = headline.terms
    words = [p for p in places if terms[p].content or terms[p].word[:1].isdigit()]
    shared: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for word in words:
        for place in article.find(terms[word])[:_MOST_PLACES]:
            shared[article.sentence[place]].setdefault(word, []).append(place)
    best = heapq.nlargest(_MOST_SOURCES, sorted(shared), key=lambda number: len(shared[number]))
    related = [Source(article.sentences[number], shared[number]) for number in best]
    most = len(related[0].shared) if related else 0
    # When one sentence has every word, a sentence with fewer is about something else.
    least = most if most == len(words) else _CLOSE * most
    sources = [source for source in related if len(source.shared) >= least]
    return Statement(article, headline, places, related, sources, most / max(len(words), 2), tag)
