"""Headlines cut from the article's own clauses."""

import re
from collections.abc import Iterator
from itertools import takewhile

from headsel.checking import Rules, Verdict
from headsel.common.batches import batches
from headsel.common.limits import MAX_HEADLINE_CHARACTERS
from headsel.common.notices import Notice
from headsel.generation.base import Brief, Draft, Written
from headsel.generation.drafts.chooser import Scored, rank, within
from headsel.generation.drafts.items import LONGEST, read_sentences
from headsel.generation.drafts.statements import find_statements
from headsel.generation.drafts.worth import weigh_words
from headsel.generation.guided import Guided
from headsel.languages import language
from headsel.text.structure import Structure
from headsel.text.words import WORD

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
        choices = (_Choice(row, ranked, brief) for row, ranked in enumerate(_ranked(brief)))
        written = []
        for group in batches(choices, _CHECKED_TOGETHER):
            # In each round every article offers its next candidate, so that the checks get a batch.
            while offers := [(own, offer) for own in group if (offer := own.offer())]:
                for final in False, True:  # the slow checks read only what the quick ones pass
                    texts = [(own.row, offer.candidate.text()) for own, offer in offers]
                    verdicts = zip(offers, brief.check(texts, final), strict=True)
                    offers = [it for it, verdict in verdicts if not _warns(verdict)]
                for own, offer in offers:
                    own.clean.append(offer)
            written += [own.written(brief.batch.texts[own.row]) for own in group]
        return written


def _ranked(brief: Brief) -> Iterator[list[Scored]]:
    """Each article's candidates."""
    batch, length = brief.batch, brief.usual_length
    if not len(batch.tokens):
        yield from ([] for _ in batch.texts)
        return
    chances = weigh_words(batch, brief.scorer, batch.k or length)
    structure, expected = Structure(batch.tokens), language(batch.lexicon.preprocessing.language)
    for row, own in enumerate(batch.tokens.languages(expected)):
        sentences = [*read_sentences(batch, structure, chances, row, own)]
        yield rank([*find_statements(sentences)], length)


def _warns(verdict: Verdict) -> bool:
    return any(found.level == "warning" and found.kind != "rule" for found in verdict.findings)


class _Choice:
    """The best that differ. One that the check warns of is given only for want of any other."""

    def __init__(self, row: int, ranked: list[Scored], brief: Brief) -> None:
        self._limit = brief.max_chars if ranked else None
        if self._limit:
            ranked = within(ranked, self._limit, (brief.rules or Rules()).length)
        self.row, self._ranked, self._n = row, iter(ranked), brief.n
        self._offered: list[Scored] = []
        self.clean: list[Scored] = []

    def offer(self) -> Scored | None:
        """The next that is worth a check, if another is wanted."""
        if len(self.clean) == self._n or len(self._offered) - len(self.clean) > _SPARE_CHECKS:
            return None
        least = _GOOD_ENOUGH * self.clean[0].score if self.clean else 0
        for each in takewhile(lambda it: it.score >= least, self._ranked):
            own = each.candidate
            known = any(_alike(own.stems, other.stems) for _, other in self.clean)
            if not known and len(own.text()) <= MAX_HEADLINE_CHARACTERS:  # a word may be endless
                self._offered.append(each)
                return each
        return None

    def written(self, story: str) -> Written:
        """The drafts, or why there are none."""
        if (best := self.clean or self._offered[:1]) or not WORD.search(story):
            return Written([Draft(own.text(), min(1.0, score), own.spans()) for score, own in best])
        if self._limit:
            cause = f"the story's news does not fit the limit of {self._limit} characters"
            return Written((), [Notice("no-draft-limit", f"no draft: {cause}")])
        unstopped = len(story.split()) > max(LONGEST * len(_STOP.findall(story)), 3)
        return Written((), [_NO_STOPS if unstopped else _NO_STATEMENT])


def _alike(one: set[int], other: set[int]) -> bool:
    """Whether one set of stems holds the other, or they share most of what they have."""
    shared = one & other
    return shared in (one, other) or len(shared) > _MOST_SHARED * len(one | other)
