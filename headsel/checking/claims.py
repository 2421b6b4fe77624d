"""A headline that is surer than its article: it drops whose claim this is, or a condition."""

from collections.abc import Iterator

from headsel.checking.findings import Finding
from headsel.checking.passage import Passage
from headsel.checking.statements import Source, Statement, pointing
from headsel.checking.terms import NEGATIONS, Term, akin
from headsel.text.lists import listed

_ATTRIBUTING = "reporting", "alleging", "hearsay", "opining", "calling", "hedge"
_LONGEST_SPEAKER, _SHORTEST_CLAIM = 5, 6  # words
_LIKELY = 0.6  # the share of a statement's words that its source must have


def check_attribution(statement: Statement, tag: list[Term]) -> Iterator[Finding]:
    """`tag` is the headline's topic tag, which may name the speaker."""
    if statement.cover < _LIKELY or _attributed(statement):
        return
    cue = statement.in_every_source(_claimed)
    if cue is not None and not _names_speaker(statement, tag, cue):
        case = "hearsay" if statement.article.having([cue], "hearsay") else "claim"
        case = "cut" if statement.has("quotative") else case
        sure = statement.close or statement.has("wrongdoing", "judgement", "quotative")
        yield pointing(f"attribution.{case}", statement.article, cue, sure=sure)


def _attributed(statement: Statement) -> bool:
    headline, places = statement.headline, statement.places
    if statement.asks or 2 * sum(place in headline.quotation for place in places) >= len(places):
        return True
    if headline.has(*_ATTRIBUTING) or statement.has("modal"):
        return True
    if any(rung.startswith("law") for term in headline.terms for rung in term.classes("gravity")):
        return True  # "held for fraud" reports the charge
    last = headline.parts[-1]
    if not last.start or set(headline.gaps[last.start]).isdisjoint(":-–—"):
        return False
    ends = (p for p in last if headline.terms[p].word in listed("after_speaker") and last.start > 2)
    return next(ends, last.stop) - last.start <= min(_LONGEST_SPEAKER, last.start + 1)


def _names_speaker(statement: Statement, tag: list[Term], cue: int) -> bool:
    """Whether the rest of the headline has a word that stands beside the verb of saying."""
    article, source, terms = statement.article, statement.sources[0], statement.headline.terms
    verbs = [cue, *(p for p in source.places if "speaking" in article.terms[p].classes("roles"))]
    beside = {place for verb in verbs for place in article.near(verb, 3, 2)} - {*source.matched}
    speakers = [article.terms[place] for place in beside if article.terms[place].content]
    rest = terms[: statement.places.start] + terms[statement.places.stop :]
    return any(akin(ours, theirs) for ours in rest for theirs in speakers) or any(
        len(ours.word) > 3 and ours.sounds & theirs.sounds for ours in tag for theirs in speakers
    )


def _claimed(statement: Statement, source: Source) -> Iterator[int]:
    """The words that make the shared words someone's claim."""
    article, matched = statement.article, source.matched
    middle, grave = matched[len(matched) // 2], _is_verdict(statement, source)
    verbs = ["alleging", *["opining"] * (statement.cover == 1)]
    verbs += ["reporting", "opining", "calling"] * grave
    quoted = article.quotation.get(middle, range(0))
    if len(quoted) >= (1 if grave else _SHORTEST_CLAIM):
        for outside in (min(quoted.stop, len(article.words) - 1), max(quoted.start - 1, 0)):
            frame = (place for place in article.sentence_of(outside) if place not in quoted)
            yield from article.having(frame, *verbs)
    closers = [p for p in article.having(source.places, "quotative") if p >= middle]
    for cue in article.having(source.places, *verbs, "hearsay"):
        judges = article.having(matched[-1:], "judgement", "wrongdoing") and cue > matched[-1]
        reports = bool(judges) or any(closer <= cue for closer in closers)
        if article.terms[cue].language.claim_follows_verb:
            reports |= cue >= source.places.stop - 3
            reports |= sum(place > cue for place in matched) >= min(2, len(matched) - 1)
        elif article.having([cue], "hearsay"):
            reports = cue == source.places[-1] or cue - 1 in closers
        if reports:
            yield cue


def _is_verdict(statement: Statement, source: Source) -> bool:
    """Whether it accuses or judges: by its words, its speaker, or by saying what someone is."""
    article, last = statement.article, source.matched[-1]
    if statement.has("wrongdoing") or article.having(source.places, "authority"):
        return statement.has("wrongdoing")  # not "the thief fled, police said"
    if statement.headline.having(statement.places[1:], "judgement"):
        return True
    verbless = not article.terms[last].cues and "finite" not in article.terms[last].classes("roles")
    closed = article.having(article.near(last, 0, 1), "quotative")
    calls = verbless and closed and statement.has("office")
    partisan = set(article.having(source.places, "partisan")) - set(source.matched)
    return statement.cover == 1 and len(source.matched) >= 3 and bool(calls or partisan)


def check_conditions(statement: Statement) -> Iterator[Finding]:
    if statement.cover < _LIKELY or statement.asks:
        return
    for case, cues_of, kept in (
        ("undone", _undoing, ("denial", "refusal", *NEGATIONS)),
        ("if", _conditions, ("condition", "modal")),
        ("modal", _modals, ("modal", "hedge", "condition", "denial", *NEGATIONS)),
        ("qualifier", _qualifiers, ("qualifier",)),
    ):
        cue = None if statement.headline.has(*kept) else statement.in_every_source(cues_of)
        if cue is not None:
            yield pointing(f"condition.{case}", statement.article, cue, sure=statement.close)
            return


def _qualifiers(statement: Statement, source: Source) -> Iterator[int]:
    """A "former" belongs to the office after it, so a bare name loses nothing."""
    article = statement.article
    for ours, places in source.shared.items():
        reach = 3 if statement.headline.having([ours], "office") else 1
        cues = [article.having(article.near(p, reach, 0)[:-1], "qualifier") for p in places]
        if all(cues) and (statement.cover == 1 or statement.has("office")):
            words = range(cues[0][-1], article.near(places[0], 0, 1)[-1] + 1)
            if article.having(words, "office")[:1] in ([], places[:1]):
                yield cues[0][-1]


def _undoing(statement: Statement, source: Source) -> Iterator[int]:
    article, matched = statement.article, source.matched
    for cue in article.having(source.places, "denial"):
        ahead = 0 if article.terms[cue].language.head_final else 3
        if 0 < cue - matched[-1] <= 4 or any(0 < place - cue <= ahead for place in matched):
            yield cue


def _conditions(statement: Statement, source: Source) -> Iterator[int]:
    """The conditions on something that is still to happen."""
    article, matched = statement.article, source.matched
    ending = article.terms[source.places[-1]]
    for cue in article.having(source.places, "condition"):
        if final := article.terms[cue].language.head_final:
            over = "past" in ending.classes("roles") and not ending.cues
            governs = not over and cue < matched[len(matched) // 3]
        else:
            governs = bool(article.having(source.places, "future", "modal"))
        if governs and not article.having(article.near(cue, 1, not final), "idiom"):
            yield cue


def _modals(statement: Statement, source: Source) -> Iterator[int]:
    for ours, cue in statement.governed(source, _modal):
        before = {statement.headline.terms[p].word for p in statement.headline.near(ours, 3, 0)}
        if before.isdisjoint(listed("infinitive")):
            yield cue


def _modal(article: Passage, place: int, reach: int) -> list[int]:
    found = article.having(article.governing(place, min(reach, 2)), "modal")
    found = [p for p in found if article.words[p] not in listed("not_modal")]
    return [p for p in found if not article.having([p], "future")]
