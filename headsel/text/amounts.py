"""Numbers as news writes them: whole, with their currency, scale words and unit."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from headsel.languages import Language
from headsel.text.lists import listed
from headsel.text.numerals import Part, parts_in
from headsel.text.words import find_words

_SIGNS = {"₹": "rupee", "$": "dollar", "€": "euro", "£": "pound"}
_BEFORE = re.compile(r"(?:(?<![^\s(])([-−+]))?(?:([₹$€£]) ?)?\Z")
_PERCENT = re.compile(" ?%| per cent\\b")
_JOINING = re.compile("[ \u00a0\u200b-\u200d]*|-")
_LONGEST = 16  # parts of one amount
CURRENCIES = frozenset(_SIGNS.values())


class Amount(NamedTuple):
    """One amount, written at `text[start:end]`.

    Attributes:
        values: its value, or both ends of a range.
        unit: a currency such as "rupee", "percent", or empty.
        step: what its last written digit is worth, such as 10,000 in "2.5 lakh".
        spelled: whether it is all in words.
        measure: what it counts, if that is "people", a span such as "days", or some "other" unit.
        scale: its largest scale word's worth.
        doubtful: whether it may be no number at all, as "one" and "second" often aren't.
    """

    start: int
    end: int
    values: tuple[float, ...]
    unit: str = ""
    step: float = 1.0
    spelled: bool = False
    measure: str = ""
    scale: float = 1
    doubtful: bool = False

    @property
    def value(self) -> float:
        return self.values[-1]


class _Placed(NamedTuple):
    part: Part
    start: int
    end: int
    gap: str  # since the part before, and empty within a word


def find_amounts(text: str) -> list[Amount]:
    """Every amount of a text, in order.

    >>> text = "ఇద్దరికి రూ.20 వేల సాయం"
    >>> [(text[amount.start : amount.end], amount.value) for amount in find_amounts(text)]
    [('ఇద్దరికి', 2.0), ('రూ.20 వేల', 20000.0)]
    """
    return list(amounts_among(text, find_words(text)))


def amounts_among(
    text: str, words: Sequence[tuple[str, int, int]], language: Language | None = None
) -> Iterator[Amount]:
    """`find_amounts`, given the text's words, and its language if that is known."""
    read, placed, last = parts_in(language), list[_Placed](), 0
    for word, start, end in words:
        if word[0].isdigit() and placed and start - last < 12:
            whole = text[placed[-1].start : last]
            if whole.isdigit() and text[last:start].strip() in listed("decimal_points"):
                word, start = f"{whole}.{word}", placed.pop().start
                last = placed[-1].end if placed else 0
        for part in read(word):
            placed.append(_Placed(part, start, end, text[max(last, start - 12) : start]))
            last = end
    placed.append(_Placed(Part(), 0, 0, "\n"))
    run: list[_Placed] = []
    for place, each in enumerate(placed[:-1]):
        if run and each.gap and not _continues(text, run, each, placed[place + 1]):
            yield from _amount(text, run)
            run = []
        if run or "short" not in each.part.flags:
            run.append(each)
    yield from _amount(text, run)


def _opens(unit: _Placed, following: _Placed) -> bool:
    part = following.part
    counts = part.number is not None or part.scale > 1 or bool(part.shift)
    return "opener" in unit.part.flags and counts and following.gap in ("", ".", ". ", " ")


def _continues(text: str, run: list[_Placed], placed: _Placed, following: _Placed) -> bool:
    """Whether a word belongs to the amount before it."""
    last, part, gap = run[-1].part, placed.part, placed.gap
    if last.unit:
        return len(run) == 1 and _opens(run[0], placed)
    if "closed" in last.flags or len(run) > _LONGEST:
        return False
    if not _JOINING.fullmatch(gap):
        links = gap.replace("-", " ").split()
        if not links or not set(links) <= set(listed("number_links")):
            return False
        if part.number is None:  # half a million
            return part.scale > 1 and last.number in (0.25, 0.5)
        return not part.step and (part.number < 1 or last.scale in (100, 1000))
    if part.unit:
        return not _opens(placed, following) and not (run[0].part.unit and part.unit[0] != "=")
    if "short" in part.flags:
        priced = run[0].part.unit or text[run[0].start - 1 : run[0].start] in _SIGNS
        return bool(last.step and (priced or text.startswith(".", placed.end)))
    if part.scale > 1:
        return True
    if last.shift:
        return part.number is not None
    if part.number is not None and part.number < 1 and not part.step:
        return False
    scale = following.part.scale if _JOINING.fullmatch(following.gap) else 1
    number = part.number or bool(part.shift)
    if last.scale > 1:  # 2 lakh 50 thousand, but not "Rs 5 lakh 10 people"
        counts = run[0].part.unit and following.part.unit[:1] == "="
        fits = number * scale < last.scale and (scale > 1 or number * 100 >= last.scale)
        fits |= number < last.scale <= 1000 < scale  # 12 thousand 473 crore
        return gap != "-" and fits and not counts and "closed" not in part.flags
    if not last.step and not part.step and 0 < number < _room(last):  # twenty five
        return True
    return gap == "-" and part.number is not None and bool(last.step) == bool(part.step)  # a range


def _room(part: Part) -> float:
    """What may be added to a number word is less than this."""
    number = part.number or 1
    return next((size for size in (1000, 100, 10) if number % size == 0 and number > 10), 1)


def _amount(text: str, run: list[_Placed]) -> Iterator[Amount]:
    parts = [each.part for each in run]
    counting = [part for part in parts if not part.unit]
    if all(part.shift for part in counting) or "vague" in counting[0].flags:
        return
    start, end = run[0].start, run[-1].end
    units = [part.unit for part in parts if part.unit]
    unit = next((name for name in units if name[0] != "="), "")
    measure = next((name[1:] for name in units if name[0] == "="), "")
    sign = 1
    if before := _BEFORE.search(text, max(start - 3, 0), start):
        start, unit = before.start(), _SIGNS.get(before[2], unit)
        sign = -1 if before[1] in ("-", "−") else 1
    if percent := _PERCENT.match(text, end):
        end, unit = percent.end(), "percent"
    if not unit:  # "5m" is a length, but "5k" a number
        counting = [p for p in counting if "short" not in p.flags or p.scale not in (1e6, 1e9)]
    values, step = _values(counting)
    opening = text[max(start - 20, 0) : start].replace(" ", "_")
    values = [1.5] if values == [0.5] and opening.endswith(listed("one_and")) else values
    spelled = not any(part.step for part in parts)
    alone = len(parts) == 1 and "doubtful" in parts[0].flags
    doubtful = spelled and (alone or values[0] <= 1 or len(values) > 1)
    scale = max(part.scale for part in counting)
    values[0] *= sign
    yield Amount(start, end, tuple(values), unit, step, spelled, measure, scale, doubtful)


def _values(parts: list[Part]) -> tuple[list[float], float]:
    """The value, after a range's first end if there is one, and what its last digit is worth."""
    lower: list[float] = []
    terms: list[float] = []  # which add up to it
    step, shift, last = 1.0, 0.0, Part()
    for part in parts:
        if part.scale > 1:
            term = terms.pop() if terms else 1 + shift
            while terms and terms[-1] < part.scale:
                term += terms.pop()
            lower = [value * part.scale if value <= term else value for value in lower]
            terms.append(term * part.scale)
            step *= part.scale
        elif part.number is not None:
            fraction = part.number < 1 and not part.step
            if last.number is not None and (part.step or part.number >= _room(last)):
                lower, terms = [*lower, sum(terms)], []
            terms.append((part.number + shift) * (last.scale if fraction else 1))
            step = part.step or (0.1 if terms[-1] % 1 else 1) * (last.scale if fraction else 1)
            step = min(step, 0.1) if shift else step
        shift, last = part.shift, part
    return [round(value, 9) for value in (*lower, sum(terms))], step
