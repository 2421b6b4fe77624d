"""The parts of a headline, each beside the sentences that it most likely came from."""

import heapq
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self

from headsel.checking.findings import Finding, finding
from headsel.checking.passage import Passage
from headsel.text.punctuation import Mark, marks_in

_TAG = re.compile(r"[ -9;-~]+:(?=.*[^\0-\u036f\u2000-\u20ff])", re.DOTALL)
_MOST_SOURCES, _MOST_PLACES = 8, 2000
_NEARLY = 0.7  # a sentence with this share of the best one's words may be the source too


class Source(NamedTuple):
    """A sentence of the article. `shared` maps a headline's places to their places in it."""

    places: range
    shared: dict[int, list[int]]

    @property
    def matched(self) -> list[int]:
        return sorted({place for places in self.shared.values() for place in places})


class Statement:
    """The part of a headline at these places.

    Attributes:
        related: the sentences that share most words with it, best first.
        sources: those of them that are nearly as good as the best.
        cover: the share of its content words that the best one has.
        close: whether it is the headline's main part, and plainly retells that sentence.
            Otherwise a cue there mostly belongs to something else, and is only a hint.
    """

    def __init__(self, headline: Passage, places: range, article: Passage) -> None:
        self.headline, self.places, self.article = headline, places, article
        self.asks = bool(marks_in(headline.gaps[places.stop]) & Mark.QUESTION)
        words = [p for p in places if headline.terms[p].content or headline.words[p][0].isdigit()]
        shared: dict[int, dict[int, list[int]]] = defaultdict(dict)
        for word in words:
            for place in article.find(headline.terms[word])[:_MOST_PLACES]:
                shared[article.sentence[place]].setdefault(word, []).append(place)
        best = heapq.nlargest(_MOST_SOURCES, sorted(shared), key=lambda number: len(shared[number]))
        self.related = [Source(article.sentences[number], shared[number]) for number in best]
        most = len(shared[best[0]]) if best else 0
        # When one sentence has every word, a sentence with fewer is about something else.
        least = most if most == len(words) else _NEARLY * most
        self.sources = [source for source in self.related if len(source.shared) >= least]
        self.cover = most / max(len(words), 2)
        self.close = (
            self.cover >= 0.75
            and 5 * len(places) > 3 * len(headline.words)
            and (4 * most >= len(self.sources[0].places) or (self.cover == 1 and most >= 4))
        )

    def has(self, *classes: str) -> bool:
        return bool(self.headline.having(self.places, *classes))

    def in_every_source(self, cues_of: Callable[[Self, Source], Iterable[int]]) -> int | None:
        """The cue's place in the best source, provided that no source is free of one."""
        found = [next(iter(cues_of(self, source)), None) for source in self.sources]
        return found[0] if found and None not in found else None

    def governed(
        self, source: Source, cues_at: Callable[[Passage, int, int], list[int]]
    ) -> Iterator[tuple[int, int]]:
        """Each of its words with the cue that governs it wherever this sentence has it.

        `cues_at` looks within some reach of a place. Auxiliaries follow only the last word.
        """
        for ours, places in source.shared.items():
            last = ours == max(source.shared) or places[-1] == source.matched[-1]
            reach = 2 * last if self.headline.terms[ours].language.head_final else 3
            if all(cues := [cues_at(self.article, place, reach) for place in places]):
                yield ours, cues[0][0]


def pointing(
    key: str, article: Passage, place: int, word: str = "", theirs: str = "", *, sure: bool = True
) -> Finding:
    """A finding at a word of the article; about that word, unless the headline's is given."""
    theirs, span = theirs or article.words[place], article.span(article.sentence_of(place))
    sentence = article.excerpt(place)
    return finding(key, [word or theirs], [span], hint=not sure, theirs=theirs, sentence=sentence)


def without_tag(headline: str) -> str:
    """A headline without the Latin topic tag that may open it when the rest is not Latin."""
    tag = _TAG.match(headline)
    return headline[tag.end() :] if tag else headline
