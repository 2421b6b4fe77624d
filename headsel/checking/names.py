"""The names in a headline that its article lacks."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

import regex

from headsel.checking.known import DISTINCT, Name, known
from headsel.checking.passage import Passage
from headsel.checking.terms import Term
from headsel.text.sounds import letter_by_letter

_LONGEST = 3  # words of a well-known name
_NO_NAME = frozenset({"never", "postposition", "title"})
_NAME_LIKE = regex.compile(r"\p{Lu}\p{Ll}+(?:['’]s)?|[^\p{Cased}\d]+")  # not initials or "Int'l"
_RARE = 2  # articles of the bundled model


class Mentions:
    """Which names an article has, in any script, joined, split or inflected."""

    def __init__(self, article: Passage) -> None:
        self.article, self.known = article, known(article.language)

    @cached_property
    def _bases(self) -> dict[str, list[str]]:
        """Its words without their endings, by their sound."""
        bases = defaultdict(list)
        for term in self.article.places:
            for base in {term.stem, *known(term.language).bases(term.word)} if term.content else ():
                bases[self.known.key(base)].append(base)
        return bases

    @cached_property
    def _joined(self) -> str:
        return "".join(self.known.key(term.word) for term in self.article.terms)

    def says(self, spelling: str) -> bool:
        key, sound = self.known.key(spelling), self.known.sound
        if len(key) >= DISTINCT:
            return key in self._joined
        if len(key) == DISTINCT - 1:  # it may be joined to another name
            joined = (bases[0] for other, bases in self._bases.items() if key in other)
            if any(sound(spelling).lower() in sound(base).lower() for base in joined):
                return True
        return any(self.known.spells(base, spelling) for base in self._bases.get(key, ()))

    def has(self, name: Name) -> bool:
        initials = (letter_by_letter(sign) for sign in name.signs if sign.isupper())
        return any(map(self.says, [*name.signs, *initials]))


def absent_names(headline: Passage, tag: int, mentions: Mentions) -> Iterator[int]:
    """The places of the names that the article lacks. The first `tag` words are a topic tag."""
    place, homes = 0, mentions.known.homes
    while place < len(headline.words):
        places, names = _well_known(headline, place)
        if names:
            section = names[0].is_place and "section" in _classes(headline, tag - 1)
            topic = section or names[0] in homes or headline.words[place].isupper()
            granted = names[0] in homes and not any(map(mentions.has, homes))
            if not (
                (place < tag and topic) or granted or _has_known(headline, places, names, mentions)
            ):
                yield from places
        elif _looks_named(headline, place, tag) and not _has(headline.terms[place], mentions):
            yield place
        place = places.stop


def _well_known(headline: Passage, place: int) -> tuple[range, list[Name]]:
    """The longest well-known name that starts here."""
    term = headline.terms[place]
    proper = term.content and not (headline.language.capitals and headline.words[place].islower())
    longest = _LONGEST if proper and not _classes(headline, place) & _NO_NAME else 0
    for stop in range(min(place + longest, len(headline.words)), place, -1):
        whole = set(headline.gaps[place + 1 : stop]) <= {" ", "-"}
        if whole and (names := known(term.language).named(headline.words[place:stop])):
            return range(place, stop), names
    return range(place, place + 1), []


def _has_known(headline: Passage, places: range, names: list[Name], mentions: Mentions) -> bool:
    article, terms = mentions.article, [headline.terms[place] for place in places]
    if all(map(article.has_stem, terms)) or any(map(mentions.has, names)):
        return True
    # Across scripts only a rough sound can be expected, which proves little if it is short.
    foreign = terms[0].language.script != article.language.script
    return foreign and article.sounds_like(terms[0], DISTINCT - 1)


def _has(term: Term, mentions: Mentions) -> bool:
    own, article = known(term.language), mentions.article
    bases = list(own.bases(term.word))
    if term.language.capitals and any(t.word.startswith(bases[-1]) for t in article.places):
        return True  # a short form
    if any(map(mentions.says, bases)) or article.sounds_like(term):
        return True
    forms = {article.terms[place].word for place in article.find(term)}
    if forms and any("shaped" in own.classes(base) for base in bases):
        # "Rajkumar" may be the article's Raj, but "Newtown" is not its "new".
        return any(len(form) >= len(term.stem) - 2 or own.named([form]) for form in forms)
    return article.supports(term)


def _classes(headline: Passage, place: int) -> frozenset[str]:
    terms = headline.terms[place : place + 1] if place >= 0 else []
    return known(terms[0].language).classes(terms[0].word) if terms else frozenset()


def _looks_named(headline: Passage, place: int, tag: int) -> bool:
    """Whether a word that no list has is a name, by its capital, its ending or its neighbours."""
    term, own = headline.terms[place], known(headline.terms[place].language)
    common = not term.content or term.cues or _classes(headline, place) & _NO_NAME
    if common or not _NAME_LIKE.fullmatch(headline.words[place]):
        return False
    classes = {each for base in own.bases(term.word) for each in own.classes(base)}
    if "shaped" in classes:
        return "never" not in classes
    capital = term.language.capitals and headline.language.capitals and place >= tag
    inner = place and headline.gaps[place].strip() in ("", ",", "-", "&")
    lower = (t.content and w.islower() for w, t in zip(headline.words, headline.terms, strict=True))
    if capital and inner and any(lower):
        return True
    titled = headline.gaps[place] in (" ", ". ") and "title" in _classes(headline, place - 1)
    headed = headline.gaps[place + 1] == " " and "before_head" in _classes(headline, place + 1)
    most = _RARE if titled or headed else 0
    return (titled or headed or capital) and own.has_model and own.uses(term.word) <= most
