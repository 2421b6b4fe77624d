"""A headline's words that its article lacks: names, slips of the pen, and the rest."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from headsel.checking.findings import Finding, finding
from headsel.checking.known import is_postposition, known
from headsel.checking.names import Mentions, absent_names
from headsel.checking.numbers import about_figures
from headsel.checking.passage import Passage
from headsel.checking.terms import Term, shared_start
from headsel.languages import Language
from headsel.text.sounds import romanised

_SHORTEST = 4  # code points, below which most words are one slip from another
_MOST_WORDS = 2000  # distinct ones of an article that are compared, which bounds the work


def check_wording(
    headline: Passage, tag: int, mentions: Mentions, exempt: frozenset[str]
) -> Iterator[Finding]:
    """Each word is reported once. In the first `tag`, a topic tag, only names need support."""
    article, lacking = mentions.article, []
    named = set(absent_names(headline, tag, mentions))
    for place in range(tag, len(headline.words)):
        term, word = headline.terms[place], headline.words[place]
        if not term.content or term.word in exempt or is_postposition(word, term.language):
            continue
        if about_figures(term) or headline.having([place], "negation", "reporting", "quotative"):
            continue  # these have their own checks
        other_name = place in named and known(term.language).named([word])
        if not other_name and (slip := _slip(term, word, article)):
            right, there = slip
            key = "spelling.name" if place in named else "spelling.slip"
            yield finding(key, [word], [article.span(range(there, there + 1))], right=right)
            named.discard(place)
        elif place not in named and not article.supports(term):
            lacking.append(word)
    if named:
        yield finding("name.absent", _phrases(headline, named))
    if lacking:
        yield finding("unsupported.words", lacking)


def _phrases(headline: Passage, places: set[int]) -> list[str]:
    """Neighbouring words as one."""
    phrases: list[str] = []
    for place in sorted(places):
        joins = place - 1 in places and headline.gaps[place] == " "
        phrases.append((f"{phrases.pop()} " if joins else "") + headline.words[place])
    return phrases


def _slip(term: Term, spelling: str, article: Passage) -> tuple[str, int] | None:
    """If the word misspells one of the article's: the right word, and that one's place."""
    if article.has_stem(term):
        return None
    near = [
        (len(ours), len(places), ours, theirs, places[0])
        for other, places in islice(article.places.items(), _MOST_WORDS)
        if other.content and (other.word[0] in term.word[:2] or other.word[1:3] in term.word[:4])
        for ours in _forms(term)
        for theirs in _forms(other) | _opening(other, ours)
        if _one_slip(ours, theirs, term.language)
    ]
    if not near or not known(term.language).may_be_slip(term.word):
        return None
    *_, ours, right, place = max(near)
    if right == article.terms[place].word:
        right = article.words[place]
    written = spelling.lower() if spelling.lower().startswith(ours) else term.word
    right += written.removeprefix(ours)
    return right[0].upper() + right[1:] if spelling[0].isupper() else right, place


@lru_cache(2**14)  # a term is never long
def _forms(term: Term) -> set[str]:
    """The word, and what it starts with before an ending."""
    forms = {term.stem, *known(term.language).bases(term.word)}
    return {form for form in forms if term.word.startswith(form) and len(form) >= _SHORTEST}


def _opening(term: Term, like: str) -> set[str]:
    """How a longer word starts, if only its last letter differs from this, and sounds the same."""
    start = term.word[: len(like)]
    return {start} if start[:-1] == like[:-1] and romanised(start) == romanised(like) else set()


def _one_slip(ours: str, theirs: str, own: Language) -> bool:
    """Whether one letter or sign is changed, dropped, added or swapped, and not as an ending."""
    if abs(len(ours) - len(theirs)) > 1:
        return False
    start = shared_start(ours, theirs)
    end = shared_start(ours[start:][::-1], theirs[start:][::-1])
    a, b = ours[start : len(ours) - end], theirs[start : len(theirs) - end]
    if not (max(len(a), len(b)) == 1 or (len(a) == 2 and a == b[::-1])):
        return False
    # An ending adds to a word or changes its last vowel, but leaves its last consonant alone.
    ending = not end and len(a) < 2 and not (a.isalpha() and b.isalpha()) and a != theirs[-1]
    variant = any(ours.replace(*pair) == theirs.replace(*pair) for pair in known(own).variants)
    return not (variant or (own.suffixing and ending))
