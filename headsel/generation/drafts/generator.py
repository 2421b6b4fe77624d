"""Headlines cut from the article's own clauses."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import takewhile
from math import inf

from headsel.checking import Finding, Rules
from headsel.common.batches import batches
from headsel.common.limits import MAX_HEADLINE_CHARACTERS
from headsel.counting import Batch
from headsel.evaluation.seen import seen_by
from headsel.generation.base import Brief, Draft, Seen, Written
from headsel.generation.drafts.candidates import Candidate, find_candidates
from headsel.generation.drafts.chooser import overlap, score
from headsel.generation.drafts.items import read_sentences
from headsel.generation.drafts.statements import find_statements
from headsel.generation.drafts.worth import weigh_words
from headsel.generation.guided import Guided
from headsel.languages import language
from headsel.scorers import Scorer
from headsel.text.structure import Structure

_OF_EACH_STATEMENT = 6  # candidates that the chooser sees
_SPARE_WORDS = 5  # how much longer than the usual headline a draft should be at most
_LONGEST = 40  # words, for a statement that cannot be shortened
_GOOD_ENOUGH = 0.7  # of the first draft's score, for a further one
_MOST_SHARED = 0.5  # of the stems that two drafts have between them
_SPARE_CHECKS = 3
_CHECKED_TOGETHER = 32  # articles


class Drafts(Guided):
    """Shortens the statement that holds the most of a selector's words."""

    libraries = ("xgboost",)

    def write(self, brief: Brief) -> list[Written]:
        """In each round every article offers its next candidate, so that the checks get a batch."""
        written = []
        found = shortlists(
            brief.batch, brief.scorer, brief.usual_length, brief.max_chars, brief.rules
        )
        for group in batches(enumerate(found), _CHECKED_TOGETHER):
            choices = {row: _Choice(own, brief.usual_length, brief.n) for row, own in group}
            while offers := [(row, text) for row, own in choices.items() if (text := own.offer())]:
                for (row, _), verdict in zip(offers, brief.check(offers), strict=True):
                    choices[row].judge(verdict.findings)
            written += [Written(own.drafts or own.warned[:1]) for own in choices.values()]
        return written

    def seen(self, bodies: Sequence[str]) -> Seen:
        return {**super().seen(bodies), "drafts": seen_by("drafts", bodies)}


def shortlists(
    batch: Batch,
    scorer: Scorer,
    length: int,
    max_chars: int | None = None,
    rules: Rules | None = None,
) -> Iterator[list[Candidate]]:
    """Each article's candidates. Vague or long ones come only when there are no others."""
    if not len(batch.tokens):
        yield from ([] for _ in batch.texts)
        return
    chances, structure = weigh_words(batch, scorer, batch.k or length), Structure(batch.tokens)
    most, count = length + _SPARE_WORDS, (rules or Rules()).length
    expected = language(batch.lexicon.preprocessing.language)
    for article, written_in in enumerate(batch.tokens.languages(expected)):
        sound: list[Candidate] = []
        poor: list[Candidate] = []
        sentences = read_sentences(batch, structure, chances, article, written_in)
        for statement in find_statements(list(sentences)):
            own: list[Candidate] = []
            for candidate in find_candidates(statement, length - 1, most):
                size = len(candidate.words)
                if size <= _LONGEST and not (max_chars and count(candidate.text()) > max_chars):
                    (poor if candidate.is_vague or size > most + 2 else own).append(candidate)
            sound += nlargest(_OF_EACH_STATEMENT, own, key=lambda c: overlap(c, length))
        yield sound or poor


class _Choice:
    """The best that differ. One that the check warns of is given only for want of any other."""

    def __init__(self, candidates: list[Candidate], length: int, n: int) -> None:
        scored = ((score(candidate, length), candidate) for candidate in candidates)
        self._ranked, self._n = iter(sorted(scored, key=lambda pair: -pair[0])), n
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

    def judge(self, findings: Sequence[Finding]) -> None:
        """Take what the checks found in the last offer."""
        draft, stems = self._offered
        if any(found.level == "warning" and found.kind != "rule" for found in findings):
            self.warned.append(draft)
        else:
            self.drafts.append(draft)
            self._seen.append(stems)
            self._least = _GOOD_ENOUGH * (self.drafts[0].score or 0)


def _alike(one: set[int], other: set[int]) -> bool:
    """Whether one set of stems holds the other, or they share most of what they have."""
    shared = one & other
    return shared in (one, other) or len(shared) > _MOST_SHARED * len(one | other)
