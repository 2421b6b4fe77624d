"""Classes of words, such as negations, from lists that are plain data.

A TOML file maps each class to blank-separated entries: `word`, `*ending`, `beginning*` or
`*middle*`, in which `{a,b}` stands for each choice. An entry that starts with `!` is an exception.
A word is judged by its folded spelling alone, so one file serves every script.
"""

import re
import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files
from itertools import product

from headsel.common.caches import word_cache
from headsel.text.words import fold

LANGUAGES = frozenset({"te", "ta", "en"})  # those whose grammar the lists cover
PARTLY = frozenset({"hi", "bn", "ml"})  # for these, only negation and attribution


class WordClasses:
    """The classes of a folded word.

    >>> classes = WordClasses('past = "*ed went !{b,r}ed"')
    >>> [word for word in ("rained", "red", "went") if "past" in classes(word)]
    ['rained', 'went']
    """

    def __init__(self, toml: str) -> None:
        self._entries: dict[str, list[str]] = defaultdict(list)
        for name, listed in tomllib.loads(toml).items():
            for entry in re.sub("#.*", "", listed).split():
                choices = (part.split(",") for part in re.split("[{}]", entry.lstrip("!")))
                for parts in product(*choices):
                    self._entries[fold("".join(parts))].append("!" * (entry[0] == "!") + name)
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
def word_classes(package: str, name: str) -> WordClasses:
    return WordClasses((files(package) / name).read_text("utf-8"))


def cues(word: str) -> frozenset[str]:
    """What a folded word does to the truth of its statement; see data/cues.toml.

    >>> sorted(cues("చేయలేదు")), sorted(cues("మాజీ"))
    (['negation'], ['qualifier'])
    """
    return word_classes("headsel.text", "data/cues.toml")(word)
