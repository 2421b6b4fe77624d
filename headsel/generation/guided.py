"""Generators that build on a selector's words."""

import copy
from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import headsel
from headsel.common.progress import track
from headsel.generation.base import Brief, Generator, Seen, Written
from headsel.scorers.picking import check_count

_USUAL = 3


class Guided(Generator):
    """Subclass it and define `write`. Asked to `generate` alone, it gets its brief from `selector`.

    Args:
        selector: fitted, or a model file. The default is the bundled models.
        n: how many headlines to write at most; by default 3, or as many as a selector asks for.
        k: how many of the selector's words to build on.
    """

    def __init__(
        self,
        selector: "headsel.HeadlineSelector | str | Path | None" = None,
        n: int | None = None,
        k: int | str | None = None,
    ) -> None:
        if isinstance(selector, str | Path):
            selector = headsel.HeadlineSelector.load(selector)
        self.selector, self.n, self.k = selector, None if n is None else check_count(n, "n"), k

    @abstractmethod
    def write(self, brief: Brief) -> list[Written]:
        """For each article of the brief its headlines, whatever other articles come with it."""

    def generate(self, bodies: Sequence[str]) -> list[list[str]]:
        return self._guide.suggest(bodies, self.n or _USUAL, k=self.k, generator=self._bare())

    def written(self, bodies: Sequence[str]) -> list[Written]:
        found = self._guide.stream(
            bodies, self.k, drafts=self.n or _USUAL, generator=self._bare(), meaning=False
        )
        return [Written(own.drafts, own.notices) for own in track(found, "Writing", len(bodies))]

    def _bare(self) -> "Guided":
        writer = copy.copy(self)
        writer.selector = writer.k = None
        return writer

    def describe(self) -> dict[str, object]:
        return {"scorer": self._guide.scorer_, "n": self.n or _USUAL, "k": self.k or self._guide.k_}

    def seen(self, bodies: Sequence[str]) -> Seen:
        from headsel.generation.leaks import seen_by_selector  # only an evaluation needs this

        return seen_by_selector(self._guide, bodies)

    @cached_property
    def _guide(self) -> "headsel.HeadlineSelector":
        return self.selector or headsel.HeadlineSelector.pretrained("auto")
