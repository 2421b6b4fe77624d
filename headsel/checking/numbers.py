"""Figures and dates that the article doesn't have, or has only for something else."""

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
from headsel.text.lists import listed
from headsel.text.numerals import parts_in
from headsel.text.sounds import romanised

_MOST_FIGURES = 5000  # of an article
_MOST_COMPARED = 100  # of its amounts, with each of a headline's
_NEAREST = 20  # of its amounts by size, on either side
_REACH, _FAR = 4, 20  # words
_SERIAL = re.compile(r"(?<=\()\d{1,3}\)\s*$")


def about_figures(term: Term) -> bool:
    """Whether a word is a number, a scale, a unit or a bound, and so is judged here."""
    return bool(parts_in(term.language)(term.word) or term.classes("bounds"))


class _Figure:
    """An amount among its words.

    Args:
        echoes: for each place of the passage, the stem of the headline's word that stands there.
    """

    def __init__(self, passage: Passage, index: int, echoes: dict[int, str]) -> None:
        self.passage, self.index, self._echoes = passage, index, echoes
        self.amount = amount = passage.amounts[index]
        self.places = self._places(index)
        self.written = passage.text[amount.start : amount.end]
        first, place = amount.values[0], self.places[0]
        plain = not (amount.unit or amount.measure or amount.spelled or "," in self.written)
        self.is_year = plain and amount.step == 1 and 1900 < first < 2100 and first != 2000
        self.is_money = amount.unit in CURRENCIES
        self.is_sum = self.is_money or (amount.scale >= 1000 and not amount.unit + amount.measure)
        self.in_name = place > 0 and passage.gaps[place] == "-" and passage.terms[place - 1].content
        season = self.is_year and amount.value == (first + 1) % 100  # 2020-21
        self.values = (first,) if season else amount.values

    def _places(self, index: int) -> range:
        starts, amount = self.passage.starts, self.passage.amounts[index]
        return range(bisect_left(starts, amount.start), bisect_left(starts, amount.end))

    def echoes(self, places: Iterable[int]) -> set[str]:
        return {self._echoes[place] for place in places if place in self._echoes}

    @cached_property
    def bound(self) -> str:
        """Whether the true figure is "over" it, "under" it or "about" it, if the text says."""
        passage, first, last = self.passage, self.places[0], self.places[-1]
        before = [p for p in passage.near(first, 2, 0)[:-1] if p in self.own]
        after = [p for p in (*self.places, *passage.near(last, 0, 2)) if p in self.own]
        found = {n for p in before for n in passage.terms[p].classes("bounds") - {"over", "under"}}
        found |= {n for p in after for n in passage.terms[p].classes("bounds") - {"least", "most"}}
        over = bool(found & {"least", "over"}) or passage.text.startswith("+", self.amount.end)
        plain = "about" not in found and not passage.having(passage.near(first, 3, 0), "negation")
        if plain and over != bool(found & {"most", "under"}):
            return "over" if over else "under"
        return "about" if found else ""

    @cached_property
    def own(self) -> range:
        """The words of its sentence that go with it, and not with the amount on either side."""
        sentence = self.passage.sentence_of(self.places[0])
        start = max(sentence.start, self.places.start - _FAR, self._cut(self.index) or 0)
        stop = min(sentence.stop, self.places.stop + _FAR)
        return range(start, min(stop, self._cut(self.index + 1) or stop))

    def _cut(self, index: int) -> int | None:
        """Where the words of this amount begin, rather than those of the one before it."""
        passage = self.passage
        if not 0 < index < len(passage.amounts):
            return None
        amounts = passage.amounts[index - 1 : index + 1]
        money = [amount.unit in CURRENCIES or amount.scale > 1000 for amount in amounts]
        if self.is_money and not all(money):
            return None
        left, right = self._places(index - 1), self._places(index)
        if passage.sentence[left[0]] != passage.sentence[right[0]]:
            return None
        for place in range(left.stop, right.start + 1):
            joins = passage.terms[place].word in listed("coordinators")
            if joins or passage.clause[place] != passage.clause[left[-1]]:
                return place
        # A giver comes before a sum, and what is counted comes after its number.
        return max(left.stop, right.start - 3) if all(money) else right.start

    @cached_property
    def around(self) -> set[str]:
        """The headline's words among its own."""
        return self.echoes(self.own)

    @cached_property
    def counted(self) -> list[int]:
        """The content words just after it."""
        after = self.passage.near(self.places[-1], 0, _REACH)[1:]
        return [p for p in after if p in self.own and _tells(self.passage.terms[p])]

    @cached_property
    def numbered(self) -> set[str]:
        """The headline's word just before a bare figure, as in "October 2" or "Apollo 13"."""
        bare = len(self.places) == 1 and not self.amount.spelled and not self.amount.unit
        return self.echoes(self.passage.near(self.places[0], 1, 0)[:-1] if bare else ())

    @cached_property
    def owners(self) -> list[int]:
        """The words before it that may name whose it is."""
        found = []
        for place in range(self.own.start, self.places.start):
            term = self.passage.terms[place]
            if term.word in listed("after_doer"):
                break
            named = not term.language.capitals or self.passage.words[place][0].isupper()
            if _tells(term) and named and not term.cues and term.classes("roles") <= {"direct"}:
                found.append(place)
        return found


def _tells(term: Term) -> bool:
    return term.content and not about_figures(term)


def check_dates(headline: Passage, article: Passage) -> Iterator[Finding]:
    """A weekday or a month that the article lacks, where it has another."""
    for word, term in zip(headline.words, headline.terms, strict=True):
        dates = article.places.items() if (kind := term.classes("calendar")) else ()
        named = {_date(t): places[0] for t, places in dates if t.classes("calendar") == kind}
        if named and _date(term) not in named:
            only = pointing("number.changed", article, min(named.values()), word)
            yield only if len(named) == 1 else finding("name.absent", [word])


def _date(term: Term) -> str:
    return romanised(term.word)[:3].lower()


def check_numbers(headline: Passage, article: Passage) -> Iterator[Finding]:
    words = {place: term.stem for place, term in enumerate(headline.terms) if _tells(term)}
    stated = [_Figure(headline, index, words) for index in range(len(headline.amounts))]
    if not (stated := [ours for ours in stated if not _is_label(ours)]):
        return
    if sum(word[0].isdigit() for word in article.words) > _MOST_FIGURES:
        yield finding("number.unchecked", limit=f"{_MOST_FIGURES:,}")
        return
    echoes = {place: stem for p, stem in words.items() for place in article.find(headline.terms[p])}
    figures = [_Figure(article, index, echoes) for index in range(len(article.amounts))]
    sizes = sorted((abs(value), each.index) for each in figures for value in each.amount.values)

    def agreeing(ours: _Figure, value: float) -> list[_Figure]:
        at = bisect_left(sizes, (abs(value), 0))
        near = (figures[index] for _, index in sizes[max(at - _NEAREST, 0) : at + _NEAREST])
        return [other for other in near if _supports(other, ours, value)]

    for ours in stated:
        same = [agreeing(ours, value) for value in ours.values]
        rivals = [other for other in figures[:_MOST_COMPARED] if _comparable(ours, other)]
        theirs = _meant(ours, rivals)
        if all(same):
            if theirs and _is_misplaced(ours, same[-1], theirs, stated):
                yield _at("number.elsewhere", theirs, ours)
        elif not ours.amount.doubtful or _is_count(ours, rivals):
            dates = ours.is_year and not rivals  # an article seldom says what year it is
            absent = finding("number.absent", [ours.written], hint=dates)
            slips = [other for other in rivals if _resembles(ours, other)] or rivals
            yield _at("number.changed", theirs, ours) if theirs and theirs in slips else absent


def _is_label(ours: _Figure) -> bool:
    """Whether it only labels: "1st", the 19 of "COVID-19", or a closing "(15)"."""
    headline = ours.passage
    name = f"{headline.terms[ours.places[0] - 1].word}-" * ours.in_name
    serial = _SERIAL.match(headline.text, ours.amount.start)
    return name + ours.written in listed("labels") or bool(serial)


def _is_count(ours: _Figure, rivals: list[_Figure]) -> bool:
    """Whether a word such as "one" is a number here: the article counts the very next word."""
    whole = ours.amount.value >= 1 and len(ours.values) == 1
    counts = whole and ours.counted[:1] == [ours.places.stop]
    return counts and any(_counts_alike(ours, other, reach=1) for other in rivals)


def _counts_alike(ours: _Figure, theirs: _Figure, reach: int = 2) -> bool:
    return bool(ours.echoes(ours.counted[:1]) & theirs.echoes(theirs.counted[:reach]))


def _meant(ours: _Figure, rivals: list[_Figure]) -> _Figure | None:
    """The article's figure for what the headline speaks of, if only one can be."""
    counts = not ours.is_money and ours.amount.measure in ("", "people")
    for found in (
        [other for other in rivals if ours.is_sum and _owns(ours, other, rivals)],
        [other for other in rivals if ours.numbered & other.numbered],
        [other for other in rivals if counts and _counts_alike(ours, other)],
    ):
        if len({other.values for other in found}) == 1:
            return found[0]
    if not (shared := {other: len(other.around & ours.around) for other in rivals}):
        return None
    best = max(shared, key=shared.__getitem__)
    others = [n for other, n in shared.items() if other.values != best.values]
    if ours.amount.unit or ours.is_year or (ours.is_sum and best.is_sum):
        return best if shared[best] >= max(others, default=-2) + 2 else None
    measured = ours.amount.measure and ours.amount.measure == best.amount.measure
    return best if measured and shared[best] >= max(others, default=-1) + 2 else None


def _resembles(ours: _Figure, theirs: _Figure) -> bool:
    """Whether one may be a slip for the other: in its zeros, or in one of several digits."""
    a, b = (f"{each.amount.value:f}".replace(".", "").lstrip("0") for each in (ours, theirs))
    one_digit = len(a) == len(b) and sum(map(str.__ne__, a, b)) == 1 and ours.amount.value > 9
    return one_digit or a.rstrip("0") == b.rstrip("0")


def _is_misplaced(ours: _Figure, same: list[_Figure], theirs: _Figure, rest: list[_Figure]) -> bool:
    """Whether `theirs` is meant, and each figure that agrees with ours is plainly another's."""
    if ours.amount.doubtful or _supports(theirs, ours, ours.amount.value):
        return False
    # A headline that has both figures is wrong only if it has swapped them.
    its = same[0].echoes(same[0].owners + same[0].counted) | same[0].numbered
    if any(other.values == theirs.values and not its & other.around for other in rest):
        return False
    return all(_is_of_another(ours, each, theirs) for each in same)


def _is_of_another(ours: _Figure, same: _Figure, theirs: _Figure) -> bool:
    apart = same.places[0] not in theirs.passage.sentence_of(theirs.places[0])
    if apart and not same.around and len(theirs.around) >= 2:
        return True
    if ours.is_sum:
        return theirs.is_sum and _owns(ours, theirs, [same])
    tied = same.around & (ours.numbered | ours.echoes(ours.counted[:1]))
    if tied or (apart and len(same.around) > len(theirs.around)):
        return False
    counts = _counts_alike(ours, theirs) and _paired(same, theirs)
    return counts or bool(ours.numbered & theirs.numbered)


def _owns(ours: _Figure, figure: _Figure, others: list[_Figure]) -> bool:
    """Whether the headline names this figure's owner, where the sums around it have others."""
    others = [other for other in others if other.values != figure.values and _paired(figure, other)]
    # An owner stands just before its sum or, if the headline has no other, opens the clause.
    readings = (slice(-2, None), slice(-1, None)), (slice(1), slice(None))
    return bool(others) and any(
        all(
            figure.echoes(figure.owners[name]) & ours.around - other.around
            and any(not other.echoes([place]) for place in other.owners[name])
            and other.echoes(other.owners[unnamed]) <= figure.around
            for other in others
        )
        for name, unnamed in readings
    )


def _paired(one: _Figure, other: _Figure) -> bool:
    """Whether two figures stand close enough to be mixed up."""
    return abs(one.passage.sentence[one.places[0]] - one.passage.sentence[other.places[0]]) <= 3


def _comparable(ours: _Figure, theirs: _Figure) -> bool:
    """Whether the headline's figure could be a mistake for this one."""
    mine, other = (
        (each.is_year, each.in_name, each.amount.measure.removesuffix("people"))
        for each in (ours, theirs)
    )
    if theirs.amount.doubtful or mine != other or _clash(ours, theirs):
        return False
    if ours.is_sum and not theirs.is_sum and theirs.amount.value < 100:
        return False
    return ours.amount.unit == theirs.amount.unit or (ours.is_sum and theirs.is_sum)


def _clash(ours: _Figure, theirs: _Figure) -> bool:
    """Whether two figures are of things that differ, such as rupees and people."""
    mine, other = (each.amount.unit or each.amount.measure for each in (ours, theirs))
    if mine and other:
        return mine != other
    return mine == "percent" or (ours.is_money and theirs.is_year)


def _supports(theirs: _Figure, ours: _Figure, value: float) -> bool:
    """Whether the article's amount is the headline's value, or honestly rounds to it."""
    size, signless = abs(value), ours.amount.unit == "percent"
    return not _clash(ours, theirs) and any(
        {ours.bound, theirs.bound} != {"over", "under"}
        if isclose(size, abs(exact))
        else not theirs.is_year and _rounds(abs(exact), theirs.amount.step, size, ours)
        for exact in theirs.amount.values
        if size / 2 <= abs(exact) <= size * 2 and (signless or value * exact >= 0)
    )


def _rounds(exact: float, precision: float, size: float, ours: _Figure) -> bool:
    amount, error = ours.amount, abs(size - exact)
    step = amount.step
    while size % (step * 10) == 0:  # its zeros may be those of a round figure
        step *= 10
    if ours.bound == "over":
        half = size % (step * 5) == 0 and size > 100  # "over 150" reaches 200
        return exact > size and error < step * (5 if half else 1) and error <= size / 2
    if ours.bound:
        return (ours.bound == "about" or exact < size) and error <= min(step, size / 8)
    if precision < amount.step:  # 2.47 crore is 2.5 crore, or 2.4
        counts = not amount.unit and amount.step == amount.scale  # "1 lakh dead" for 96,000
        nearest = error <= min(amount.step / 2, size * (0.02 if counts else 0.1))
        if nearest or (exact > size and error < min(amount.step, size / 15)):
            return True
    # Any other figure may lose its last digits, but only money may gain by it.
    lost = size >= 1000 and not ours.is_year and precision < step and error < min(step, size / 40)
    return lost and (exact > size or (ours.is_sum and error <= step / 2))


def _at(key: str, theirs: _Figure, ours: _Figure) -> Finding:
    return pointing(key, theirs.passage, theirs.places[0], ours.written, theirs.written)
