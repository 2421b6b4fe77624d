"""A headline that says the reverse of its article, or tells of a graver event."""

from collections.abc import Iterator

from headsel.checking.findings import Finding
from headsel.checking.passage import Passage
from headsel.checking.statements import Source, Statement, pointing, rungs
from headsel.checking.terms import NEGATIONS, Term, akin
from headsel.text.lists import listed, word_classes

_SAYS_NO = (*NEGATIONS, "denial", "refusal")
_MOST_PLACES, _LONGEST_PLAIN = 200, 8  # words


def check_negation(statement: Statement) -> Iterator[Finding]:
    article, headline = statement.article, statement.headline
    if statement.asks:
        return
    for place in headline.having(statement.places, *NEGATIONS):
        if (against := _affirmed(statement, place)) is not None:
            whole = "negation" in headline.terms[place].cues and _is_plain(statement)
            sure = statement.close or (whole and article.language.grammar == "full")
            yield pointing("negation.added", article, against, headline.words[place], sure=sure)
    if not statement.has(*_SAYS_NO) and statement.cover >= 0.4:
        cue = statement.in_every_source(lambda source: _lost(statement, source))
        if cue is not None and not _kept_elsewhere(statement, cue):
            yield pointing("negation.lost", article, cue, sure=statement.close)


def _is_plain(statement: Statement) -> bool:
    """Whether it is short, and its source has enough of it, but for the word that was changed."""
    return len(statement.places) <= _LONGEST_PLAIN and statement.cover >= 0.5


def _affirmed(statement: Statement, place: int) -> int | None:
    """Where the article affirms what this word of the headline negates, unless it negates it."""
    article, headline = statement.article, statement.headline
    word = headline.terms[place]
    if not word.language.head_final:
        negated = [p for p in headline.near(place, 0, 3)[1:] if headline.terms[p].content][:1]
    elif word.content and len(word.stem) > 2 and article.find(word):
        negated = [place]
    else:
        negated = [p for p in headline.near(place, 1, 0)[:-1] if headline.terms[p].content]
    theirs = [p for ours in negated for p in article.find(headline.terms[ours])[:_MOST_PLACES]]
    if any(article.having(article.governing(p, 4), *_SAYS_NO) for p in theirs):
        return None
    if word.language.head_final and word.content and word in article.places:
        return None
    if any(article.having(source.places, *NEGATIONS) for source in statement.sources):
        return None
    return next((p for source in statement.sources for p in theirs if p in source.places), None)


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
    for place in () if statement.asks else statement.places:
        word = headline.terms[place]
        against = _prefixed(word, article)
        for side in sorted(_sides(word)):
            against = against or _opposed(statement, word, side)
        for theirs in against[:1]:
            agree = bool(_negating(headline, place, 2)) == bool(_negating(article, theirs, 2))
            if agree and not headline.find(article.terms[theirs]):
                sure = statement.close or _is_plain(statement)
                yield pointing(
                    "opposite.swapped", article, theirs, headline.words[place], sure=sure
                )
        if not against and (lesser := _lesser(statement, place)) is not None:
            yield pointing("opposite.graver", article, lesser, headline.words[place])


def _lesser(statement: Statement, place: int) -> int | None:
    """Where the article has a lesser event than this word's, if it nowhere goes as far."""
    article, headline = statement.article, statement.headline
    own = rungs(headline.terms[place])
    if not own or "unsure" in own or statement.has("modal", "hedge", *NEGATIONS):
        return None
    rung = min(own)
    lower = []
    for term, places in article.places.items():
        theirs = max((each for each in rungs(term) if each[:-1] == rung[:-1]), default="")
        if theirs >= rung and not all(_unreal(article, p) for p in places):
            return None
        if theirs and theirs < rung:
            lower += places
    return next((p for source in statement.related for p in lower if p in source.places), None)


def _unreal(article: Passage, place: int) -> bool:
    """Whether the article has an event only as in "nobody died" or "if convicted"."""
    return bool(article.having(article.governing(place, 2), "condition", *NEGATIONS))


def _sides(word: Term) -> frozenset[str]:
    return word_classes("opposites", word.language)(word.word)


def _reverse(side: str) -> str:
    return side[:-1] + ("-" if side[-1] == "+" else "+")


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
