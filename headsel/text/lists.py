"""The word lists of every language's `words.toml`, merged, and read when first asked for.

Each table of that file maps a class to blank-separated entries: `word`, `*ending`, `beginning*` or
`*middle*`, in which `{a,b}` stands for each choice. An entry that starts with `!` is an exception.
A word is judged by its folded spelling alone, so a text may mix scripts.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import Any

from headsel.common.caches import word_cache
from headsel.languages import FOLDER, read_table
from headsel.text.words import fold


class WordClasses:
    """The classes of a folded word.

    >>> classes = WordClasses([("past", "*ed"), ("past", "went"), ("past", "!red")])
    >>> [word for word in ("rained", "red", "went") if "past" in classes(word)]
    ['rained', 'went']
    """

    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        self._entries: dict[str, list[str]] = defaultdict(list)
        for name, entry in entries:
            self._entries[fold(entry.lstrip("!"))].append("!" * entry.startswith("!") + name)
        middles = [entry[1:-1] for entry in self._entries if entry[0] == entry[-1] == "*"]
        self._middle = re.compile(f"(?=({'|'.join(map(re.escape, middles)) or '(?!)'}))")
        # Every step on the way to an entry, so that a word's endings are tried only while one fits.
        self._endings = {e[n:] for e in self._entries if e[0] == "*" for n in range(1, len(e))}
        self._beginnings = {e[:n] for e in self._entries if e[-1] == "*" for n in range(1, len(e))}
        self._cached = word_cache(2**16)(self._classes)

    def __call__(self, word: str) -> frozenset[str]:
        return self._cached(word)

    def _classes(self, word: str) -> frozenset[str]:
        keys = [word, *(f"*{middle}*" for middle in self._middle.findall(word))]
        for size in range(1, len(word) + 1):
            if word[-size:] not in self._endings:
                break
            keys.append(f"*{word[-size:]}")
        for size in range(1, len(word) + 1):
            if word[:size] not in self._beginnings:
                break
            keys.append(f"{word[:size]}*")
        found = {name for key in self._entries.keys() & keys for name in self._entries[key]}
        return frozenset(name for name in found if name[0] != "!" and f"!{name}" not in found)


@cache
def word_classes(table: str) -> WordClasses:
    return WordClasses(_entries(table))


@cache
def listed(name: str) -> tuple[str, ...]:
    """One list of the table `plain`, as written."""
    return tuple(entry for own, entry in _entries("plain") if own == name)


def with_ending(table: str, word: str) -> str | None:
    """The word with its longest listed ending replaced by that ending's class, if it has one.

    >>> with_ending("unquoted", "వస్తారని"), with_ending("unquoted", "rain")
    ('వస్తారు', None)
    """
    return next(
        (word[: -len(old)] + new for new, old in _endings(table) if word.endswith(old)), None
    )


def cues(word: str) -> frozenset[str]:
    """What a folded word does to the truth of its statement; see the table `cues`.

    >>> sorted(cues("చేయలేదు")), sorted(cues("మాజీ"))
    (['negation'], ['qualifier'])
    """
    return word_classes("cues")(word)


@cache
def _endings(table: str) -> list[tuple[str, str]]:
    return sorted(_entries(table), key=lambda pair: -len(pair[1]))


def _entries(table: str) -> Iterator[tuple[str, str]]:
    """Each class of a table with each of its entries, whose choices are spelt out."""
    for lists in _files():
        for name, entries in lists.get(table, {}).items():
            for entry in re.sub("#.*", "", entries).split():
                for parts in product(*(part.split(",") for part in re.split("[{}]", entry))):
                    yield name, "".join(parts)


@cache
def _files() -> list[dict[str, Any]]:
    return [read_table(path) for path in sorted(FOLDER.glob("*/words.toml"))]
