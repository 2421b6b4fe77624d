"""What one word says of an amount, by the tables of each language's `numbers.toml`.

    [amounts]   whole words
    [numerals]  stems, which join into words: "twenty" + "five" + "thousand" + "to"
    [endings]   what may close such a word, and as `joint` what may stand between its stems
    [bounds]    `about`; `least` and `most` before an amount; `over` and `under` after it

A stem that ends in a virama takes the vowel that follows, which is written as a letter of its own.
A class is a number ("2"), a change to the next number ("+0.5"), a scale ("x100"), a unit ("rupee"),
a measure ("=days") or one of these:

    never       looks like a number, and is none
    doubtful    as often means something else
    vague       with no number before it, is no amount: "thousands"
    short       a scale only after a figure: the "m" of "$5m"
    opener      a unit that comes before its figure
"""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from headsel.common.caches import word_cache
from headsel.languages import Language, languages
from headsel.text.language import script_of
from headsel.text.lists import entries_of, word_classes
from headsel.text.spelling import respell
from headsel.text.words import fold

_FIGURE = re.compile(r"(\D*)(\d[\d,]{0,30}(?:\.\d{1,12})?)(?![\d,.])(.*)")
_FLAGS = frozenset({"doubtful", "vague", "short", "opener"})
_LONGEST = 60  # code points of a number word

# Unicode lays out the Indic scripts alike, so one table turns their vowel signs into letters.
_BLOCKS = range(0x900, 0xD80, 0x80)
_VIRAMAS = "".join(chr(block + 0x4D) for block in _BLOCKS)
_LETTERS = {block + n: chr(block + n - 0x38) for block in _BLOCKS for n in range(0x3E, 0x4D)}
_CONSONANTS = "".join(f"{chr(block + 0x15)}-{chr(block + 0x39)}" for block in _BLOCKS)
_SIGNS = "".join(f"{chr(block + 0x3C)}-{chr(block + 0x4D)}" for block in _BLOCKS)
_INHERENT = re.compile(f"[{_CONSONANTS}](?![{_SIGNS}*])")
_INNER_VIRAMA = re.compile(f"[{_VIRAMAS}](?!$)")


class Part(NamedTuple):
    """A number, a scale or a unit. `step` is what a figure's last digit is worth."""

    number: float | None = None
    scale: float = 1
    shift: float = 0
    unit: str = ""
    step: float = 0
    flags: frozenset[str] = frozenset()


class _Grammar(NamedTuple):
    stems: dict[str, str]
    openings: frozenset[str]
    joints: list[str]
    endings: dict[str, re.Pattern[str]]


@cache
def parts_in(language: Language | None) -> Callable[[str], tuple[Part, ...]]:
    """Reads a spelling as a word of a text in this language, or in any.

    >>> [(part.number, part.scale) for part in parts_in(None)("ఇరవయ్యైదువేలకు")]
    [(20.0, 1), (5.0, 1), (None, 1000.0)]
    """
    return word_cache(2**16)(partial(_parts, language))


def _parts(language: Language | None, spelling: str) -> tuple[Part, ...]:
    word = respell(fold(spelling[:_LONGEST]))
    if not (figure := _FIGURE.fullmatch(word)):
        return _spelled(language, word)
    opener, digits, tail = figure.groups()
    before = tuple(part for part in _spelled(language, opener) if "opener" in part.flags)
    if opener and opener.isascii() and not before:  # a name, such as T20
        return ()
    after = tuple(part for part in _spelled(language, tail) if part.number is None)
    step = 10.0 ** -len(digits.partition(".")[2])
    flags = frozenset({"closed"} if tail and not after else ())  # as "5th" is
    return (*before, Part(float(digits.replace(",", "")), step=step, flags=flags), *after)


def _spelled(language: Language | None, word: str) -> tuple[Part, ...]:
    classes = word_classes("amounts", language)(word)
    if not word or "never" in classes:
        return ()
    names = sorted(classes - _FLAGS, key=lambda name: name[0] == "=")
    if not word.isascii():
        script, letters = script_of(word), _letters(word)
        for own in [language.for_script(script)] if language else languages().values():
            if own.script == script and (joined := _stems(letters, _grammar(own))):
                names = joined
                break
    return tuple(_part(name)._replace(flags=classes & _FLAGS) for name in names)


def _part(name: str) -> Part:
    if name[0] == "x":
        return Part(scale=float(name[1:]))
    if name[0] in "+-":
        return Part(shift=float(name))
    return Part(float(name)) if name[0].isdigit() else Part(unit=name)


def _stems(letters: str, grammar: _Grammar) -> list[str]:
    """The classes of the stems and ending that make up the whole word, if any do."""
    for size in range(len(letters), 0, -1) if letters[:2] in grammar.openings else ():
        if name := grammar.stems.get(letters[:size]):
            if not (rest := letters[size:]):
                return [name]
            for ending, pattern in grammar.endings.items():
                if pattern.fullmatch(rest):
                    return [name] if ending == "plain" else [name, ending]
            for joint in grammar.joints:
                if rest.startswith(joint) and (more := _stems(rest[len(joint) :], grammar)):
                    return [name, *more]
    return []


def _letters(word: str) -> str:
    """A word with each of its vowels as a letter, so that it can be cut before any of them."""
    word = _INHERENT.sub(lambda found: found[0] + chr(ord(found[0]) // 0x80 * 0x80 + 5), word)
    return _INNER_VIRAMA.sub("", word.translate(_LETTERS))


@cache
def _grammar(language: Language) -> _Grammar:
    def listed(table: str) -> list[tuple[str, str]]:
        entries = entries_of(table, language)
        return [(name, _letters(respell(fold(entry)))) for name, entry in entries]

    stems = {entry.rstrip(_VIRAMAS): name for name, entry in listed("numerals")}
    endings: dict[str, list[str]] = {}
    for name, entry in listed("endings"):
        endings.setdefault(name, []).append(entry)
    joints = ["", *(joint.rstrip(_VIRAMAS) for joint in endings.pop("joint", ()))]
    patterns = {name: re.compile("|".join(own).replace("*", ".*")) for name, own in endings.items()}
    return _Grammar(stems, frozenset(stem[:2] for stem in stems), joints, patterns)
