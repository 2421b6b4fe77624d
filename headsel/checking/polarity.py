"""A headline that says the reverse of its article: by a negation, or by an opposite."""

from collections.abc import Iterator

from headsel.checking.findings import Finding
from headsel.checking.passage import Passage
from headsel.checking.statements import Source, Statement, pointing
from headsel.checking.terms import NEGATIONS, Term, akin
from headsel.text.lists import listed, word_classes

_SAYS_NO = (*NEGATIONS, "denial", "refusal")
_MOST_PLACES, _TOP = 200, 120  # words


def check_negation(statement: Statement) -> Iterator[Finding]:
    article, headline = statement.article, statement.headline
    if statement.asks:
        return
    for place in headline.having(statement.places, *NEGATIONS):
        if (against := _affirmed(statement, place)) is not None:
            yield pointing("negation.added", article, against, headline.words[place])
    if not statement.has(*_SAYS_NO) and statement.cover >= 0.4:
        cue = statement.in_every_source(lambda source: _lost(statement, source))
        if cue is not None and not _kept_elsewhere(statement, cue):
            yield pointing("negation.lost", article, cue)


def _affirmed(statement: Statement, place: int) -> int | None:
    """Where the article affirms what this word of the headline negates, unless it negates it."""
    article, headline = statement.article, statement.headline
    word = headline.terms[place]
    if not word.language.head_final:
        negated = [p for p in headline.near(place, 0, 3)[1:] if headline.terms[p].content][:1]
    elif word.content and len(word.stem) > 2 and article.find(word):
        negated = [place]
    else:
        negated = headline.near(place, 1, 0)[:-1]
    theirs = [p for ours in negated for p in article.find(headline.terms[ours])[:_MOST_PLACES]]
    if any(article.having(article.governing(p, 4), *_SAYS_NO) for p in theirs):
        return None
    if word.language.head_final and word.content and word in article.places:
        return None
    if negated == [place] and theirs:  # the article has this very verb, and never with a no
        return theirs[0]
    # Where the article has other words for it, any no in a likely sentence may be the one.
    likely = statement.sources[:1] if theirs else statement.related
    if not likely or any(article.having(s.places, *NEGATIONS, "denial") for s in likely):
        return None
    return next((p for p in theirs if p in likely[0].places), likely[0].matched[0])


def _kept_elsewhere(statement: Statement, cue: int) -> bool:
    """Whether another part of the headline has this negation with the word before it."""
    article, headline = statement.article, statement.headline
    before = headline.find(article.terms[cue - 1])
    negated = [place for place in before if place not in statement.places]
    return any(headline.having(headline.near(place, 0, 1), *NEGATIONS) for place in negated)


def _lost(statement: Statement, source: Source) -> Iterator[int]:
    """The negations that govern a word of the statement wherever this sentence has it."""
    article = statement.article
    for ours, places in source.shared.items():
        final = statement.headline.terms[ours].language.head_final
        last = ours == max(source.shared) or places[-1] == source.matched[-1]
        cues = [_negating(article, place, 2 * last if final else 3) for place in places]
        if all(cues):
            yield cues[0][0]


def _negating(passage: Passage, place: int, reach: int) -> list[int]:
    found = passage.having(passage.governing(place, reach), "negation")
    found += passage.having(passage.governing(place, min(reach, 1)), "local_negation")
    return [p for p in found if not passage.having(passage.near(p, 0, 1)[1:], "exclusive")]


def check_opposites(statement: Statement) -> Iterator[Finding]:
    article, headline = statement.article, statement.headline
    for place in statement.places:
        word = headline.terms[place]
        against = _prefixed(word, article)
        for side in sorted(_sides(word)):
            against = (
                against or _in_its_place(statement, place, side) or _opposed(statement, word, side)
            )
            against = against or _only_opposed(article, word, side)
        for theirs in against[:1]:
            if bool(_negating(headline, place, 2)) == bool(_negating(article, theirs, 2)):
                yield pointing("opposite.swapped", article, theirs, headline.words[place])


def _sides(word: Term) -> frozenset[str]:
    return word_classes("opposites", word.language)(word.word)


def _reverse(side: str) -> str:
    return side[:-1] + ("-" if side[-1] == "+" else "+")


def _in_its_place(statement: Statement, place: int, side: str) -> list[int]:
    """The opposites that stand by the same neighbour, unless a word of its own side does too."""
    article, headline = statement.article, statement.headline
    if article.find(headline.terms[place]):
        return []
    beside = [
        there - (ours - place)
        for ours in headline.near(place, 1, 1)
        if headline.terms[ours].content
        for there in article.find(headline.terms[ours])[:_MOST_PLACES]
    ]
    sides = {p: _sides(article.terms[p]) for p in beside if 0 <= p < len(article.words)}
    if any(side in theirs for theirs in sides.values()):
        return []
    return [p for p, theirs in sides.items() if _reverse(side) in theirs]


def _opposed(statement: Statement, word: Term, side: str) -> list[int]:
    """The article's opposites of a word, if the likeliest sentences to have either have those."""
    article = statement.article
    other = _reverse(side)
    own = [statement.headline.terms[p] for p in statement.places]
    both = any(other in _sides(each) for each in own)
    found: list[int] = []
    strength = 0
    for source in sorted(statement.related, key=lambda s: -_support(statement, s, word)):
        support = _support(statement, source, word)
        if support < strength or not support:
            break
        agreeing = [p for p in source.places if side in _sides(article.terms[p])]
        opposing = [p for p in source.places if other in _sides(article.terms[p])]
        if not word.language.suffixing:  # whose short words have many senses, so look close by
            opposing = [p for p in opposing if any(abs(p - q) <= 3 for q in source.matched)]
        if agreeing and not (opposing and _nearer(statement, source, word, opposing, agreeing)):
            return []
        if opposing and not found and (agreeing or not both):
            found, strength = opposing, support
    return found


def _only_opposed(article: Passage, word: Term, side: str) -> list[int]:
    """The opposites near the top of an article that has no word of this side at all."""
    if not word.language.suffixing or any(side in _sides(each) for each in article.places):
        return []
    return [p for p, each in enumerate(article.terms[:_TOP]) if _reverse(side) in _sides(each)]


def _support(statement: Statement, source: Source, word: Term) -> int:
    return sum(statement.headline.terms[ours] != word for ours in source.shared)


def _nearer(
    statement: Statement, source: Source, word: Term, opposing: list[int], agreeing: list[int]
) -> bool:
    """In "gold rose, but silver fell": whether the headline's other words go with the opposite."""
    terms, headline = statement.article.terms, statement.headline
    ours = [p for p in source.shared if headline.terms[p] == word]
    clauses = {headline.clause[p] for p in ours} or set(headline.clause)
    once = [
        places[0]
        for p, places in source.shared.items()
        if len(places) == 1 and headline.clause[p] in clauses and not _sides(terms[places[0]])
    ]
    verbs = sorted(opposing + agreeing)
    owners = {next((verb for verb in verbs if verb > place), None) for place in once}
    same_form = any(akin(word, terms[p]) for p in agreeing)
    return same_form and bool(owners) and owners <= set(opposing)


def _prefixed(word: Term, article: Passage) -> list[int]:
    """The places of "unsafe" for "safe", or the reverse, when the article lacks the word itself."""
    if not word.content or article.find(word):
        return []
    prefixes = listed("reversing_prefixes")
    forms = [prefix + word.word for prefix in prefixes]
    forms += [word.word[len(prefix) :] for prefix in prefixes if word.word.startswith(prefix)]
    long_enough = (form for form in forms if min(len(form), len(word.word)) >= 4)
    return [
        place for form in long_enough for place in article.places.get(article.term(form), [])[:1]
    ]
