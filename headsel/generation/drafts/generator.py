"""Headlines cut from the article's own clauses."""

from collections.abc import Sequence
from pathlib import Path

from headsel.evaluation.seen import seen_by
from headsel.generation.base import Generator
from headsel.generation.leaks import Seen, seen_by_selector
from headsel.selector import HeadlineSelector


class Drafts(Generator):
    """The `suggest` of a fitted selector or model file. The default is the bundled models."""

    libraries = ("xgboost",)

    def __init__(
        self,
        selector: HeadlineSelector | str | Path | None = None,
        n: int = 3,
        k: int | str | None = None,
    ) -> None:
        if isinstance(selector, str | Path):
            selector = HeadlineSelector.load(selector)
        self.selector, self.n, self.k = selector or HeadlineSelector.pretrained("auto"), n, k

    def generate(self, bodies: Sequence[str]) -> list[list[str]]:
        return self.selector.suggest(bodies, self.n, k=self.k)

    def describe(self) -> dict[str, object]:
        return {"scorer": self.selector.scorer_, "n": self.n, "k": self.k or self.selector.k_}

    def seen(self, bodies: Sequence[str]) -> Seen:
        return {**seen_by_selector(self.selector, bodies), "drafts": seen_by("drafts", bodies)}
