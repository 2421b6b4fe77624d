"""Figures that the article doesn't have, or has only for something else."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from math import isclose

from headsel.checking.findings import Finding, finding
from headsel.checking.passage import Passage
from headsel.checking.statements import pointing
from headsel.checking.terms import Term
from headsel.text.amounts import CURRENCIES
from headsel.text.lists import listed, word_classes
from headsel.text.numerals import parts_in

_MOST_FIGURES = 5000  # of an article
_MOST_COMPARED = 100  # of its amounts, with each of a headline's
_NEAREST = 20  # of its amounts by size, on either side
_REACH, _FAR = 4, 20  # words
_SERIAL = re.compile(r"(?<=\()\d{1,3}\)\s*$")


def about_figures(term: Term) -> bool:
    """Whether a word is a number, a scale, a unit or a bound, and so is judged here."""
    return bool(parts_in(term.language)(term.word) or _bounds(term))


def _bounds(term: Term) -> frozenset[str]:
    return word_classes("bounds", term.language)(term.word)


class _Figure:
    """An amount among its words."""

    def __init__(self, passage: Passage, index: int) -> None:
        self.passage, self.index, self.amount = passage, index, passage.amounts[index]
        self.places = self._places(index)
        self.written = passage.text[self.amount.start : self.amount.end]
        amount = self.amount
        plain = not (amount.unit or amount.measure or amount.spelled or "," in self.written)
        self.is_year = plain and amount.step == 1 and 1900 <= amount.value <= 2100
        self.is_money = amount.unit in CURRENCIES
        self.is_sum = self.is_money or (amount.scale >= 1000 and not amount.unit + amount.measure)
        first, place = amount.values[0], self.places[0]
        self.in_name = bool(
            place and passage.gaps[place] == "-" and passage.terms[place - 1].content
        )
        season = first > 1900 and amount.value == (first + 1) % 100  # 2020-21
        self.values = amount.values[:1] if season else amount.values

    def stems(self, places: Iterable[int]) -> set[str]:
        return {self.passage.terms[place].stem for place in places}

    def _places(self, index: int) -> range:
        starts, amount = self.passage.starts, self.passage.amounts[index]
        return range(bisect_left(starts, amount.start), bisect_left(starts, amount.end))

    @cached_property
    def bound(self) -> str:
        """Whether the true figure is "over" it, "under" it or "about" it, if the text says."""
        passage, first, last = self.passage, self.places[0], self.places[-1]
        before = [passage.terms[p] for p in passage.near(first, 2, 0)[:-1] if p in self.own]
        after = [passage.terms[p] for p in passage.near(last, 0, 2) if p in self.own]
        found = {name for term in before for name in _bounds(term) - {"over", "under"}}
        found |= {name for term in after for name in _bounds(term) - {"least", "most"}}
        over = bool(found & {"least", "over"}) or passage.text.startswith("+", self.amount.end)
        under = bool(found & {"most", "under"})
        near = passage.near(first, 3, 0)
        if over != under and "about" not in found and not passage.having(near, "negation"):
            return "over" if over else "under"
        return "about" if found else ""

    @cached_property
    def own(self) -> range:
        """The words of its sentence that go with it, and not with the amount on either side."""
        sentence = self.passage.sentence_of(self.places[0])
        start = max(sentence.start, self.places.start - _FAR, self._cut(self.index, sentence) or 0)
        stop = min(sentence.stop, self.places.stop + _FAR)
        return range(start, min(stop, self._cut(self.index + 1, sentence) or stop))

    def _cut(self, index: int, sentence: range) -> int | None:
        """Where the words of this amount begin, if the one before it shares the sentence."""
        passage = self.passage
        if not 0 < index < len(passage.amounts):
            return None
        left, right = self._places(index - 1), self._places(index)
        if left[0] not in sentence or right[0] not in sentence:
            return None
        amounts = passage.amounts[index - 1 : index + 1]
        money = [amount.unit in CURRENCIES or amount.scale > 1000 for amount in amounts]
        if self.is_money and not all(money):
            return None
        for place in range(left.stop, right.start + 1):
            joins = passage.terms[place].word in listed("coordinators")
            if joins or passage.clause[place] != passage.clause[left[-1]]:
                return place
        # A giver comes before a sum, and what is counted comes after its number.
        return max(left.stop, right.start - 3) if all(money) else right.start

    @cached_property
    def counted(self) -> list[int]:
        """The content words just after it."""
        after = self.passage.near(self.places[-1], 0, _REACH)[1:]
        return [p for p in after if p in self.own and self._tells(p)]

    @cached_property
    def numbered(self) -> list[int]:
        """The word just before a bare figure, as in "October 2" or "Apollo 13", if there is one."""
        bare = len(self.places) == 1 and not self.amount.spelled and not self.amount.unit
        before = self.passage.near(self.places[0], 1, 0)[:-1]
        return [place for place in before if bare and self._tells(place)]

    @cached_property
    def owners(self) -> list[int]:
        """The words before it that may name whose it is."""
        passage, found = self.passage, []
        for place in range(self.own.start, self.places.start):
            term = passage.terms[place]
            if term.word in listed("after_doer"):
                break
            roles = word_classes("roles", term.language)(term.word) - {"direct"}
            bare = not term.language.capitals or passage.words[place][0].isupper()
            if self._tells(place) and bare and not roles and not term.cues:
                found.append(place)
        return found

    def _tells(self, place: int) -> bool:
        return self.passage.terms[place].content and not about_figures(self.passage.terms[place])


class _Comparison:
    """One figure of a headline against those of its article.

    Args:
        echoes: for each place of the article, the stem of the headline's word that stands there.
    """

    def __init__(self, ours: _Figure, figures: list[_Figure], echoes: dict[int, str]) -> None:
        self._ours, self._echoes = ours, echoes
        self._rivals = [other for other in figures[:_MOST_COMPARED] if _comparable(ours, other)]

    def unsupported(self) -> Finding | None:
        """The finding for a figure that the article lacks."""
        ours = self._ours
        if ours.amount.doubtful:  # it is a number if the article counts the very next word
            counts = ours.counted[:1] == [ours.places.stop] and self._counting(reach=1)
            if not counts or ours.amount.value < 1 or len(ours.amount.values) > 1:
                return None
        if theirs := self._meant():
            return _at("number.changed", theirs, ours)
        return finding("number.absent", [ours.written])

    def misplaced(self, same: list[_Figure], beside: list[_Figure]) -> Finding | None:
        """The finding for a figure that the article has, if only for something else.

        Args:
            same: the article's figures that agree with it.
            beside: the headline's other figures.
        """
        ours = self._ours
        theirs = self._meant()
        if not theirs or ours.amount.doubtful or _supports(theirs, ours, ours.amount.value):
            return None
        wrong = all(self._is_of_another(each, theirs) for each in same)
        # A headline that has both figures is wrong only if it has swapped them.
        swapped = all(
            self._shared(same[0].owners + same[0].counted) & other.stems(other.own)
            for other in beside
            if other.amount.value == theirs.amount.value
        )
        if wrong and swapped:
            return _at("number.elsewhere", theirs, ours)
        return None

    def _is_of_another(self, same: _Figure, theirs: _Figure) -> bool:
        """Whether a figure that agrees with the headline's is plainly not the one meant."""
        ours = self._ours
        if ours.is_sum:
            return theirs.is_sum and self._owns(theirs, [same])
        if theirs in self._numbering():
            return not self._shared(same.own) & ours.stems(ours.numbered + ours.counted[:1])
        if self._shared(same.own) & ours.stems(ours.counted[:1]) or not _paired(theirs, same):
            return False
        if theirs not in self._counting():
            return False
        alike = same.counted and same.amount.measure == theirs.amount.measure
        echoed = self._shared(same.counted[:1]) & ours.stems(ours.counted)
        return same.amount.doubtful or bool(alike and not echoed)

    def _meant(self) -> _Figure | None:
        """The article's figure for what the headline speaks of, if only one can be."""
        ours, rivals = self._ours, self._rivals
        owned = [other for other in rivals if ours.is_sum and self._owns(other, rivals)]
        counts = not ours.is_money and ours.amount.measure in ("", "people")
        for found in (owned, self._numbering(), self._counting() if counts else []):
            if len({other.amount.value for other in found}) == 1:
                return found[0]
        wanted = ours.stems(ours.own)
        words = {other: self._shared(other.own) & wanted for other in rivals}
        best = max(rivals, key=lambda other: len(words[other]), default=None)
        if not best or not all(
            words[other] < words[best] for other in rivals if other.values != best.values
        ):
            return None
        measured = ours.amount.measure and ours.amount.measure == best.amount.measure
        close = measured and len(words[best]) > (len(rivals) > 1)
        alike = ours.amount.unit or (ours.is_sum and best.is_sum) or close
        return best if alike or len(words[best]) > 2 else None

    def _counting(self, reach: int = 2) -> list[_Figure]:
        """The rivals that count what it counts."""
        wanted = self._ours.stems(self._ours.counted[:1])
        return [other for other in self._rivals if wanted & self._shared(other.counted[:reach])]

    def _numbering(self) -> list[_Figure]:
        """The rivals that number what it numbers."""
        wanted = self._ours.stems(self._ours.numbered)
        return [other for other in self._rivals if wanted & self._shared(other.numbered)]

    def _owns(self, figure: _Figure, others: list[_Figure]) -> bool:
        """Whether the headline names its owner, where the sums around it have other owners."""
        wanted = self._ours.stems(self._ours.own)
        if not self._shared(figure.owners) & wanted:
            return False
        others = [o for o in others if o.amount.value != figure.amount.value and _paired(figure, o)]
        # An owner stands just before its sum or, if the headline has no other, opens the clause.
        readings = (slice(-2, None), slice(-1, None)), (slice(1), slice(None))
        return bool(others) and any(
            all(
                self._shared(figure.owners[name]) & wanted - self._shared(other.own)
                and any(place not in self._echoes for place in other.owners[name])
                and not self._shared(other.owners[unnamed]) - self._shared(figure.own)
                for other in others
            )
            for name, unnamed in readings
        )

    def _shared(self, places: Iterable[int]) -> set[str]:
        return {self._echoes[place] for place in places if place in self._echoes}


def check_numbers(headline: Passage, article: Passage) -> Iterator[Finding]:
    stated = [_Figure(headline, index) for index in range(len(headline.amounts))]
    if not (stated := [ours for ours in stated if not _is_label(ours, article)]):
        return
    if sum(word[0].isdigit() for word in article.words) > _MOST_FIGURES:
        yield finding("number.unchecked", limit=f"{_MOST_FIGURES:,}")
        return
    figures = [_Figure(article, index) for index in range(len(article.amounts))]
    sizes = sorted((abs(value), each.index) for each in figures for value in each.amount.values)
    words = [term for term in headline.terms if term.content and not about_figures(term)]
    echoes = {place: term.stem for term in words for place in article.find(term)}
    for ours in stated:
        same: list[list[_Figure]] = []
        for value in ours.values:
            at = bisect_left(sizes, (abs(value), 0))
            near = (figures[index] for _, index in sizes[max(at - _NEAREST, 0) : at + _NEAREST])
            same.append([other for other in near if _supports(other, ours, value)])
        comparison = _Comparison(ours, figures, echoes)
        found = comparison.misplaced(same[-1], stated) if all(same) else comparison.unsupported()
        if found:
            yield found


def _is_label(ours: _Figure, article: Passage) -> bool:
    """Whether it only labels: "1st", a closing "(15)", or the 19 of an unnumbered "COVID"."""
    headline, place = ours.passage, ours.places[0]
    if ours.written == "1st" or (
        ours.written.isdigit() and _SERIAL.match(headline.text, ours.amount.start)
    ):
        return True
    if not ours.in_name:
        return False
    after = [p + 1 for p in article.find(headline.terms[place - 1]) if p + 1 < len(article.words)]
    return not any(article.words[p][0].isdigit() for p in after)


def _clash(ours: _Figure, theirs: _Figure) -> bool:
    """Whether two figures are of things that differ, such as rupees and people."""
    mine, other = (each.amount.unit or each.amount.measure for each in (ours, theirs))
    if mine and other:
        return mine != other
    return mine == "percent" or (ours.is_money and theirs.is_year)


def _comparable(ours: _Figure, theirs: _Figure) -> bool:
    """Whether the headline's figure could be a mistake for this one."""
    if theirs.amount.doubtful or _clash(ours, theirs) or ours.is_year != theirs.is_year:
        return False
    mine, other = (each.amount.measure.removesuffix("people") for each in (ours, theirs))
    if mine != other or ours.in_name != theirs.in_name:
        return False
    if ours.is_sum and not theirs.is_sum and theirs.amount.value < 100:
        return False
    return ours.amount.unit == theirs.amount.unit or (ours.is_sum and theirs.is_sum)


def _paired(one: _Figure, other: _Figure) -> bool:
    """Whether two figures stand close enough to be mixed up."""
    first, second = (each.passage.sentence[each.places[0]] for each in (one, other))
    return abs(first - second) <= 3


def _supports(theirs: _Figure, ours: _Figure, value: float) -> bool:
    """Whether the article's amount is the headline's value, or honestly rounds to it."""
    size, amount = abs(value), ours.amount
    for signed in theirs.amount.values:
        exact = abs(signed)
        if not size / 2 <= exact <= size * 2 or (value * signed < 0 and amount.unit != "percent"):
            continue
        if _clash(ours, theirs):
            return False
        if isclose(size, exact):
            if {ours.bound, theirs.bound} != {"over", "under"}:
                return True
        elif not theirs.is_year and _rounds(exact, theirs.amount.step, size, ours):
            return True
    return False


def _rounds(exact: float, precision: float, size: float, ours: _Figure) -> bool:
    amount, error = ours.amount, abs(size - exact)
    step = amount.step
    while size % (step * 10) == 0:  # its zeros may be those of a round figure
        step *= 10
    if ours.bound == "over":
        return exact > size and error < step and error <= size / 2
    if ours.bound:
        return (ours.bound == "about" or exact < size) and error <= min(step, size / 8)
    if ours.is_year:
        return False
    if precision < amount.step and (amount.scale > 1 or amount.unit or amount.step < 1):
        counts = not amount.unit and amount.step == amount.scale  # "1 lakh dead" for 96,000
        if error <= min(amount.step / 2, size * (0.02 if counts else 0.1)):
            return True
    if precision < amount.step and exact > size and error < min(amount.step, size / 15):
        return True
    # Any other figure may lose its last digits, but only money may gain by it.
    return (
        size >= 1000
        and precision < step
        and error < min(step, size / 40)
        and (exact > size or (ours.is_sum and error <= step / 2))
    )


def _at(key: str, theirs: _Figure, ours: _Figure) -> Finding:
    return pointing(key, theirs.passage, theirs.places[0], ours.written, theirs.written)
