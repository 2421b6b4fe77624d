"""What every check does: it takes headlines with their articles, many at a time."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from math import prod
from typing import NamedTuple

from headsel.checking.findings import Finding, has_warning, weight
from headsel.common.notices import Notice

# These warnings are mostly false where the model's doubt is this low, and become hints. It is no
# judge of the other kinds: it passes a claim stated as fact.
_ARBITRATED, _SURE = ("negation", "opposite", "condition"), 0.1


class Pair(NamedTuple):
    """An article and a headline for it.

    `cut` marks a generator's headline, which may be a whole sentence of the story.
    """

    body: str
    headline: str
    cut: bool = False


class Verdict(NamedTuple):
    """What was found in a headline, warnings first, and what the check could not look for.

    `doubt` is a model's probability that the headline is wrong. `checks` names those that ran.
    """

    findings: tuple[Finding, ...] = ()
    notices: tuple[Notice, ...] = ()
    doubt: float = 0.0
    checks: tuple[str, ...] = ()

    @property
    def risk(self) -> float:
        """From 0 to 1, to rank by. It is 0.5 or more with a warning, and less without one."""
        sound = (1 - self.doubt) * prod(1 - weight(each) for each in self.findings)
        return round(1 - sound / 2 if has_warning(self.findings) else 0.49 * (1 - sound), 5)


class Check(ABC):
    """Holds headlines against their articles. It is given a batch, so that a model can be one."""

    @abstractmethod
    def check(self, pairs: Sequence[Pair]) -> list[Verdict]:
        """A verdict for each pair, whatever other pairs come with it."""

    def describe(self) -> str:
        """What its verdicts depend on, for an evaluation's signature."""
        return type(self).__name__


class Checks(Check):
    """Several checks as one. It remembers its verdicts, so make one for each batch of articles."""

    def __init__(self, *checks: Check) -> None:
        self._checks = checks
        self._known: dict[Pair, Verdict] = {}

    def check(self, pairs: Sequence[Pair]) -> list[Verdict]:
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in self._known]:
            for pair, *verdicts in zip(new, *(c.check(new) for c in self._checks), strict=True):
                self._known[pair] = joined(verdicts)
        return [self._known[pair] for pair in pairs]


def joined(verdicts: Sequence[Verdict]) -> Verdict:
    """Several verdicts on one headline as one."""
    findings = [each for verdict in verdicts for each in verdict.findings]
    doubt = max(own.doubt for own in verdicts)
    checks = tuple(each for own in verdicts for each in own.checks)
    if "meaning" in checks and doubt < _SURE:
        findings = [replace(f, level="hint") if f.kind in _ARBITRATED else f for f in findings]
    findings.sort(key=lambda each: each.level != "warning")
    notices = tuple(each for own in verdicts for each in own.notices)
    return Verdict(tuple(findings), notices, doubt, checks)
