"""Figures that the article doesn't have, or has only for something else."""

from bisect import bisect_left
from collections.abc import Iterator
from math import isclose

from headsel.checking.findings import Finding, finding
from headsel.checking.passage import Passage
from headsel.checking.statements import pointing
from headsel.checking.terms import Term, akin
from headsel.text.amounts import Amount, find_amounts
from headsel.text.lists import listed

_MOST_COMPARED = 200  # amounts whose surroundings are read
_REACH = 4  # words
_MOST_FIGURES = 20  # of a headline, as each is held against every figure of the article


def check_numbers(headline: Passage, article: Passage) -> Iterator[Finding]:
    for amount in headline.amounts[:_MOST_FIGURES]:
        if amount.spelled and amount.value <= 1:  # mostly "a", "someone" or a figure of speech
            continue
        places, written = _places(headline, amount), headline.text[amount.start : amount.end]
        if written == "1st" or _in_name(headline, places[0], article):
            continue
        rough = bool(headline.having(headline.near(places[0], 2, len(places) + 1), "roughly"))
        rough |= headline.text.startswith("+", amount.end)
        same = [
            [other for other in article.amounts if _supports(other, value, amount, rough)]
            for value in amount.values
        ]
        counted = _beside(headline, amount, 1)[:1]
        if not all(same):
            yield _changed(written, amount, headline, article)
        elif counted and not any(
            akin(counted[0], word)
            for other in same[-1][:_MOST_COMPARED]
            for word in _beside(article, other, 1) + _beside(article, other, -1)
        ):
            for other in article.amounts[:_MOST_COMPARED]:
                after = _beside(article, other, 1)[:2] if _comparable(amount, other) else []
                if other not in same[-1] and any(akin(counted[0], word) for word in after):
                    yield _at("number.elsewhere", article, other, written)
                    break


def _in_name(headline: Passage, place: int, article: Passage) -> bool:
    """Whether this is the 19 of "COVID-19", a name to which the article gives no number."""
    if not place or headline.gaps[place] != "-" or not headline.terms[place - 1].content:
        return False
    after = [p + 1 for p in article.find(headline.terms[place - 1]) if p + 1 < len(article.words)]
    return not any(article.words[p][0].isdigit() for p in after)


def _supports(theirs: Amount, value: float, ours: Amount, rough: bool) -> bool:
    """Whether the article's amount is the headline's value, or honestly rounds to it."""
    if ours.unit != theirs.unit and (ours.unit and theirs.unit):
        return False
    if ours.unit == "percent" and not theirs.unit:
        return False
    for exact in theirs.values:
        if value * exact < 0 and ours.unit != "percent":
            continue
        error, size = abs(abs(value) - abs(exact)), abs(value)
        if isclose(size, abs(exact)):
            return True
        is_year = not ours.unit and ours.step == 1 and 1900 <= value <= 2100
        if error > 0.2 * size or (is_year and not rough):
            continue
        step = ours.step
        while (rough or size >= 100) and size % (step * 10) == 0:
            step *= 10
        share = 0.2 if rough else 0.1 if step == ours.step else 0.05
        nearest = error <= step / 2 and error <= share * size
        cut = error < step and (rough or (size < abs(exact) and error <= share * size / 2))
        if theirs.step < step and (nearest or cut):
            return True
    return False


def _changed(written: str, amount: Amount, headline: Passage, article: Passage) -> Finding:
    """Point at the article's figure that has most of the same words beside it."""
    ours = {word.stem for side in (1, -1) for word in _beside(headline, amount, side)}

    def likeness(other: Amount) -> int:
        beside = {word.stem for side in (1, -1) for word in _beside(article, other, side)}
        return _comparable(amount, other) * (len(ours & beside) + bool(amount.unit))

    rival = max(article.amounts[:_MOST_COMPARED], key=likeness, default=None)
    if rival and likeness(rival):
        return _at("number.changed", article, rival, written)
    return finding("number.absent", [written])


def _comparable(ours: Amount, theirs: Amount) -> bool:
    return ours.unit == theirs.unit and not (theirs.spelled and theirs.value <= 1)


def _at(key: str, article: Passage, theirs: Amount, written: str) -> Finding:
    place = _places(article, theirs)[0]
    return pointing(key, article, place, written, article.text[theirs.start : theirs.end])


def _places(passage: Passage, amount: Amount) -> range:
    return range(bisect_left(passage.starts, amount.start), bisect_left(passage.starts, amount.end))


def _beside(passage: Passage, amount: Amount, side: int) -> list[Term]:
    """The content words after an amount, or before it, up to a pause or another amount."""
    places = _places(passage, amount)
    after, before = passage.near(places[-1], 0, _REACH), passage.near(places[0], _REACH, 0)[::-1]
    words: list[Term] = []
    for place in (after if side > 0 else before)[1:]:
        if find_amounts(passage.words[place]):
            return words if side > 0 else []  # words between two amounts go with the first
        if side < 0 and passage.terms[place].word in listed("coordinators"):
            break
        if passage.terms[place].content:
            words.append(passage.terms[place])
    return words
