"""Ranks an article's candidates by how much of its headline they can be expected to hold.

Nothing here is learned: with a ranker's chances, models of up to 80 features chose no better.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise, product
from math import prod
from typing import NamedTuple

from headsel.generation.drafts.candidates import Candidate, find_candidates
from headsel.generation.drafts.items import LONGEST, any_is
from headsel.generation.drafts.statements import Statement

_SPARE_WORDS = 5  # how much longer than the usual headline a shortening may be
_SHORT, _LATE = 6, 8  # words; sentences
_PAIRED = 4  # statements
# Under a limit, the share of the best score that its own shortening needs, and any other draft.
_LEAST_KEPT, _STILL_NEWS = 0.7, 0.85


class Scored(NamedTuple):
    score: float
    candidate: Candidate


def rank(statements: Sequence[Statement], length: int) -> list[Scored]:
    """Best first, for headlines of this usual length. Vague ones come only for want of others."""
    each = [[*find_candidates(own, length + _SPARE_WORDS)] for own in statements]
    found = [c for own in each for c in own if 1 < len(c.words) <= LONGEST]
    found = [c for c in found if not c.is_vague] + _pairs(each[:_PAIRED], length) or found
    return sorted((Scored(score(c, length), c) for c in found), key=lambda it: -it.score)


def score(candidate: Candidate, length: int) -> float:
    """The F1 to expect against the desk's headline, weighed by each sign of news or its lack.

    Background and fragments have a headline's words too, so overlap alone overrates them.
    """
    statement, chances = candidate.statement, candidate.chances
    shares = (
        0.7**statement.is_verbless,
        0.75 ** any_is(statement.items, "scene"),
        0.8 ** any_is(candidate.items[-2:], "teaser"),
        0.9 ** (not candidate.stands_alone),
        0.9 ** any_is(candidate.items, "anaphor"),
        0.9 ** (statement.place >= _LATE),
        0.93 ** max(0, min(_SHORT, length) - len(chances)),
        0.97 ** max(0, len(chances) - length - _SPARE_WORDS),
        1.1 ** bool(statement.speaker),
        1.3 ** any_is(statement.sentence.items, "latest"),
    )
    return prod(shares) * 2 * sum(dict(chances).values()) / (len(chances) + length)


def within(ranked: list[Scored], limit: int, count: Callable[[str], int]) -> list[Scored]:
    """Those that fit and still tell the news. Any story has some short sentence that doesn't."""
    fitting = [each for each in ranked if count(each.candidate.text()) <= limit]
    if fitting[:1] == ranked[:1]:
        return fitting
    top, best = ranked[0]
    timeless = (pair for item in best.words if not item.is_a("time") for pair in item.chances)
    key = max(timeless, key=lambda pair: pair[1], default=(-1, 0))[0]
    return [
        Scored(value, c)
        for value, c in fitting
        if value >= top * (_LEAST_KEPT if c.statement is best.statement else _STILL_NEWS)
        and key in c.stems
        and c.stands_alone
        and not (c.statement.is_verbless or any_is(c.items[-2:], "teaser"))
    ]


def _pairs(each: Sequence[Sequence[Candidate]], length: int) -> list[Candidate]:
    """Two opening statements in a row as one headline: "Blast in mine.. 51 dead"."""
    plain = [[c for c in own if _can_pair(c) and len(c.words) <= length + 2] for own in each]
    return [
        second._replace(kicker=first.items)
        for firsts, seconds in pairwise(plain)
        for first, second in product(firsts, seconds)
        if second.statement.place - first.statement.place <= 1
        and len(first.items) + len(second.items) <= length + _SPARE_WORDS
        and not first.items[-1].is_a("finite")
        and not {item.text for item in first.items} & {item.text for item in second.items}
    ]


def _can_pair(candidate: Candidate) -> bool:
    statement = candidate.statement
    told = statement.items[-1].is_a("finite") and not statement.speaker
    return bool(candidate.language.after_kicker) and told and candidate.stands_alone
