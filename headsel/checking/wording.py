"""A headline's words that its article lacks: names, slips of the pen, and the rest."""

from collections.abc import Iterator
from itertools import islice

from headsel.checking.findings import Finding, finding
from headsel.checking.known import is_postposition, known
from headsel.checking.names import Mentions, absent_names
from headsel.checking.numbers import about_figures
from headsel.checking.passage import Passage
from headsel.checking.statements import without_tag
from headsel.checking.terms import Term
from headsel.common.caches import word_cache
from headsel.languages import Language
from headsel.text.words import WORD

_SHORTEST = 4  # code points, below which most words are one slip from another
_MOST_WORDS = 2000  # distinct ones of an article that are compared, which bounds the work
_COMMON = 2  # articles of the bundled model


def check_wording(
    headline: Passage, mentions: Mentions, stop_words: frozenset[str]
) -> Iterator[Finding]:
    """Each word is reported once. `headline` has its topic tag, where only names need support."""
    article, words = mentions.article, headline.words
    tag = len(words) - len(WORD.findall(without_tag(headline.text)))
    named = {place for places in absent_names(headline, tag, mentions) for place in places}
    lacking = []
    for place, term in enumerate(headline.terms):
        if place < tag or not _needs_support(term) or term.word in stop_words:
            continue
        other_name = place in named and known(term.language).named([words[place]])
        if not other_name and (slip := _slip(term, words[place], article)):
            right, there = slip
            key = "spelling.name" if place in named else "spelling.slip"
            yield finding(key, [words[place]], [article.span(range(there, there + 1))], right=right)
            named.discard(place)
        elif place not in named and not article.supports(term):
            lacking.append(words[place])
    if named:
        yield finding("name.absent", _phrases(headline, named))
    if lacking:
        yield finding("unsupported.words", lacking)


def _needs_support(term: Term) -> bool:
    """Figures and cues have their own checks."""
    return (
        term.content
        and not is_postposition(term.word, term.language)
        and term.cues.isdisjoint({"negation", "reporting", "quotative"})
        and not about_figures(term)
    )


def _phrases(headline: Passage, places: set[int]) -> Iterator[str]:
    """Neighbouring words as one."""
    joined = {place for place in places if place - 1 in places and headline.gaps[place] == " "}
    for first in sorted(places - joined):
        stop = first + 1
        while stop in joined:
            stop += 1
        yield headline.text[slice(*headline.span(range(first, stop)))]


def _slip(term: Term, spelling: str, article: Passage) -> tuple[str, int] | None:
    """If the word misspells one of the article's: the right word, and that one's place."""
    own = known(term.language)
    if article.has_stem(term):
        return None
    near = [
        (len(ours), len(places), ours, theirs, places[0])
        for other, places in islice(article.places.items(), _MOST_WORDS)
        if other.content and (other.word[0] in term.word[:2] or other.word[1:3] in term.word[:4])
        for ours in _forms(term)
        for theirs in _forms(other)
        if _one_slip(ours, theirs, term.language)
    ]
    if not near or own.has_seen(term.word):
        return None
    if any((own.articles_with(base) or 0) >= _COMMON for base in own.bases(term.word)):
        return None
    *_, ours, right, place = max(near)
    if right == article.terms[place].word:
        right = article.words[place]
    written = spelling.lower() if spelling.lower().startswith(ours) else term.word
    right += written.removeprefix(ours)
    if spelling[0].isupper():
        return right[0].upper() + right[1:], place
    return right, place


@word_cache(2**14)
def _forms(term: Term) -> set[str]:
    """The word, and what it starts with before an ending."""
    forms = {term.stem, *known(term.language).bases(term.word)}
    return {form for form in forms if term.word.startswith(form) and len(form) >= _SHORTEST}


def _shared(a: str, b: str) -> int:
    """How many characters two texts start with alike."""
    return next(
        (n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b))
    )


def _one_slip(ours: str, theirs: str, own: Language) -> bool:
    """Whether one letter or sign is changed, dropped, added or swapped, and not as an ending."""
    if abs(len(ours) - len(theirs)) > 1:
        return False
    start = _shared(ours, theirs)
    end = _shared(ours[start:][::-1], theirs[start:][::-1])
    a, b = ours[start : len(ours) - end], theirs[start : len(theirs) - end]
    if not (max(len(a), len(b)) == 1 or (len(a) == 2 and a == b[::-1])):
        return False
    if own.suffixing and not end and len(a) < 2 and ours != theirs + theirs[-1]:
        return False
    variants = known(own).variants
    return not any(ours.replace(old, new) == theirs.replace(old, new) for old, new in variants)
