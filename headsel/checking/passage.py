"""An article or a headline as words, clauses, sentences and quotations."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import accumulate

from headsel.checking.terms import Term, akin, terms_in
from headsel.common.caches import word_cache
from headsel.languages import UNDETERMINED, Language, language
from headsel.text.addresses import without_addresses
from headsel.text.amounts import Amount, amounts_among
from headsel.text.language import identify
from headsel.text.sentences import ends_sentence
from headsel.text.words import WORD

_LONGEST_SENTENCE, _LONGEST_QUOTE = 120, 400  # words
_LONGEST_EXCERPT = 240  # characters
_UNKNOWN = language(UNDETERMINED)
_MOST_FORMS = 200  # of those that start alike, which are compared with a word
_SHORTEST_PART = 4  # of a compound, in code points
_BREAK, _PAUSE, _OPEN, _CLOSE = (1 << n for n in range(4))
_MARKS = {
    _BREAK: re.compile(r"\.\.|[…:;|–—]|\s-|-\s"),
    _PAUSE: re.compile("[,،()]"),
    _OPEN: re.compile("""[‘“«]|[\\s:(]['"]+$"""),
    _CLOSE: re.compile("""[’”»]|^[.!?,]*['"]"""),
}


@word_cache(2**12)
def _marks(gap: str) -> int:
    return sum(mark for mark, pattern in _MARKS.items() if pattern.search(gap))


class Passage:
    """A place is the number of a word. Each list has an item for each place, unless it says not.

    Args:
        beside: for a headline, its article, which tells apart the languages of a script.
        expected: the model's language; see `identify`.
        own: its language, if that is settled.

    Attributes:
        term: reads any spelling as a word of this passage.
        gaps: what comes before each word, and after the last.
        clause: the number of the word's clause, which any pause ends.
        sentences: the places of each sentence.
        parts: the places of each stretch that a sentence's end, "..", a colon or a dash ends.
        quotation: for each quoted word, the places of its quotation.
    """

    def __init__(
        self,
        text: str,
        beside: "Passage | None" = None,
        expected: str = "",
        own: Language | None = None,
    ) -> None:
        self.text = text
        pieces = WORD.split(without_addresses(text))
        bounds = list(accumulate(map(len, pieces)))
        self.words: list[str] = pieces[1::2]
        self.gaps: list[str] = pieces[::2]
        self.starts, self.ends = bounds[:-1:2], bounds[1::2]
        self.term: Callable[[str], Term] = beside.term if beside else terms_in(own or _UNKNOWN)
        self.terms = list(map(self.term, self.words))
        if own:
            self.language = own
        elif not beside and (usual := self.language).script:
            own = identify(text, usual.script, language(expected))
            if own is not usual:
                self.term, self.language = terms_in(own), own
                self.terms = list(map(self.term, self.words))
        self._within: Language = beside._within if beside else self.language  # its article's
        self.clause: list[int] = []
        self.sentence: list[int] = []
        self.sentences: list[range] = []
        self.parts: list[range] = []
        self.quotation: dict[int, range] = {}
        self._divide()
        self._found: dict[Term, list[int]] = {}
        self._sounds: dict[bool, set[str]] = {}

    def _divide(self) -> None:
        count, clause, sentence, part = len(self.words), 0, 0, 0
        opened = [0] if _marks(f" {self.gaps[0][-8:]}") & _OPEN else []
        for place, gap in enumerate(self.gaps[1:], 1):
            self.clause.append(clause)
            self.sentence.append(len(self.sentences))
            forced = place == count or place - sentence >= _LONGEST_SENTENCE
            if gap == " " and not forced:
                continue
            marks = _marks(gap := gap if len(gap) < 40 else gap[:20] + gap[-20:])
            if marks & _CLOSE and opened and place - (first := opened.pop()) <= _LONGEST_QUOTE:
                self.quotation.update(dict.fromkeys(quoted := range(first, place), quoted))
            if marks & _OPEN:
                opened.append(place)
            ends = ends_sentence(self.words[place - 1], gap)
            if forced or (ends and not (marks & _CLOSE and "quotative" in self.terms[place].cues)):
                self.sentences.append(range(sentence, sentence := place))
            if sentence == place or (marks & _BREAK and gap != ":"):
                self.parts.append(range(part, part := place))
            clause += bool(part == place or marks & _PAUSE)

    @cached_property
    def language(self) -> Language:
        languages = Counter(each.language for each in self.terms[:2000] if each.content)
        return max(languages, key=languages.__getitem__, default=_UNKNOWN)

    @cached_property
    def amounts(self) -> list[Amount]:
        words = list(zip(self.words, self.starts, self.ends, strict=True))
        return list(amounts_among(self.text, words, self._within))

    @cached_property
    def places(self) -> dict[Term, list[int]]:
        places = defaultdict(list)
        for place, each in enumerate(self.terms):
            places[each].append(place)
        return dict(places)

    @cached_property
    def _forms(self) -> dict[str, list[Term]]:
        """The distinct words, by their stem and by how they start."""
        forms = defaultdict(list)
        for each in self.places:
            forms[each.stem].append(each)
            forms[f"{each.word[:4]}*"].append(each)
        return forms

    def find(self, wanted: Term) -> list[int]:
        """The places of every form of a word."""
        if wanted not in self._found:
            alike = self._forms.get(f"{wanted.word[:4]}*", [])[:_MOST_FORMS]
            forms = {*self._forms.get(wanted.stem, []), *(t for t in alike if akin(wanted, t))}
            self._found[wanted] = sorted(place for form in forms for place in self.places[form])
        return self._found[wanted]

    def supports(self, word: Term) -> bool:
        """Whether it has this word, allowing for inflection, compounds and script."""
        if self.find(word):
            return True
        compound = word.language.suffixing and len(word.stem) >= _SHORTEST_PART
        return (compound and word.stem[:-1] in self._joined) or self.sounds_like(word)

    def has_stem(self, word: Term) -> bool:
        return word.stem in self._forms

    def sounds_like(self, word: Term, least: int = 0) -> bool:
        """Whether a word of another script sounds the same, by a key at least this long."""
        latin = word.language.script != "LATIN"  # whether its other spellings are
        if latin not in self._sounds:
            others = (each for each in self.places if (each.language.script == "LATIN") == latin)
            self._sounds[latin] = {key for each in others for key in each.sounds}
        return any(len(key) >= least for key in word.sounds & self._sounds[latin])

    @cached_property
    def _joined(self) -> str:
        return "".join(each.word for each in self.terms)

    def has(self, *classes: str) -> bool:
        return any(not term.cues.isdisjoint(classes) for term in self.places)

    def having(self, places: Iterable[int], *classes: str) -> list[int]:
        """Those of the places whose word is in any of these classes of cues."""
        return [place for place in places if not self.terms[place].cues.isdisjoint(classes)]

    def near(self, place: int, before: int, after: int) -> list[int]:
        """A place and those beside it in its clause."""
        window = range(max(place - before, 0), min(place + after + 1, len(self.words)))
        return [other for other in window if self.clause[other] == self.clause[place]]

    def governing(self, place: int, reach: int) -> list[int]:
        """Where a word's auxiliaries stand: after it if heads are final, or else before it."""
        own = self.terms[place].language
        if not own.head_final:
            return self.near(place, reach, 0)
        return self.near(place, min(reach, own.negation_before_verb), reach)

    def sentence_of(self, place: int) -> range:
        return self.sentences[self.sentence[place]]

    def span(self, places: range) -> tuple[int, int]:
        return self.starts[places[0]], self.ends[places[-1]]

    def excerpt(self, place: int) -> str:
        """A word's sentence on one line, cut down around the word if it is long."""
        start, end = self.span(self.sentence_of(place))
        first = max(start, min(self.starts[place] - _LONGEST_EXCERPT // 2, end - _LONGEST_EXCERPT))
        last = min(end, first + _LONGEST_EXCERPT)
        words = self.text[first:last].split()
        words = words[first > start : len(words) - (last < end)]
        return "… " * (first > start) + " ".join(words) + " …" * (last < end)
