"""What every check does: it takes headlines with their articles, many at a time."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from headsel.checking.findings import Finding
from headsel.common.notices import Notice
from headsel.scorers.picking import Word


class Pair(NamedTuple):
    """An article and a headline for it. `words` are the selector's picks, best first.

    `cut` marks a generator's headline, which may be a whole sentence of the story.
    """

    body: str
    headline: str
    words: tuple[Word, ...] = ()
    cut: bool = False


class Verdict(NamedTuple):
    """What was found in a headline, warnings first, and what the check could not look for."""

    findings: tuple[Finding, ...] = ()
    notices: tuple[Notice, ...] = ()


class Check(ABC):
    """Holds headlines against their articles. It is given a batch, so that a model can be one."""

    @abstractmethod
    def check(self, pairs: Sequence[Pair]) -> list[Verdict]:
        """A verdict for each pair, whatever other pairs come with it."""


class Checks(Check):
    """Several checks as one. It remembers its verdicts, so make one for each batch of articles."""

    def __init__(self, *checks: Check) -> None:
        self._checks = checks
        self._known: dict[Pair, Verdict] = {}

    def check(self, pairs: Sequence[Pair]) -> list[Verdict]:
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in self._known]:
            for pair, *verdicts in zip(new, *(c.check(new) for c in self._checks), strict=True):
                self._known[pair] = _joined(verdicts)
        return [self._known[pair] for pair in pairs]


def _joined(verdicts: Sequence[Verdict]) -> Verdict:
    findings = [each for verdict in verdicts for each in verdict.findings]
    findings.sort(key=lambda each: each.level != "warning")
    return Verdict(tuple(findings), tuple(each for own in verdicts for each in own.notices))
