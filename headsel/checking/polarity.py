"""A headline that says the reverse of its article, or tells of a graver event."""

from collections.abc import Iterator

from headsel.checking.findings import Finding
from headsel.checking.passage import Passage
from headsel.checking.statements import Source, Statement, pointing
from headsel.checking.terms import NEGATIONS, Term
from headsel.text.lists import listed

_SAYS_NO = (*NEGATIONS, "denial", "refusal")
_MOST_PLACES, _LONGEST_PLAIN = 200, 8  # words
_REVERSE = str.maketrans("+-", "-+")


def check_negation(statement: Statement) -> Iterator[Finding]:
    article, headline = statement.article, statement.headline
    if statement.asks:
        return
    for place in headline.having(statement.places, *NEGATIONS):
        if (against := _affirmed(statement, place)) is not None:
            sure = statement.cover >= 0.5 if article.language.grammar == "full" else statement.close
            yield pointing("negation.added", article, against, headline.words[place], sure=sure)
    lost = statement.cover >= 0.4 and not (statement.has(*_SAYS_NO) or headline.has("negation"))
    if lost and (cue := statement.in_every_source(_lost)) is not None:
        yield pointing("negation.lost", article, cue, sure=statement.close)


def _affirmed(statement: Statement, place: int) -> int | None:
    """Where the article affirms what this word of the headline negates, unless it negates it."""
    article, headline = statement.article, statement.headline
    word = headline.terms[place]
    final = word.language.head_final
    if final and word.content and word in article.places:
        return None
    beside = headline.near(place, 1, 0)[:-1] if final else headline.near(place, 0, 3)[1:]
    negated = [headline.terms[p] for p in beside if headline.terms[p].content][:1]
    if final and word.content and len(word.stem) > 2 and article.find(word):
        negated = [word]
    theirs = [p for ours in negated for p in article.find(ours)[:_MOST_PLACES]]
    near = [q for p in theirs for q in article.near(p, 1 if final else 4, 4 if final else 1)]
    sources = [p for source in statement.sources for p in source.places]
    if article.having(near, *_SAYS_NO) or article.having(sources, *NEGATIONS):
        return None
    return next((p for p in sources if p in theirs), None)


def _lost(statement: Statement, source: Source) -> Iterator[int]:
    return (cue for _, cue in statement.governed(source, _negating))


def _negating(passage: Passage, place: int, reach: int) -> list[int]:
    found = passage.having(passage.governing(place, reach), "negation")
    found += passage.having(passage.governing(place, min(reach, 1)), "local_negation")
    return [p for p in found if not passage.having(passage.near(p, 0, 1)[1:], "exclusive")]


def check_opposites(statement: Statement) -> Iterator[Finding]:
    article, headline = statement.article, statement.headline
    plain = statement.close or (len(statement.places) <= _LONGEST_PLAIN and statement.cover >= 0.5)
    for place in () if statement.asks else statement.places:
        word, written = headline.terms[place], headline.words[place]
        against = _prefixed(word, article)
        for side in sorted(word.classes("opposites")):
            against = against or _opposed(statement, place, side)
        for theirs in against[:1]:
            agree = bool(_negating(headline, place, 2)) == bool(_negating(article, theirs, 2))
            if agree and not headline.find(article.terms[theirs]):
                sure = plain or word.language.suffixing
                yield pointing("opposite.swapped", article, theirs, written, sure=sure)
        if not against and (lesser := _lesser(statement, word)) is not None:
            yield pointing("opposite.graver", article, lesser, written)


def _lesser(statement: Statement, word: Term) -> int | None:
    """Where the article has a lesser event than this word's, if it nowhere goes as far."""
    article, own = statement.article, word.classes("gravity")
    if not own or "unsure" in own or statement.has("modal", "hedge", *NEGATIONS):
        return None
    rung, lower = min(own), list[int]()
    for term, places in article.places.items():
        theirs = max((r for r in term.classes("gravity") if r[:-1] == rung[:-1]), default="")
        # "Nobody died" and "if convicted" don't go as far.
        unreal = (article.having(article.governing(p, 2), "condition", *NEGATIONS) for p in places)
        if theirs >= rung and not all(unreal):
            return None
        lower += places if "" < theirs < rung else []
    return next((p for source in statement.related for p in lower if p in source.places), None)


def _opposed(statement: Statement, place: int, side: str) -> list[int]:
    """The article's opposites of a word, if the likeliest sentences to have either have those."""
    terms, reverse = statement.article.terms, side.translate(_REVERSE)
    if any(reverse in statement.headline.terms[p].classes("opposites") for p in statement.places):
        return []
    found, strength = list[int](), 1
    for source in sorted(statement.related, key=lambda each: -len(each.shared.keys() - {place})):
        others = [places for ours, places in source.shared.items() if ours != place]
        if len(others) < strength:
            break
        sided = [p for p in source.places if terms[p].classes("opposites") & {side, reverse}]
        if place in source.shared:  # in "gold rose, but silver fell", each goes with the next
            once = [places[0] for places in others if len(places) == 1]
            own = source.shared[place][0]
            sided = [next((p for p in sided if p > other), own) for other in once] or sided
        if any(side in terms[p].classes("opposites") for p in sided):
            return []
        if not statement.headline.terms[place].language.suffixing:  # short words have many senses
            sided = [p for p in sided if any(abs(p - q) <= 3 for q in source.matched)]
        if sided and not found:
            found, strength = sided, len(others)
    return found


def _prefixed(word: Term, article: Passage) -> list[int]:
    """The places of "unsafe" for "safe", or the reverse, when the article lacks the word itself."""
    if not word.content or len(word.word) < 4 or article.find(word):
        return []
    prefixes = listed("reversing_prefixes")
    forms = [form for each in prefixes for form in (each + word.word, word.word.removeprefix(each))]
    return [p for f in forms if len(f) >= 4 for p in article.places.get(article.term(f), [])]
