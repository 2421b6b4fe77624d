"""Draft headlines for a batch of articles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest

from headsel.checking import Finding, written_length
from headsel.checking.checker import MAX_HEADLINE_CHARACTERS, Checker
from headsel.counting import Batch
from headsel.counting.style import HeadlineStyle
from headsel.generation.drafts.candidates import Candidate, find_candidates
from headsel.generation.drafts.chooser import overlap, score
from headsel.generation.drafts.items import Reader
from headsel.generation.drafts.statements import find_statements
from headsel.generation.drafts.worth import weigh_words
from headsel.languages import language
from headsel.scorers import Scorer

_OF_EACH_STATEMENT = 6  # candidates that the chooser sees
_SPARE_WORDS = 5  # how much longer than the usual headline a draft should be at most
_LONGEST = 40  # words, for a statement that cannot be shortened
_GOOD_ENOUGH = 0.7  # of the first draft's score, for a further one
_MOST_SHARED = 0.5  # of the stems that two drafts have between them
_SPARE_CHECKS = 3


@dataclass(frozen=True, slots=True)
class Draft:
    """A draft headline, for an editor to check and finish.

    Attributes:
        text: the headline.
        score: from 0 to 1, how much of a real headline's wording it can be expected to have.
        spans: each (start, end) of the article that it was made from, in code points.
        findings: what the check says of it.
    """

    text: str
    score: float
    spans: tuple[tuple[int, int], ...]
    findings: tuple[Finding, ...] = ()


def draft_headlines(
    batch: Batch,
    scorer: Scorer,
    style: HeadlineStyle,
    n: int,
    checkers: Sequence[Checker],
    max_chars: int | None = None,
) -> list[list[Draft]]:
    """For each article up to `n` distinct drafts, best first."""
    found = shortlists(batch, scorer, style.usual_length, max_chars)
    return [
        _choose(candidates, style.usual_length, n, checker, max_chars)
        for candidates, checker in zip(found, checkers, strict=True)
    ]


def shortlists(
    batch: Batch, scorer: Scorer, length: int, max_chars: int | None = None
) -> Iterator[list[Candidate]]:
    """Each article's candidates. Vague or long ones come only when there are no others."""
    if not len(batch.tokens):
        yield from ([] for _ in batch.texts)
        return
    reader = Reader(
        batch.tokens, batch.term_of_token, weigh_words(batch, scorer, batch.k or length)
    )
    most = length + _SPARE_WORDS
    for article, code in enumerate(batch.tokens.languages(batch.lexicon.preprocessing.language)):
        sound: list[Candidate] = []
        poor: list[Candidate] = []
        for statement in find_statements(list(reader.sentences(article, language(code)))):
            own: list[Candidate] = []
            for candidate in find_candidates(statement, length - 1, most):
                size = len(candidate.words)
                if size <= _LONGEST and not (
                    max_chars and written_length(candidate.text()) > max_chars
                ):
                    (poor if candidate.is_vague or size > most + 2 else own).append(candidate)
            sound += nlargest(_OF_EACH_STATEMENT, own, key=lambda c: overlap(c, length))
        yield sound or poor


def _choose(
    candidates: list[Candidate], length: int, n: int, checker: Checker, max_chars: int | None
) -> list[Draft]:
    """The best that differ. One that the check warns of is given only for want of any other."""
    ranked = sorted(((score(c, length), c) for c in candidates), key=lambda pair: -pair[0])
    drafts: list[Draft] = []
    warned: list[Draft] = []
    seen: list[set[int]] = []
    for value, candidate in ranked:
        if len(drafts) == n or len(warned) > _SPARE_CHECKS:
            break
        if drafts and value < _GOOD_ENOUGH * drafts[0].score:
            break
        stems = {term for item in candidate.words for term, _ in item.chances if term >= 0}
        if any(_alike(stems, other) for other in seen):
            continue
        text = candidate.text()
        if len(text) > MAX_HEADLINE_CHARACTERS:  # few words, but endless ones
            continue
        findings = tuple(checker.check(text, max_chars))
        draft = Draft(text, min(1.0, max(0.0, value)), candidate.spans(), findings)
        if any(found.level == "warning" and found.kind != "rule" for found in findings):
            warned.append(draft)
        else:
            drafts.append(draft)
            seen.append(stems)
    return drafts or warned[:1]


def _alike(one: set[int], other: set[int]) -> bool:
    """Whether one set of stems holds the other, or they share most of what they have."""
    shared = one & other
    return shared in (one, other) or len(shared) > _MOST_SHARED * len(one | other)
