"""Headlines cut from the article's own clauses."""

from collections.abc import Sequence

from headsel.generation.base import Generator
from headsel.selector import HeadlineSelector


class Drafts(Generator):
    """A fitted selector's `suggest`. The default is the bundled Telugu model."""

    def __init__(
        self, selector: HeadlineSelector | None = None, n: int = 3, k: int | str | None = None
    ) -> None:
        self.selector, self.n, self.k = selector or HeadlineSelector.pretrained(), n, k

    def generate(self, bodies: Sequence[str]) -> list[list[str]]:
        return self.selector.suggest(bodies, self.n, k=self.k)

    def describe(self) -> dict[str, object]:
        return {"scorer": self.selector.scorer_, "n": self.n, "k": self.k or self.selector.k_}
