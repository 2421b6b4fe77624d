"""Which of a headline's words the article has, allowing for inflection, compounds and script."""

from collections.abc import Collection
from functools import cached_property

from headsel.checking.passage import Passage
from headsel.checking.terms import Term
from headsel.text.amounts import find_amounts
from headsel.text.sounds import sound_keys

_SHORTEST_PART = 4  # of a compound, in code points


class Support:
    """Answers `word in support` for one passage."""

    def __init__(self, passage: Passage) -> None:
        self._passage = passage

    def __contains__(self, word: Term) -> bool:
        passage = self._passage
        if passage.find(word):
            return True
        if word.language.suffixing and len(word.stem) >= _SHORTEST_PART:
            if word.stem[:-1] in self._joined:
                return True
            cuts = range(_SHORTEST_PART, len(word.stem) - 2)
            if any(
                word.stem[:n] in self._stems and word.stem[n + 1 :] in self._joined for n in cuts
            ):
                return True
        latin = _is_latin(word)
        return not _keys(word).isdisjoint(self._indic_sounds if latin else self._latin_sounds)

    @cached_property
    def _joined(self) -> str:
        return "".join(each.word for each in self._passage.terms)

    @cached_property
    def _stems(self) -> set[str]:
        return {form for each in self._passage.places for form in (each.stem, each.word)}

    @cached_property
    def _latin_sounds(self) -> set[str]:
        return {key for t in self._passage.places if _is_latin(t) for key in _keys(t)}

    @cached_property
    def _indic_sounds(self) -> set[str]:
        return {key for t in self._passage.places if not _is_latin(t) for key in _keys(t)}


def unsupported(headline: Passage, support: Support, stop_words: Collection[str]) -> list[str]:
    """The headline's words that the article lacks. Figures and cues have checks of their own."""
    return [
        spelling
        for spelling, word in zip(headline.words, headline.terms, strict=True)
        if word.content
        and word.word not in stop_words
        and word not in support
        and word.cues.isdisjoint({"negation", "reporting", "quotative", "roughly"})
        and not find_amounts(f"1 {spelling}")[0].end > 1
        and not find_amounts(spelling)
    ]


def _is_latin(word: Term) -> bool:
    return word.language.script == "LATIN"


def _keys(word: Term) -> frozenset[str]:
    return sound_keys(word.word) | sound_keys(word.stem)
