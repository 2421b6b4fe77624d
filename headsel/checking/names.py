"""The names in a headline that its article lacks."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import regex

from headsel.checking.known import DISTINCT, Name, known
from headsel.checking.passage import Passage
from headsel.text.sounds import letter_by_letter

_LONGEST = 3  # words of a well-known name
_NO_NAME = frozenset({"never", "postposition", "title"})
_NAME_LIKE = regex.compile(r"\p{Lu}\p{Ll}+(?:['’]s)?|[^\p{Cased}\d]+")  # not initials or "Int'l"
_RARE = 2  # articles of the bundled model


class Mentions:
    """Which names an article has, in any script, joined, split or inflected."""

    def __init__(self, article: Passage) -> None:
        self.article, self._known = article, known(article.language)

    @cached_property
    def _bases(self) -> dict[str, list[str]]:
        """Its words without their endings, by their sound."""
        bases = defaultdict(list)
        for term in self.article.places:
            for base in {term.stem, *known(term.language).bases(term.word)} if term.content else ():
                bases[self._known.key(base)].append(base)
        return bases

    @cached_property
    def _joined(self) -> str:
        return "".join(self._known.key(term.word) for term in self.article.terms)

    def says(self, spelling: str) -> bool:
        key = self._known.key(spelling)
        if len(key) >= DISTINCT:
            return key in self._joined
        if len(key) == DISTINCT - 1:  # it may be joined to another name
            sound = self._known.sound(spelling).lower()
            joined = (bases[0] for other, bases in self._bases.items() if key in other)
            if any(sound in self._known.sound(base).lower() for base in joined):
                return True
        return any(self._known.spells(base, spelling) for base in self._bases.get(key, ()))

    def has(self, name: Name) -> bool:
        return any(
            self.says(sign) or (sign.isupper() and self.says(letter_by_letter(sign)))
            for sign in name.signs
        )

    def is_home(self, name: Name) -> bool:
        return not set(name.spellings).isdisjoint(self._known.home)

    @cached_property
    def has_home(self) -> bool:
        return any(self.has(self._known.names[spelling]) for spelling in self._known.home)


def absent_names(headline: Passage, tag: int, mentions: Mentions) -> Iterator[range]:
    """The places of each name that the article lacks. The first `tag` words are a topic tag."""
    place = 0
    while place < len(headline.words):
        places, names = _well_known(headline, place)
        if names:
            section = names[0].is_place and "section" in _classes(headline, tag - 1)
            topic = section or mentions.is_home(names[0]) or headline.words[place].isupper()
            if not (place < tag and topic) and _lacks(headline, places, names, mentions):
                yield places
        elif _looks_named(headline, place, tag) and not _is_in(headline, place, mentions):
            yield places
        place = places.stop


def _well_known(headline: Passage, place: int) -> tuple[range, list[Name]]:
    """The longest well-known name that starts here."""
    term = headline.terms[place]
    for stop in range(min(place + _LONGEST, len(headline.words)), place, -1):
        words = headline.words[place:stop]
        whole = all(gap in (" ", "-") for gap in headline.gaps[place + 1 : stop])
        proper = not (headline.language.capitals and words[0].islower())
        may_be = whole and proper and term.content and not _classes(headline, place) & _NO_NAME
        if may_be and (names := known(term.language).named(words)):
            return range(place, stop), names
    return range(place, place + 1), []


def _lacks(headline: Passage, places: range, names: list[Name], mentions: Mentions) -> bool:
    article, terms = mentions.article, [headline.terms[place] for place in places]
    if all(article.has_stem(term) for term in terms):
        return False
    if any(map(mentions.has, names)) or (mentions.is_home(names[0]) and not mentions.has_home):
        return False
    # Across scripts only a rough sound can be expected, which proves little if it is short.
    foreign = terms[0].language.script != article.language.script
    return not (foreign and article.sounds_like(terms[0], DISTINCT - 1))


def _is_in(headline: Passage, place: int, mentions: Mentions) -> bool:
    term = headline.terms[place]
    bases, article = list(known(term.language).bases(term.word)), mentions.article
    if term.language.capitals and any(t.word.startswith(bases[-1]) for t in article.places):
        return True  # a short form
    return article.supports(term) or any(map(mentions.says, bases))


def _classes(headline: Passage, place: int) -> frozenset[str]:
    if not 0 <= place < len(headline.terms):
        return frozenset()
    term = headline.terms[place]
    return known(term.language).classes(term.word)


def _looks_named(headline: Passage, place: int, tag: int) -> bool:
    """Whether a word that no list has is a name, by its capital, its ending or its neighbours."""
    term, word = headline.terms[place], headline.words[place]
    own = known(term.language)
    if not term.content or _classes(headline, place) & _NO_NAME or term.cues:
        return False
    if not _NAME_LIKE.fullmatch(word):
        return False
    titled = headline.gaps[place] in (" ", ". ") and "title" in _classes(headline, place - 1)
    headed = headline.gaps[place + 1] == " " and "before_head" in _classes(headline, place + 1)
    classes = {each for base in own.bases(term.word) for each in own.classes(base)}
    if "shaped" in classes:
        return "never" not in classes
    capital = False
    if term.language.capitals and headline.language.capitals and place >= tag:
        content = [w for w, t in zip(headline.words, headline.terms, strict=True) if t.content]
        opens = not place or headline.gaps[place].strip() not in ("", ",", "-", "&")
        if not opens and any(map(str.islower, content)):
            return True
        capital = not word.endswith(("s", "ed", "ing", "ly"))
    most = _RARE if titled or headed else 0
    return (titled or headed or capital) and all(
        (count := own.articles_with(base)) is not None and count <= most
        for base in own.bases(term.word)
    )
