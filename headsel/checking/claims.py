"""A headline that is surer than its article: it drops whose claim this is, or a condition."""

from collections.abc import Iterator
from functools import partial

from headsel.checking.findings import Finding
from headsel.checking.passage import Passage
from headsel.checking.statements import Source, Statement, pointing, rungs
from headsel.checking.terms import NEGATIONS, Term
from headsel.text.lists import listed, word_classes

_SAYING = ("reporting", "alleging", "hearsay")
_LONGEST_SPEAKER, _SHORTEST_CLAIM = 5, 6  # words
_LIKELY, _SURE = 0.6, 0.75  # the share of a statement's words that its source must have


def check_attribution(statement: Statement) -> Iterator[Finding]:
    if statement.cover < _LIKELY or _attributed(statement):
        return
    article = statement.article
    cue = statement.in_every_source(lambda source: _claimed(statement, source))
    if cue is not None:
        case = "hearsay" if article.having([cue], "hearsay") else "claim"
        case = "cut" if statement.has("quotative") else case
        sure = statement.close or statement.cover >= _SURE or statement.has("wrongdoing")
        yield pointing(f"attribution.{case}", article, cue, sure=sure)


def _attributed(statement: Statement) -> bool:
    headline, places = statement.headline, statement.places
    if statement.asks or 2 * sum(place in headline.quotation for place in places) >= len(places):
        return True
    if headline.having(range(len(headline.words)), *_SAYING, "opining", "calling", "hedge"):
        return True
    if statement.has("modal") or any(rungs(t) & {"law1", "law2", "law3"} for t in headline.terms):
        return True  # "held for fraud" reports the charge
    if _tag_speaks(statement):
        return True
    first, last = headline.parts[0], headline.parts[-1]
    if first == last:
        return False
    signed = any(mark in headline.gaps[last.start] for mark in ":-–—")
    ends = (p for p in last if headline.terms[p].word in listed("after_speaker") and last.start > 2)
    if signed and next(ends, last.stop) - last.start <= min(_LONGEST_SPEAKER, last.start + 1):
        return True
    # "Speaker: claim" differs from "Topic: claim" in that the sentence has it beside its verb.
    article = statement.article
    named = article.find(headline.terms[first[-1]])[:50] if ":" in headline.gaps[first.stop] else []
    return any(article.having(article.near(place, 1, 2), *_SAYING) for place in named)


def _tag_speaks(statement: Statement) -> bool:
    """Whether the topic tag names someone who stands where a speaker does: after the claim."""
    sounds = {key for word in statement.tag if len(word.word) > 3 for key in word.sounds}
    terms, source = statement.article.terms, statement.sources[0]
    speaking = [p - 1 for p in source.places[1:] if _plays(terms[p], "speaking")]
    speakers = [*speaking, *range(source.matched[-1] + 1, source.places.stop)] if sounds else []
    return any(not sounds.isdisjoint(terms[place].sounds) for place in speakers)


def _plays(word: Term, role: str) -> bool:
    return role in word_classes("roles", word.language)(word.word)


def _claimed(statement: Statement, source: Source) -> Iterator[int]:
    """The words that make the shared words someone's claim."""
    article, matched = statement.article, source.matched
    middle = matched[len(matched) // 2]
    grave = _is_verdict(statement, source)
    verbs = ["alleging", *["opining"] * (statement.cover == 1)]
    verbs += ["reporting", "opining", "calling"] * grave
    quoted = article.quotation.get(middle, range(0))
    if len(quoted) >= _SHORTEST_CLAIM or (grave and quoted):
        before = range(article.sentence_of(max(quoted.start - 1, 0)).start, quoted.start)
        after = range(
            quoted.stop, article.sentence_of(min(quoted.stop, len(article.words) - 1)).stop
        )
        lifted = statement.cover == 1 and statement.close and not statement.tag
        yield from article.having([*after, *before], *verbs, *["reporting"] * lifted)
    closers = [p for p in article.having(source.places, "quotative") if p >= middle]
    for cue in article.having(source.places, *verbs, "hearsay"):
        if article.terms[cue].language.claim_follows_verb:
            ends = cue >= source.places.stop - 3
            reports = ends or sum(place > cue for place in matched) >= min(2, len(matched) - 1)
        elif article.having([cue], "hearsay"):
            reports = cue == source.places[-1] or cue - 1 in closers
        else:
            reports = any(closer <= cue for closer in closers) or cue - 1 in matched
            reports |= cue > matched[-1] and bool(article.having(matched[-1:], "judgement"))
        if reports:
            yield cue


def _is_verdict(statement: Statement, source: Source) -> bool:
    """Whether it accuses or judges: by its words, its speaker, or by saying what someone is."""
    article, last = statement.article, source.matched[-1]
    if statement.has("wrongdoing"):
        return True
    if article.having(source.places, "authority"):
        return False  # "the thief fled, police said"
    if statement.headline.having(statement.places[1:], "judgement"):
        return True
    if statement.cover < 1 or len(source.matched) < 3:
        return False
    if set(article.having(source.places, "partisan")) - set(source.matched):
        return True
    word, ending = article.terms[last], source.shared.get(statement.places[-1], [])
    verbless = last in ending and not word.cues and not _plays(word, "finite")
    closed = bool(article.having(article.near(last, 0, 1)[1:], "quotative"))
    return verbless and closed and statement.has("office")


def check_conditions(statement: Statement) -> Iterator[Finding]:
    article = statement.article
    cue = statement.in_every_source(lambda source: _qualifiers(statement, source))
    if cue is not None and statement.cover >= 0.5:
        whom = statement.cover == 1 or statement.has("office")
        yield pointing("condition.qualifier", article, cue, sure=statement.close and whom)
    if statement.cover < _LIKELY or statement.asks:
        return
    everywhere = range(len(statement.headline.words))
    for case, cues_of, kept in (
        ("undone", _undoing, ("denial", "refusal", *NEGATIONS)),
        ("if", _conditions, ("condition", "modal")),
        ("modal", _modals, ("modal", "hedge", "condition", "denial", *NEGATIONS)),
    ):
        if not statement.headline.having(everywhere, *kept):
            cue = statement.in_every_source(partial(cues_of, statement))
            if cue is not None:
                yield pointing(f"condition.{case}", article, cue, sure=statement.close)
                return


def _qualifiers(statement: Statement, source: Source) -> Iterator[int]:
    article, headline = statement.article, statement.headline
    for ours, places in source.shared.items():
        reach = 3 if headline.having([ours], "office") else 1
        cues = [article.having(article.near(p, reach, 0)[:-1], "qualifier") for p in places]
        if all(cues) and not headline.having(headline.near(ours, 3, 0), "qualifier"):
            between = range(cues[0][-1] + 1, places[0])
            named = article.having(places[:1], "office") or not article.having(
                article.near(places[0], 0, 1), "office"
            )
            if (
                named
                and not article.having(between, "office")
                and not headline.find(article.terms[cues[0][-1]])
            ):
                yield cues[0][-1]


def _undoing(statement: Statement, source: Source) -> Iterator[int]:
    article, matched = statement.article, source.matched
    for cue in article.having(source.places, "denial"):
        if not article.terms[cue].language.head_final:
            governs = any(0 < place - cue <= 3 for place in matched) or 0 < cue - matched[-1] <= 4
        else:
            governs = 0 < cue - matched[-1] <= 5
        if governs:
            yield cue


def _conditions(statement: Statement, source: Source) -> Iterator[int]:
    """The conditions on something that is still to happen."""
    article, matched = statement.article, source.matched
    for cue in article.having(source.places, "condition"):
        own = article.terms[cue].language
        if article.having(article.near(cue, 1, not own.head_final), "idiom"):
            continue
        if own.head_final:
            ending = article.terms[source.places[-1]]
            over = _plays(ending, "past") and not ending.cues
            governs = not over and cue < matched[len(matched) // 3]
        else:
            governs = bool(article.having(source.places, "future", "modal"))
        if governs:
            yield cue


def _modals(statement: Statement, source: Source) -> Iterator[int]:
    article, headline = statement.article, statement.headline
    for ours, places in source.shared.items():
        if not headline.terms[ours].language.head_final:
            infinitive = any(
                headline.terms[p].word in listed("infinitive") for p in headline.near(ours, 2, 0)
            )
            cues = [] if infinitive else [_modal(article, place, 2) for place in places]
        else:
            last = ours == max(source.shared) or places[-1] == source.matched[-1]
            cues = [_modal(article, place, 2 if last else 0) for place in places]
        if cues and all(cues):
            yield cues[0][0]


def _modal(article: Passage, place: int, reach: int) -> list[int]:
    found = article.having(article.governing(place, reach), "modal")
    found = [p for p in found if article.words[p] not in listed("not_modal")]
    return [p for p in found if not article.having([p], "future")]
