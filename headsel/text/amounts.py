"""Numbers as news writes them: whole, with their currency, scale words and unit."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from headsel.common.caches import word_cache
from headsel.languages import Language
from headsel.text.lists import listed, word_classes
from headsel.text.spelling import respell
from headsel.text.words import find_words, fold

_SIGNS = {"₹": "rupee", "$": "dollar", "€": "euro", "£": "pound"}
_BEFORE = re.compile(r"(?:(?<![^\s(])([-−+]))?(?:([₹$€£]) ?)?$")
_PERCENT = re.compile(" ?%| per cent\\b")
_SHORT_SCALES = {"k": 1e3, "m": 1e6, "b": 1e9, "l": 1e5}  # after a sum of money: $5m
_JOINING = frozenset({"", " ", "  ", "\u00a0", "-", "\u200c "})
CURRENCIES = frozenset(_SIGNS.values())


class Amount(NamedTuple):
    """One amount, written at `text[start:end]`.

    Attributes:
        values: its value, or both ends of a range.
        unit: a currency such as "rupee", "percent", or empty.
        step: what its last written digit is worth, such as 10,000 in "2.5 lakh".
        spelled: whether it is all in words.
    """

    start: int
    end: int
    values: tuple[float, ...]
    unit: str = ""
    step: float = 1.0
    spelled: bool = False

    @property
    def value(self) -> float:
        return self.values[-1]


class _Part(NamedTuple):
    """What one word gives to an amount."""

    number: float | None
    step: float
    scale: float
    unit: str
    spelled: bool
    tail: str = ""  # an opener, or letters after the digits that are no scale or unit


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
    run: list[tuple[_Part, int, int]] = []
    read = _reader(language)
    for word, start, end in words:
        part = read(word)
        if run and not (part and _continues(run, text[run[-1][2] : start], part)):
            yield from _amount(text, run)
            run = []
        if part:
            run.append((part, start, end))
    yield from _amount(text, run)


@cache
def _figure() -> re.Pattern[str]:
    openers = "|".join(map(re.escape, listed("before_figure")))
    return re.compile(f"({openers})?" r"(\d[\d,]{0,30}(?:\.\d{1,12})?)(?![\d,.])(.*)")


@cache
def _reader(language: Language | None) -> Callable[[str], _Part | None]:
    return word_cache(2**16)(partial(_part, language))


def _part(language: Language | None, word: str) -> _Part | None:
    word, number, step, unit = respell(fold(word)), None, 1.0, ""
    if figure := _figure().fullmatch(word):
        unit, digits, word = "rupee" if figure[1] else "", figure[2], figure[3]
        number, step = float(digits.replace(",", "")), 10.0 ** -len(digits.partition(".")[2])
    classes = sorted(word_classes("amounts", language)(word))
    numbers = [float(name) for name in classes if name[0].isdigit()]
    scale = max((float(name[1:]) for name in classes if name[0] == "x"), default=1.0)
    unit = next((name for name in classes if name.isalpha()), unit)
    if figure:
        return _Part(number, step, scale, unit, False, "" if classes else word)
    tail = word if word in listed("before_figure") else ""
    return _Part(max(numbers, default=None), step, scale, unit, True, tail) if classes else None


def _continues(run: list[tuple[_Part, int, int]], gap: str, part: _Part) -> bool:
    last = run[-1][0]
    if last.unit and last.number is None and last.scale == 1:  # a currency may open an amount
        opens = len(run) == 1 and last.unit in CURRENCIES and gap in (".", ". ", " ")
        return opens and (part.number is not None or part.scale > 1)
    if last.tail or len(run) > 12 or gap not in _JOINING:
        return False
    if part.number is None:
        return not part.tail and not (part.unit in CURRENCIES and run[0][0].unit)
    if last.scale > 1:  # 2 lakh 50 thousand
        return gap != "-" and not part.tail and part.number * part.scale < last.scale
    if last.spelled and part.spelled:  # twenty five
        return last.number in range(20, 100, 10) and part.number < 10
    return gap == "-" and not last.spelled and not part.spelled  # a range


def _amount(text: str, run: list[tuple[_Part, int, int]]) -> Iterator[Amount]:
    parts = [part for part, _, _ in run]
    if not any(part.number is not None or part.scale > 1 for part in parts):
        return
    start, end = run[0][1], run[-1][2]
    unit = next((part.unit for part in parts if part.unit not in ("", "unit")), "")
    sign = 1
    if before := _BEFORE.search(text, max(start - 3, 0), start):
        start, unit = before.start(), _SIGNS.get(before[2], unit)
        sign = -1 if before[1] in ("-", "−") else 1
    if percent := _PERCENT.match(text, end):
        end, unit = percent.end(), "percent"

    lower: list[float] = []  # a range's first end
    total, pending, step, largest = 0.0, 0.0, 1.0, 1.0
    for place, part in enumerate(parts):
        if part.number is not None:
            if place and not part.spelled and parts[place - 1].number is not None and not total:
                lower, pending = [*lower, pending], 0.0
            pending, step = pending + part.number, part.step
        scale = (
            _SHORT_SCALES.get(part.tail, part.scale)
            if unit or part.tail in ("k", "l")
            else part.scale
        )
        if scale > largest:
            total, largest = ((total + pending) or (part.number is None)) * scale, scale
            lower = [value * scale for value in lower]
        elif scale > 1:
            total += (pending or 1) * scale
        if scale > 1:
            pending, step = 0.0, step * scale
    values = [round(value, 9) for value in (*lower, total + pending)]
    spelled = all(part.spelled for part in parts)
    yield Amount(start, end, (sign * values[0], *values[1:]), unit, step, spelled)
