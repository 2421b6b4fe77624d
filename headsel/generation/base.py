"""What every generator does, and the generators' names."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from headsel.common.registry import Registry
from headsel.generation.leaks import Seen


class Generator(ABC):
    """Writes headlines. Subclass it and define `generate`."""

    libraries: Sequence[str] = ()  # packages whose versions change its headlines

    @abstractmethod
    def generate(self, bodies: Sequence[str]) -> list[list[str]]:
        """For each article its headlines, best first, whatever other articles come with it."""

    def describe(self) -> dict[str, object]:
        """The settings that change its headlines, for an evaluation's signature."""
        return {}

    def seen(self, bodies: Sequence[str]) -> Seen:
        """Which bodies it has learned from: `{"training": [bool]}`, with None if it can't tell."""
        return {}


REGISTRY = {
    "opening": "headsel.generation.opening:Opening",
    "drafts": "headsel.generation.drafts.generator:Drafts",
    "neural": "headsel.neural.divhsk.plugin:Neural",
}
_GENERATORS: Registry[Generator] = Registry(Generator, REGISTRY)
make_generator, register_generator = _GENERATORS.make, _GENERATORS.register
