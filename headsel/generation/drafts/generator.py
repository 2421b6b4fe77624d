"""Headlines cut from the article's own clauses."""

import re
from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest
from itertools import pairwise, product, takewhile
from math import inf

from headsel.checking import Rules, Verdict
from headsel.common.batches import batches
from headsel.common.limits import MAX_HEADLINE_CHARACTERS
from headsel.common.notices import Notice
from headsel.counting import Batch
from headsel.evaluation.seen import seen_by
from headsel.generation.base import Brief, Draft, Seen, Written
from headsel.generation.drafts.candidates import Candidate, find_candidates
from headsel.generation.drafts.chooser import overlap, score
from headsel.generation.drafts.items import LONGEST, any_is, read_sentences
from headsel.generation.drafts.statements import Statement, find_statements
from headsel.generation.drafts.worth import weigh_words
from headsel.generation.guided import Guided
from headsel.languages import language
from headsel.scorers import Scorer
from headsel.text.structure import Structure
from headsel.text.words import WORD

_OF_EACH_STATEMENT = 6  # candidates that the chooser sees
_SPARE_WORDS = 5  # how much longer than the usual headline a draft should be at most
_FEWEST_WORDS = 3
_PAIRED = 4  # statements
_SHORT = 5  # words; under a limit, so few must come from a statement that is nearly the best
_STILL_NEWS, _NEARLY_BEST = 0.6, 0.8  # of the best score with no limit
_LEAST_KEPT = 0.7  # of the best draft's overlap, by one that is shortened further
_GOOD_ENOUGH = 0.6  # of the first draft's score, for a further one
_MOST_SHARED = 0.5  # of the stems that two drafts have between them
_SPARE_CHECKS = 3
_CHECKED_TOGETHER = 32  # articles
_STOP = re.compile(r"[.!?؟।॥۔](?!\w)")
_NO_STOPS = Notice(
    "no-draft-stops", "no draft: the text has too few full stops to tell where its sentences end"
)
_NO_STATEMENT = Notice(
    "no-draft", "no draft: no statement near the top of the story can stand alone as a headline"
)


class Drafts(Guided):
    """Shortens the statement that holds the most of a selector's words."""

    libraries = ("xgboost",)

    def write(self, brief: Brief) -> list[Written]:
        """In each round every article offers its next candidate, so that the checks get a batch."""
        written = []
        found = statements_of(brief.batch, brief.scorer, brief.usual_length)
        for group in batches(enumerate(found), _CHECKED_TOGETHER):
            choices = {row: _Choice(own, brief) for row, own in group}
            while offers := [(row, text) for row, own in choices.items() if (text := own.offer())]:
                verdicts = zip(offers, brief.check(offers), strict=True)
                passed = [offer for offer, verdict in verdicts if not _warns(verdict)]
                verdicts = zip(passed, brief.check(passed, final=True), strict=True)
                clean = {row for (row, _), verdict in verdicts if not _warns(verdict)}
                for row, _ in offers:
                    choices[row].judge(row in clean)
            written += [own.written(brief.batch.texts[row]) for row, own in choices.items()]
        return written

    def seen(self, bodies: Sequence[str]) -> Seen:
        return {**super().seen(bodies), "drafts": seen_by("drafts", bodies)}


def statements_of(batch: Batch, scorer: Scorer, length: int) -> Iterator[list[Statement]]:
    """Each article's, with the scorer's chance for every word."""
    if not len(batch.tokens):
        yield from ([] for _ in batch.texts)
        return
    chances, structure = weigh_words(batch, scorer, batch.k or length), Structure(batch.tokens)
    expected = language(batch.lexicon.preprocessing.language)
    for article, own in enumerate(batch.tokens.languages(expected)):
        yield [*find_statements([*read_sentences(batch, structure, chances, article, own)])]


def shortlist(
    statements: Sequence[Statement], length: int, fits: Callable[[str], bool] | None = None
) -> list[Candidate]:
    """An article's candidates. Vague or long ones come only when there are no others."""
    least, most = _FEWEST_WORDS if fits else length - 1, length + _SPARE_WORDS
    sound: list[Candidate] = []
    poor: list[Candidate] = []
    for statement in statements:
        own: list[Candidate] = []
        for candidate in find_candidates(statement, least, most):
            size = len(candidate.words)
            if 1 < size <= LONGEST and (not fits or fits(candidate.text())):
                (poor if candidate.is_vague or size > most + 2 else own).append(candidate)
        sound += nlargest(_OF_EACH_STATEMENT, own, key=lambda c: overlap(c, length))
    return sound + _pairs(statements, length) if sound and not fits else sound or poor


def _pairs(statements: Sequence[Statement], length: int) -> list[Candidate]:
    """Two opening statements in a row as one headline: "Blast in mine.. 51 dead"."""
    short = [
        [c for c in find_candidates(own, _FEWEST_WORDS, length + 2) if c.stands_alone]
        for own in statements[:_PAIRED]
        if own.sentence.language.after_kicker and own.items[-1].is_a("finite") and not own.speaker
    ]
    pairs = [
        second._replace(kicker=first.items)
        for firsts, seconds in pairwise(short)
        for first, second in product(firsts, seconds)
        if second.statement.place - first.statement.place <= 1
        and len(first.items) + len(second.items) <= length + _SPARE_WORDS
        and not first.items[-1].is_a("finite")
        and not {item.text for item in first.items} & {item.text for item in second.items}
    ]
    return nlargest(_OF_EACH_STATEMENT, pairs, key=lambda c: overlap(c, length))


def _ranked(candidates: list[Candidate], length: int) -> list[tuple[float, Candidate]]:
    return sorted(((score(each, length), each) for each in candidates), key=lambda pair: -pair[0])


def _within(
    brief: Brief, limit: int, statements: list[Statement], ranked: list[tuple[float, Candidate]]
) -> list[tuple[float, Candidate]]:
    """Those that fit and still tell the news. Any story has some short sentence that doesn't."""
    length, count = brief.usual_length, (brief.rules or Rules()).length
    top, best = ranked[0]
    fitting = [(value, c) for value, c in ranked if count(c.text()) <= limit]
    if count(best.text()) <= limit:
        return fitting
    whole = [c for value, c in fitting if value >= _STILL_NEWS * top and len(c.words) > _SHORT]
    news = [c.statement for value, c in ranked if value >= _NEARLY_BEST * top]
    short = shortlist([s for s in statements if s in news], length, lambda t: count(t) <= limit)
    key = max((pair for item in best.words for pair in item.chances), key=lambda pair: pair[1])[0]
    least = _LEAST_KEPT * overlap(best, length)
    short = [
        c
        for c in short
        if overlap(c, length) >= least
        and any(term == key for item in c.words for term, _ in item.chances)
        and not (c.statement.is_verbless or any_is(c.items[-2:], "teaser"))
    ]
    return _ranked([c for c in whole + short if c.stands_alone], length)


def _warns(verdict: Verdict) -> bool:
    return any(found.level == "warning" and found.kind != "rule" for found in verdict.findings)


class _Choice:
    """The best that differ. One that the check warns of is given only for want of any other."""

    def __init__(self, statements: list[Statement], brief: Brief) -> None:
        ranked = _ranked(shortlist(statements, brief.usual_length), brief.usual_length)
        self._limit = brief.max_chars if ranked else None
        if self._limit:
            ranked = _within(brief, self._limit, statements, ranked)
        self._ranked, self._n = iter(ranked), brief.n
        self._seen: list[set[int]] = []
        self._least = -inf
        self.drafts: list[Draft] = []
        self.warned: list[Draft] = []

    def offer(self) -> str | None:
        """The next text that is worth a check, if another is wanted."""
        if len(self.drafts) == self._n or len(self.warned) > _SPARE_CHECKS:
            return None
        for value, candidate in takewhile(lambda pair: pair[0] >= self._least, self._ranked):
            stems = {term for item in candidate.words for term, _ in item.chances if term >= 0}
            if any(_alike(stems, other) for other in self._seen):
                continue
            if len(text := candidate.text()) <= MAX_HEADLINE_CHARACTERS:  # a word may be endless
                self._offered = Draft(text, min(1.0, max(0.0, value)), candidate.spans()), stems
                return text
        return None

    def judge(self, clean: bool) -> None:
        """Take whether the last offer passed the checks."""
        draft, stems = self._offered
        if not clean:
            self.warned.append(draft)
        else:
            self.drafts.append(draft)
            self._seen.append(stems)
            self._least = _GOOD_ENOUGH * (self.drafts[0].score or 0)

    def written(self, story: str) -> Written:
        """The drafts, or why there are none."""
        if (drafts := self.drafts or self.warned[:1]) or not WORD.search(story):
            return Written(drafts)
        if self._limit:
            cause = f"the story's news does not fit the limit of {self._limit} characters"
            return Written((), [Notice("no-draft-limit", f"no draft: {cause}")])
        words, stops = len(story.split()), len(_STOP.findall(story))
        return Written(
            (), [_NO_STOPS if words > max(LONGEST * stops, _FEWEST_WORDS) else _NO_STATEMENT]
        )


def _alike(one: set[int], other: set[int]) -> bool:
    """Whether one set of stems holds the other, or they share most of what they have."""
    shared = one & other
    return shared in (one, other) or len(shared) > _MOST_SHARED * len(one | other)
