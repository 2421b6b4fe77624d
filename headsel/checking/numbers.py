"""Figures that the article doesn't have, or has only for something else."""

from bisect import bisect_left
from collections.abc import Iterator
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
_REACH, _FAR = 4, 20  # words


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
    def owners(self) -> list[int]:
        """The last words before it that may name whose it is."""
        passage, found = self.passage, []
        for place in range(self.own.start, self.places.start):
            term = passage.terms[place]
            roles = word_classes("roles", term.language)(term.word) - {"direct"}
            bare = not term.language.capitals or passage.words[place][0].isupper()
            if self._tells(place) and bare and not roles and not term.cues:
                found.append(place)
        return found[-3:]

    def _tells(self, place: int) -> bool:
        return self.passage.terms[place].content and not about_figures(self.passage.terms[place])


class _Comparison:
    """One figure of a headline against those of its article."""

    def __init__(self, ours: _Figure, figures: list[_Figure], echoes: dict[int, int]) -> None:
        self.ours, self.echoes = ours, echoes
        self.figures = figures[:_MOST_COMPARED]

    def shared(self, places: range | list[int]) -> set[int]:
        """The headline's words that these places of the article have."""
        return {self.echoes[place] for place in places if place in self.echoes}

    @cached_property
    def rivals(self) -> list[_Figure]:
        return [other for other in self.figures if _comparable(self.ours, other)]

    def counting_the_same(self) -> list[_Figure]:
        wanted = self.shared_as(self.ours.counted[:1])
        return [other for other in self.rivals if wanted & self.shared(other.counted[:2])]

    def shared_as(self, places: list[int]) -> set[int]:
        terms = self.ours.passage.terms
        return {terms.index(terms[place]) for place in places}

    def meant(self) -> _Figure | None:
        """The article's figure for what the headline speaks of, if only one can be."""
        ours, rivals = self.ours, self.rivals
        if ours.is_sum:
            owned = [other for other in rivals if self._owns(other, rivals)]
            if len({other.amount.value for other in owned}) == 1:
                return owned[0]
        elif len({other.amount.value for other in self.counting_the_same()}) == 1:
            return self.counting_the_same()[0]
        wanted = self.shared_as([place for place in ours.own if place not in ours.places])
        words = {other: self.shared(other.own) & wanted for other in rivals}
        best = max(rivals, key=lambda other: len(words[other]), default=None)
        if best is None:
            return None
        others = [other for other in rivals if other.amount.value != best.amount.value]
        if not all(words[other] < words[best] for other in others):
            return None
        alike = ours.is_sum or ours.amount.unit or (ours.amount.measure and best.amount.measure)
        return best if alike or len(words[best]) > 1 else None

    def _owns(self, figure: _Figure, others: list[_Figure]) -> bool:
        """Whether the headline names its owner, and none of the parallel sums' owners."""
        others = [o for o in others if o.amount.value != figure.amount.value and _paired(figure, o)]
        named = self.shared(figure.owners)
        return bool(others) and all(
            named - self.shared(other.own)
            and not self.shared(other.owners) - self.shared(figure.own)
            and any(place not in self.echoes for place in other.owners)
            for other in others
        )

    def elsewhere(self, same: list[_Figure]) -> _Figure | None:
        """The right figure, if the article has the headline's only for something else."""
        others = [o for o in self.rivals if not _supports(o, self.ours, self.ours.amount.value)]
        if self.ours.is_sum:
            named = (o for o in others if all(_paired(o, s) and self._owns(o, [s]) for s in same))
            return next(named, None) if self.meant() not in same else None
        wanted = self.shared_as(self.ours.counted[:1])
        for other in same:
            near = other.passage.near(other.places[0], _REACH, len(other.places) + _REACH)
            if not other.counted or wanted & self.shared([p for p in near if p in other.own]):
                return None
        counting = [other for other in self.counting_the_same() if other in others]
        return next((o for o in counting if any(_paired(o, each) for each in same)), None)


def check_numbers(headline: Passage, article: Passage) -> Iterator[Finding]:
    if not headline.amounts:
        return
    if sum(word[0].isdigit() for word in article.words) > _MOST_FIGURES:
        yield finding("number.unchecked", limit=f"{_MOST_FIGURES:,}")
        return
    figures = [_Figure(article, index) for index in range(len(article.amounts))]
    by_size = sorted((abs(value), f.index) for f in figures for value in f.amount.values)
    echoes = {  # for each place of the article, the first place of that word in the headline
        place: own
        for own, term in reversed(list(enumerate(headline.terms)))
        if term.content and not about_figures(term)
        for place in article.find(term)
    }
    for index in range(len(headline.amounts)):
        ours = _Figure(headline, index)
        if ours.written == "1st" or _in_name(headline, ours.places[0], article):
            continue
        same = []
        for value in ours.amount.values:
            at = bisect_left(by_size, (abs(value), 0))
            near = by_size[max(at - _MOST_COMPARED // 4, 0) : at + _MOST_COMPARED // 2]
            same.append([figures[n] for _, n in near if _supports(figures[n], ours, value)])
        if found := _judge(_Comparison(ours, figures, echoes), same):
            yield found


def _judge(comparison: _Comparison, same: list[list[_Figure]]) -> Finding | None:
    ours = comparison.ours
    if all(same):
        theirs = None if ours.amount.doubtful else comparison.elsewhere(same[-1])
        return _at("number.elsewhere", theirs, ours) if theirs else None
    if ours.amount.doubtful and not (ours.amount.value >= 1 and _next_word_recurs(comparison)):
        return None
    if theirs := comparison.meant():
        return _at("number.changed", theirs, ours)
    return finding("number.absent", [ours.written])


def _next_word_recurs(comparison: _Comparison) -> bool:
    """Whether the article puts another number before the word that follows this one."""
    wanted = comparison.shared_as(
        [p for p in comparison.ours.counted if p == comparison.ours.places.stop]
    )
    return any(wanted & comparison.shared(other.counted[:1]) for other in comparison.rivals)


def _in_name(headline: Passage, place: int, article: Passage) -> bool:
    """Whether this is the 19 of "COVID-19", a name to which the article gives no number."""
    if not place or headline.gaps[place] != "-" or not headline.terms[place - 1].content:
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
