"""What a language knows before it reads an article: well-known names, and which words are common.

A language's `names.toml` is read after that of `und/`, which serves every script by sound.

    names         `name/other-spelling/INITIALS`, in any script; a hyphen stands for a space
    places        a state or country, and the names within it, any of which implies it
    implied       a name, and other words that imply it
    home          the places that a desk's readers take for granted
    endings       those that a name takes, as `ending` or `ending>what it replaces`
    alike         `a>b` for sounds that the script doesn't tell apart
    shortest      the fewest sounds by which a name in Latin letters is recognised
    silent_vowel  whether a consonant's own vowel may go unsaid
    variants      `a>b` for spellings that are both accepted
    classes       in the notation of `text/lists.py`: a `title` stands before a name and a
                  `before_head` after one, a `shaped` word ends as names do, a `section` makes a
                  place a topic, and a `never` or a `postposition` is no name

Its `common.txt`, if it has one, lists words that are neither names nor slips.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from math import inf

from headsel.counting.lexicon import Lexicon
from headsel.languages import UNDETERMINED, Language, language, read_table
from headsel.storage.bundled import bundled_model
from headsel.text.lists import classifier, spelt_out
from headsel.text.sounds import letter_by_letter, romanised
from headsel.text.spelling import respell
from headsel.text.words import fold

DISTINCT = 5  # sounds of a key, from which few words share it by chance


@dataclass(eq=False)
class Name:
    """`signs` are its spellings, and all else that shows an article to be about it."""

    spellings: list[str]
    signs: list[str] = field(default_factory=list)
    is_place: bool = False


class Known:
    def __init__(self, own: Language) -> None:
        paths = (each.file("names.toml") for each in (language(UNDETERMINED), own))
        self._files = [read_table(path) for path in paths if path]
        self._language, traits = own, self._files[-1]
        self._endings = self._pairs(traits.get("endings", ""))
        self._alike = str.maketrans(dict(self._pairs(traits.get("alike", ""))))
        self._silent_vowel: bool = traits.get("silent_vowel", False)
        self._shortest: int = traits.get("shortest", 2)
        self.variants = self._pairs(traits.get("variants", ""))
        self.has_model = bool(own.file("model.headsel"))
        classes = traits.get("classes", {}).items()
        self.classes = classifier((name, e) for name, each in classes for e in spelt_out(each))

    def _respelt(self, text: str) -> str:
        return respell(fold(text), self._language.normaliser)

    def _pairs(self, entries: str) -> list[tuple[str, str]]:
        parts = (entry.partition(">") for entry in self._respelt(entries).split())
        return [(old, new) for old, _, new in parts]

    @cached_property
    def names(self) -> dict[str, Name]:
        """By each spelling."""
        names: dict[str, Name] = {}

        def add(entry: str, is_place: bool = False) -> Name:
            name = Name(spellings := entry.split("/"), list(spellings), is_place)
            names.update(dict.fromkeys(spellings, name))
            return name

        for file in self._files:
            for entry in file.get("names", "").split():
                add(entry)
            for region, within in file.get("places", {}).items():
                add(region, True).signs += [s for e in within.split() for s in add(e, True).signs]
            for spelling, signs in file.get("implied", {}).items():
                for sign in signs.split():
                    names[spelling].signs += names[sign].spellings if sign in names else [sign]
        return names

    @cached_property
    def homes(self) -> list[Name]:
        return [self.names[spelling] for spelling in self._files[-1].get("home", "").split()]

    @cached_property
    def _by_sound(self) -> dict[str, list[tuple[str, Name]]]:
        index = defaultdict(list)
        for spelling, name in self.names.items():
            said = letter_by_letter(spelling) if spelling.isupper() else spelling
            index[self.key(said)].append((said, name))
        return index

    def sound(self, word: str) -> str:
        return romanised(word).translate(self._alike)

    def key(self, word: str) -> str:
        """A word's sound without the vowel that scripts write least alike."""
        sound = self.sound(word)
        return sound[:1] + re.sub("[aA]", "", sound[1:])

    def spells(self, word: str, name: str) -> bool:
        """Whether a word with a name's `key` has its vowels too, which matters if that is short."""
        ours, theirs = self.sound(word), self.sound(name)
        vowel = "a?" if self._silent_vowel or len(self.key(word)) >= DISTINCT else "a"
        return any(
            re.fullmatch(one.replace("A", vowel), other.lower())
            for one, other in ((ours, theirs), (theirs, ours))
        )

    def bases(self, word: str) -> Iterator[str]:
        """A word, and what it would be without each ending that it may have."""
        yield word
        for ending, replaced in self._endings:
            if word.endswith(ending) and len(word) > len(ending) + 1:
                yield word.removesuffix(ending) + replaced

    def named(self, words: list[str]) -> list[Name]:
        """The well-known names that these words, as written, may spell together."""
        if words[0].isascii():
            spellings = self.bases("-".join(w if w.isupper() else fold(w) for w in words))
            return [self.names[s] for b in spellings for s in {b, b.lower()} if s in self.names]
        bases = list(self.bases(self._respelt("".join(words))))
        return [
            name
            for base in bases
            for said, name in self._by_sound.get(self.key(base), ())
            if self.spells(base, said)
            and (len(self.key(said)) >= self._shortest or not said.isascii())
            and not any("never" in self.classes(each) for each in bases)
        ]

    @cached_property
    def _lexicon(self) -> Lexicon:
        return bundled_model(self._language.code).lexicon

    @cached_property
    def _dictionary(self) -> frozenset[str]:
        path = self._language.file("common.txt")
        return frozenset(re.sub("#.*", "", path.read_text("utf-8")).split() if path else ())

    def uses(self, word: str) -> float:
        """How many of the bundled model's articles have a form of it; all, if it is listed."""
        bases = list(self.bases(word))
        stems = self._lexicon.preprocessing.terms(bases)
        if None in stems or not self._dictionary.isdisjoint(bases):
            return inf
        terms = (self._lexicon.term_index.get(stem or "") for stem in stems)
        return max(0 if term is None else int(self._lexicon.frequencies.df[term]) for term in terms)

    def may_be_slip(self, word: str) -> bool:
        """Whether the bundled model's articles lack this very form, and seldom have another."""
        return not self.has_model or (word not in self._lexicon.word_index and self.uses(word) < 2)


known = cache(Known)


def is_postposition(word: str, own: Language) -> bool:
    """Whether a word tells an editor nothing, though headlines use it too often for a stop word."""
    return "postposition" in known(own).classes(fold(word))
