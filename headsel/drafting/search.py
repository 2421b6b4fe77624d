"""Beam search for the sequences of phrases that make the best drafts."""

from collections import Counter
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from headsel.drafting import weights
from headsel.drafting.layout import Layout
from headsel.drafting.phrases import Phrase

_MOST_PHRASES = 3
_BEAM = 24
_SHORTLIST = 100
_SAME_EDGE = 3  # shortlisted phrases that may start, or end, at one token
_MOST_SHARED = 0.5  # of the stems that two drafts have between them
_BY_SCORE = attrgetter("score")


class Draft(NamedTuple):
    score: float
    phrases: tuple[Phrase, ...] = ()
    length: int = 0
    stems: int = 0
    owes: frozenset[int] = frozenset()  # negations that its next phrase must hold


def best_drafts(phrases: list[Phrase], layout: Layout, length: list[float], n: int) -> list[Draft]:
    """Up to `n` drafts, best first, each unlike those before it.

    `length` is the log probability of each number of words that a draft may have.
    """
    phrases = sorted(phrases, key=_BY_SCORE, reverse=True)
    shortlist = _shortlist(phrase for phrase in phrases if phrase.chosen)
    # A phrase that needs an earlier negation can only follow one that has it, chosen or not.
    needed = sorted({token for phrase in shortlist for token in phrase.needs})
    for token in needed:
        holders = (phrase for phrase in phrases if phrase.start <= token < phrase.end)
        shortlist += [phrase for phrase in _shortlist(holders)[:4] if phrase not in shortlist]

    beam, finished = [Draft(0.0)], []
    for _ in range(_MOST_PHRASES):
        grown = [new for draft in beam for new in _grow(draft, shortlist, layout, len(length) - 1)]
        finished += [_finish(draft, length) for draft in grown if not draft.owes]
        beam = _prune(grown, len(length) - 1)
    return _distinct(sorted(finished, key=_BY_SCORE, reverse=True), n)


def _shortlist(phrases: Iterable[Phrase]) -> list[Phrase]:
    """The first phrases, without letting variants of one crowd out the others."""
    starts: Counter[int] = Counter()
    ends: Counter[int] = Counter()
    kept: list[Phrase] = []
    for phrase in phrases:
        if starts[phrase.start] < _SAME_EDGE and ends[phrase.end] < _SAME_EDGE:
            starts[phrase.start] += 1
            ends[phrase.end] += 1
            kept.append(phrase)
            if len(kept) == _SHORTLIST:
                break
    return kept


def _grow(draft: Draft, phrases: list[Phrase], layout: Layout, longest: int) -> Iterator[Draft]:
    """The draft with each phrase that may come next."""
    for phrase in phrases:
        length = draft.length + phrase.end - phrase.start
        if phrase.stems & draft.stems or length > longest:
            continue
        if draft.owes and not all(phrase.start <= token < phrase.end for token in draft.owes):
            continue
        score, owes = draft.score + phrase.score, phrase.needs
        if not draft.phrases:
            score += phrase.as_first
        else:
            last = draft.phrases[-1]
            if last.end == phrase.start and not layout.breaks[last.end - 1]:
                continue  # the two are one phrase, which is a candidate itself
            if phrase.start < last.start:
                score -= weights.BACKWARDS
            elif phrase.start <= layout.sentence_end[last.start]:
                score += weights.SAME_SENTENCE
            if owes and last.start < phrase.start:
                owes = owes.difference(range(last.start, last.end))
        if not owes or min(owes) >= phrase.end:
            yield Draft(score, (*draft.phrases, phrase), length, draft.stems | phrase.stems, owes)


def _prune(drafts: list[Draft], longest: int) -> list[Draft]:
    """The best drafts that can still grow, and only a few of each length, as the length model
    has not had its say yet."""
    lengths: Counter[tuple[int, bool]] = Counter()
    beam = []
    for draft in sorted(drafts, key=_BY_SCORE, reverse=True):
        kind = draft.length, bool(draft.owes)
        lengths[kind] += 1
        if draft.length < longest and lengths[kind] <= _BEAM // 4:
            beam.append(draft)
            if len(beam) == _BEAM:
                break
    return beam


def _finish(draft: Draft, length: list[float]) -> Draft:
    score = draft.score + draft.phrases[-1].as_last + weights.LENGTH * length[draft.length]
    return Draft(score, *draft[1:])


def _distinct(drafts: list[Draft], n: int) -> list[Draft]:
    kept: list[Draft] = []
    for draft in drafts:
        if not any(_alike(draft.stems, other.stems) for other in kept):
            kept.append(draft)
            if len(kept) == n:
                break
    return kept


def _alike(one: int, other: int) -> bool:
    """Whether one set of stems holds the other, or they share most of what they have."""
    shared = one & other
    return shared in (one, other) or shared.bit_count() > _MOST_SHARED * (one | other).bit_count()
