"""The names and amounts that hold an article's picked words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from headsel.counting.batch import Batch
from headsel.scorers.base import Picks
from headsel.scorers.phrases.names import Names
from headsel.text.amounts import amounts_among
from headsel.text.numerals import parts_in
from headsel.text.sounds import sounds_alike
from headsel.text.words import fold

_MOST_USES = 40  # of a word that are looked at, which bounds the work on a long text
_REACH = 6  # words of an amount on either side of a picked one
_DIGIT = re.compile(r"\d")
_GLOSS = re.compile(r"\( ?([A-Za-z][A-Za-z .'-]{0,60}?) ?\)")


@dataclass(frozen=True, slots=True)
class Phrase:
    """A name or an amount that holds a picked word.

    Attributes:
        text: as the article writes it.
        score: that of its best picked word.
        spans: each (start, end) with `article[start:end] == text`, in code points.
        spellings: how else the article writes it: in Latin letters, or with another ending.
    """

    text: str
    score: float
    spans: tuple[tuple[int, int], ...] = ()
    spellings: tuple[str, ...] = ()


@dataclass
class _Candidate:
    terms: set[int]
    uses: dict[str, set[tuple[int, int]]] = field(default_factory=dict)
    latin: dict[str, None] = field(default_factory=dict)

    def phrase(self, score: float) -> Phrase:
        """The shortest spelling has no case ending."""
        text, *others = sorted(self.uses, key=len)
        spellings = {fold(other): other for other in (*self.latin, *others)}
        spellings.pop(fold(text), None)
        return Phrase(text, score, tuple(sorted(self.uses[text])), tuple(spellings.values()))


def find_phrases(batch: Batch, picks: Picks) -> list[list[Phrase]]:
    """For each article, best first. Each picked word brings at most one phrase."""
    scored = picks.by_article(list(zip(picks.terms.tolist(), picks.scores.tolist(), strict=True)))
    return [_phrases(Names(batch, article), dict(own)) for article, own in enumerate(scored)]


def _phrases(words: Names, picked: dict[int, float]) -> list[Phrase]:
    candidates = _candidates(words, picked)
    ranks = {term: rank for rank, term in enumerate(picked, 2)}

    def merit(candidate: _Candidate) -> tuple[float, int, int]:
        held = sum(1 / rank for term, rank in ranks.items() if term in candidate.terms)
        return held, len(candidate.latin), sum(map(len, candidate.uses.values()))

    phrases, covered = [], set[int]()
    for term, score in picked.items():
        if term not in covered and (holding := [c for c in candidates if term in c.terms]):
            best = max(holding, key=merit)
            covered |= best.terms
            phrases.append(best.phrase(score))
    return phrases


def _candidates(words: Names, picked: dict[int, float]) -> list[_Candidate]:
    """In order of their first use. Spellings with the same stems are one candidate."""
    found: list[tuple[int, int, int, int, range]] = []  # start, end, words, and a Latin spelling's
    glosses = dict(_glosses(words, picked))
    for (first, last), latin in glosses.items():
        found.append((words.starts[first], words.ends[last], first, last, latin))
    glossing = {place for latin in glosses.values() for place in latin}
    left = dict.fromkeys(picked, _MOST_USES)
    for place in [place for place, term in enumerate(words.terms) if term in picked]:
        left[words.terms[place]] -= 1
        if left[words.terms[place]] < 0 or place in glossing:
            continue
        if _is_of_amount(words.word(place)):
            found += [(*amount, range(0)) for amount in _amounts(words, place)]
            continue
        first, last = words.around(place)
        if first < last and not words.is_tag(first, last):
            found.append((words.starts[first], words.ends[last], first, last, range(0)))

    candidates: dict[tuple[int, ...], _Candidate] = {}
    for start, end, first, last, latin in sorted(found, key=lambda use: use[:2]):
        key = tuple(words.terms[first : last + 1])
        candidate = candidates.setdefault(key, _Candidate(set(key)))
        candidate.uses.setdefault(words.text[start:end], set()).add((start, end))
        if latin:
            candidate.terms.update(words.terms[latin.start : latin.stop])
            candidate.latin[words.text[words.starts[latin[0]] : words.ends[latin[-1]]]] = None
    return list(candidates.values())


def _glosses(words: Names, picked: dict[int, float]) -> Iterator[tuple[tuple[int, int], range]]:
    """The first and last word of each name that brackets spell in Latin, and the Latin words."""
    for match in _GLOSS.finditer(words.text):
        latin = words.within(*match.span(1))
        last = latin.start - 1
        near = words.terms[max(last - len(latin), 0) : latin.stop]
        if not latin or words.gap(last).strip(" ") != "(" or picked.keys().isdisjoint(near):
            continue
        spelling = "".join(map(words.word, latin))
        for first in range(last, max(last - len(latin) - 2, -1), -1):
            if words.word(first).isascii() or (first < last and words.gap(first).strip(". ")):
                break
            if sounds_alike("".join(map(words.word, range(first, last + 1))), spelling):
                yield (first, last), latin
                break


def _is_of_amount(word: str) -> bool:
    return bool(parts_in(None)(word)) or _DIGIT.search(word) is not None


def _amounts(words: Names, place: int) -> Iterator[tuple[int, int, int, int]]:
    """The amount that holds this word, if it is more than the word: its span, and its words."""
    near = range(max(place - _REACH, 0), min(place + _REACH + 1, len(words.terms)))
    spans = [(words.word(i), words.starts[i], words.ends[i]) for i in near]
    for amount in amounts_among(words.text, spans, words.language):
        held = words.within(amount.start, amount.end)
        if place in held and (len(held) > 1 or amount.unit):
            yield amount.start, amount.end, held[0], held[-1]
