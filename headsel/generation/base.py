"""What every generator does, what a selector gives it, and the generators' names."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from headsel.checking import Check, Finding, Pair, Rules, Verdict
from headsel.common.arrays import Array
from headsel.common.notices import Notice
from headsel.common.registry import Registry
from headsel.counting import Batch
from headsel.errors import HeadselError
from headsel.scorers import Scorer
from headsel.scorers.picking import Word

# For each part of a system that learns, whether it has seen each body. None where it can't tell.
Seen: TypeAlias = Mapping[str, Array | Sequence[bool] | None]


@dataclass(frozen=True, slots=True)
class Draft:
    """A draft headline, for an editor to check and finish.

    Attributes:
        text: the headline.
        score: from 0 to 1, how much of a real headline's wording it can be expected to have.
            None if its generator can't tell.
        spans: each (start, end) of the article that it was cut from, in code points.
        findings: what the checks say of it. The selector adds these to any of the
            generator's own, and fills in `risk` and `checks`.
        risk: from 0 to 1, as in an `Answer`.
        checks: those that ran: "words", and maybe "meaning".
    """

    text: str
    score: float | None = None
    spans: tuple[tuple[int, int], ...] = ()
    findings: tuple[Finding, ...] = ()
    risk: float = 0.0
    checks: tuple[str, ...] = ()


class Written(NamedTuple):
    """One article's headlines, best first. If a generator fails for it, a `Failure` says why."""

    drafts: Sequence[Draft] = ()
    notices: Sequence[Notice] = ()


@dataclass(frozen=True)
class Brief:
    """What a selector knows of some articles, and what it asks of a generator.

    Attributes:
        batch: the articles as a scorer takes them; `batch.texts` are their stories.
        scorer: the selector's, fitted.
        words: for each article its headline words, best first.
        usual_length: of a training headline, in words.
        n: how many headlines an article needs at most.
        max_chars: the room for one, as `rules` count, if it is limited.
        rules: the desk's own, if it has any.
        checks: the quick ones, for a generator to choose among its candidates.
        final_checks: all that its headlines will meet, which may be slow.
    """

    batch: Batch
    scorer: Scorer
    words: Sequence[Sequence[Word]]
    usual_length: int
    n: int
    max_chars: int | None
    rules: Rules | None
    checks: Check
    final_checks: Check

    def check(self, headlines: Iterable[tuple[int, str]], final: bool = False) -> list[Verdict]:
        """What the checks will say of each (article's row, headline). No pair is checked twice."""
        pairs = [Pair(self.batch.texts[row], text, cut=True) for row, text in headlines]
        return (self.final_checks if final else self.checks).check(pairs)


class Generator(ABC):
    """Writes headlines. Subclass it and define `generate`."""

    libraries: Sequence[str] = ()  # packages whose versions change its headlines
    remote = False  # whether it sends articles to a server; if so it must be safe for threads

    @abstractmethod
    def generate(self, bodies: Sequence[str]) -> list[list[str]]:
        """For each article its headlines, best first, whatever other articles come with it."""

    def write(self, brief: Brief) -> list[Written]:
        """What a selector calls. The default is `generate`, for the articles that are not blank."""
        bodies = {row: body for row, body in enumerate(brief.batch.texts) if body.strip()}
        found = dict(zip(bodies, generated(self, [*bodies.values()]), strict=True))
        return [Written([*map(Draft, found.get(row, ()))]) for row in range(len(brief.batch))]

    def written(self, bodies: Sequence[str]) -> list[Written]:
        """What an evaluation calls: `generate`, with any notices."""
        return [Written([*map(Draft, own)]) for own in generated(self, bodies)]

    def describe(self) -> dict[str, object]:
        """The settings that change its headlines, for an evaluation's signature."""
        return {}

    def seen(self, bodies: Sequence[str]) -> Seen:
        """Which bodies it has learned from: `{"training": [bool]}`, with None if it can't tell."""
        return {}


def generated(generator: Generator, bodies: Sequence[str]) -> list[list[str]]:
    """`generator.generate`, with a plain error for an answer of the wrong shape."""
    found = _listed(generator.generate(bodies) if len(bodies) else [])
    rows = [_listed(own) for own in found]
    if len(rows) != len(bodies) or not all(isinstance(text, str) for own in rows for text in own):
        raise HeadselError(f"{type(generator).__name__} must give a list of texts for each article")
    return rows


def _listed(given: object) -> list[Any]:
    """The items of a list, an array or the like. Anything else, a bare text too, is [None]."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [None]


REGISTRY = {
    "opening": "headsel.generation.opening:Opening",
    "drafts": "headsel.generation.drafts.generator:Drafts",
    "neural": "headsel.neural.divhsk.plugin:Neural",
    "chat": "headsel.generation.chat.generator:Chat",
}
_GENERATORS: Registry[Generator] = Registry(Generator, REGISTRY)
make_generator, register_generator = _GENERATORS.make, _GENERATORS.register
