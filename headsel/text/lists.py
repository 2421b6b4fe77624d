"""The word lists of every language's folder, merged, and read when first asked for.

Each table of a file maps a class to blank-separated entries: `word`, `*ending`, `beginning*` or
`*middle*`, in which `{a,b}` stands for each choice. An entry that starts with `!` is an exception.
A word is judged by its letters alone, in any variant of their spelling, so a text may mix scripts.
Where languages share a script, a text's own language keeps its neighbours' lists out.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import product

from headsel.common.caches import word_cache
from headsel.languages import UNDETERMINED, Language, languages, tables
from headsel.text.spelling import respell
from headsel.text.words import fold

_FILES = "words", "numbers", "counting"


@cache
def word_classes(table: str, language: Language | None = None) -> Callable[[str], frozenset[str]]:
    """A function from a folded word to the classes of this table that it is in.

    In a text of this `language`, only one language of each script counts; with none, all do.
    """
    folders = languages().values() if language else ()
    rivals = (f.code for f in folders if language and language.for_script(f.script) is not f)
    return _classes_without(table, frozenset(rivals))


@cache
def _classes_without(table: str, codes: frozenset[str]) -> Callable[[str], frozenset[str]]:
    return classifier(_entries(table, codes))


def classifier(listing: Iterable[tuple[str, str]]) -> Callable[[str], frozenset[str]]:
    """`word_classes` for any pairs of a class and one of its entries."""
    entries: dict[str, list[str]] = defaultdict(list)
    for name, entry in listing:
        entries[respell(fold(entry.lstrip("!")))].append("!" * entry.startswith("!") + name)
    middles = [entry[1:-1] for entry in entries if entry[0] == entry[-1] == "*"]
    middle = re.compile(f"(?=({'|'.join(map(re.escape, middles)) or '(?!)'}))")
    # Every step on the way to an entry, so that a word's endings are tried only while one fits.
    endings = {e[n:] for e in entries if e[0] == "*" for n in range(1, len(e))}
    beginnings = {e[:n] for e in entries if e[-1] == "*" for n in range(1, len(e))}

    @word_cache(2**16)
    def classes(word: str) -> frozenset[str]:
        word = respell(word)
        keys = [word, *(f"*{part}*" for part in middle.findall(word))]
        for size in range(1, len(word) + 1):
            if word[-size:] not in endings:
                break
            keys.append(f"*{word[-size:]}")
        for size in range(1, len(word) + 1):
            if word[:size] not in beginnings:
                break
            keys.append(f"{word[:size]}*")
        found = {name for key in entries.keys() & keys for name in entries[key]}
        return frozenset(name for name in found if name[0] != "!" and f"!{name}" not in found)

    return classes


@cache
def listed(name: str) -> tuple[str, ...]:
    """One list of the table `plain`, as written and respelled."""
    written = [entry for own, entry in _entries("plain") if own == name]
    return tuple(dict.fromkeys([*written, *map(respell, written)]))


def with_ending(table: str, word: str) -> str | None:
    """The word with its longest listed ending replaced by that ending's class, if it has one.

    >>> with_ending("unquoted", "వస్తారని"), with_ending("unquoted", "rain")
    ('వస్తారు', None)
    """
    word = unicodedata.normalize("NFC", word)
    return next(
        (word[: -len(old)] + new for new, old in _endings(table) if word.endswith(old)), None
    )


def cues(word: str, language: Language | None = None) -> frozenset[str]:
    """What a folded word does to the truth of its statement; see the table `cues`.

    >>> sorted(cues("చేయలేదు")), sorted(cues("మాజీ"))
    (['negation'], ['qualifier'])
    """
    return word_classes("cues", language)(word)


@cache
def _endings(table: str) -> list[tuple[str, str]]:
    return sorted(_entries(table), key=lambda pair: -len(pair[1]))


def spelt_out(entries: str) -> Iterator[str]:
    """Each entry of a list, once for each of its choices."""
    for entry in re.sub("#.*", "", entries).split():
        yield from map("".join, product(*(part.split(",") for part in re.split("[{}]", entry))))


def entries_of(table: str, language: Language) -> Iterator[tuple[str, str]]:
    """Each class of one language's table with each of its entries."""
    return _entries(table, frozenset({*languages(), UNDETERMINED} - {language.code}))


def _entries(table: str, without: frozenset[str] = frozenset()) -> Iterator[tuple[str, str]]:
    """Each class of a table with each of its entries, but for those of some languages."""
    for code, lists in (item for file in _FILES for item in tables(file).items()):
        for name, entries in lists.get(table, {}).items() if code not in without else ():
            yield from ((name, entry) for entry in spelt_out(entries))
