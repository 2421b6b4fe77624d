"""A stemmer that rewrites the end of a word by rules that are plain data.

The engine knows no language. Saved models carry their rules and must go on stemming alike, so
what a rule means here can never change; docs/languages.md describes the format.
"""

import json
from collections.abc import Mapping
from functools import lru_cache
from itertools import chain, product
from typing import Any, NamedTuple

from headsel.errors import HeadselError
from headsel.languages import FOLDER, read_table

# Unicode reserves these code points for internal use, so they are in no real word.
_START, _INHERENT, _JOIN = "\ufdd0", "\ufdd1", "\ufdd2"
_ALPHABET: dict[str, Any] = {"consonants": "", "vowels": {}, "virama": _JOIN}  # no syllables
# Steps may lead back to one another; this ends any cycle.
_MAX_STEPS = 24
# Sets may hold sets, so a few lines can stand for endless spellings. Telugu's need 55,000.
_MAX_CHARACTERS = 2_000_000


def stemming_rules(code: str) -> dict[str, Any]:
    """A language's rules, as a fresh dictionary that JSON can hold."""
    return read_table(FOLDER / code / "stemmer.toml")


class _Script:
    """Respells syllables with one character a sound, so that an ending can start inside one."""

    def __init__(self, consonants: str, vowels: Mapping[str, str], virama: str) -> None:
        signs = [sign for sign in vowels.values() if sign]
        self._virama = virama
        self._sounds = {letter: sign or _INHERENT for letter, sign in vowels.items()}
        self._split = str.maketrans(
            {consonant: consonant + _INHERENT for consonant in consonants}
            | {sign: _JOIN + sign for sign in signs}
            | {virama: _JOIN}
        )
        self._join = str.maketrans(
            {consonant: consonant + virama for consonant in consonants}
            | {sign: _JOIN + sign for sign in signs}
            | {_INHERENT: _JOIN, _START: ""}
        )

    def split(self, text: str) -> str:
        return text.translate(self._split).replace(_INHERENT + _JOIN, "")

    def join(self, sounds: str) -> str:
        return sounds.translate(self._join).replace(self._virama + _JOIN, "").replace(_JOIN, "")

    def fragment(self, text: str) -> str:
        """Split part of a rule, in which an opening vowel belongs to the consonant before it."""
        if text.startswith("^"):
            return _START + self.split(text[1:])
        return self._sounds.get(text[:1], "") + self.split(text[text[:1] in self._sounds :])


class _Rule(NamedTuple):
    length: int
    keep: int
    after: tuple[str, ...]
    unless: tuple[str, ...]
    put: str
    next: str


# Endings read backwards, one sound a level. The key "" holds the rules to try, best first.
_Trie = dict[str, Any]


class RuleStemmer:
    """Stem NFC, case-folded words that hold no zero-width characters.

    >>> stem = RuleStemmer(stemming_rules("te"))
    >>> stem("రైతులకు"), stem("చేస్తున్నారని"), stem("2024లో")
    ('రైతు', 'చేయు', '2024')
    """

    def __init__(self, rules: Mapping[str, Any]) -> None:
        self.rules = rules
        self._script = _Script(**rules.get("script", _ALPHABET))
        self._size = 0
        self._open: set[str] = set()
        self._sets: dict[str, tuple[str, ...]] = {}
        self._steps = {
            name: (self._compile(step), step["else"]) for name, step in rules["steps"].items()
        }
        self._first = rules["first"]

    def __reduce__(self) -> tuple[type["RuleStemmer"], tuple[Mapping[str, Any]]]:
        return type(self), (self.rules,)

    def __call__(self, word: str) -> str:
        sounds = whole = _START + self._script.split(word)
        step = self._first
        for _ in range(_MAX_STEPS):
            node, step = self._steps[step]
            for sound in reversed(sounds):
                if sound not in node:
                    break
                node = node[sound]
            for length, keep, after, unless, put, following in node[""]:
                rest = sounds[:-length]
                if (
                    (len(rest) > keep or not rest)
                    and (not after or rest.endswith(after))
                    and not (unless and rest.endswith(unless))
                ):
                    sounds, step = rest + put, following
                    break
            if not step:
                break
        return word if sounds == whole else self._script.join(sounds) or word

    def _expand(self, patterns: str) -> tuple[str, ...]:
        """Every spelling of blank-separated patterns, whose parts are joined by `+`."""
        choices = (product(*map(self._choices, pattern.split("+"))) for pattern in patterns.split())
        return tuple(self._counted(choice) for choice in chain.from_iterable(choices))

    def _counted(self, parts: tuple[str, ...]) -> str:
        self._grow(len(parts) + sum(map(len, parts)))
        return "".join(parts)

    def _grow(self, size: int) -> None:
        self._size += size
        if self._size > _MAX_CHARACTERS:
            raise HeadselError(
                f"the stemming rules expand past the limit of {_MAX_CHARACTERS:,} characters"
            )

    def _choices(self, part: str) -> tuple[str, ...]:
        if not part.startswith("$"):
            return (self._script.fragment(part),)
        name = part[1:]
        if name not in self._sets:
            if name in self._open:
                raise HeadselError(f"the stemming rules' set {name!r} holds itself")
            self._open.add(name)
            self._sets[name] = self._expand(self.rules["sets"][name])
        return self._sets[name]

    def _compile(self, step: Mapping[str, Any]) -> _Trie:
        endings: dict[str, list[_Rule]] = {}
        for rule in step["rules"]:
            after, unless = (self._expand(rule.get(key, "")) for key in ("after", "unless"))
            keep, following = (rule.get(key, step[key]) for key in ("keep", "next"))
            put = self._script.fragment(rule.get("put", ""))
            changes = [(ending, keep, put) for ending in self._expand(rule.get("cut", ""))]
            changes += [(ending, 0, ending + put) for ending in self._expand(rule.get("spare", ""))]
            for ending, least, new in changes:
                endings.setdefault(ending, []).append(
                    _Rule(len(ending), least, after, unless, new, following)
                )
        # Shorter endings go in first, so that each longer one can fall back on their rules.
        root: _Trie = {"": ()}
        for ending in sorted(endings, key=len):
            node = root
            for sound in reversed(ending):
                node = node.get(sound) or node.setdefault(sound, {"": node[""]})
            node[""] = (*endings[ending], *node[""])
            self._grow(len(node[""]))
        return root


def rule_stemmer(rules: Mapping[str, Any]) -> RuleStemmer:
    """Compiling rules is most of the time that a model takes to open, so equal ones share it."""
    return _compiled(json.dumps(rules))


@lru_cache(maxsize=4)
def _compiled(rules: str) -> RuleStemmer:
    return RuleStemmer(json.loads(rules))
