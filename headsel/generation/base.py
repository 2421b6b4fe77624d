"""What every generator does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence


class Generator(ABC):
    """Writes headlines. Subclass it and define `generate`."""

    @abstractmethod
    def generate(self, bodies: Sequence[str]) -> list[list[str]]:
        """For each article its headlines, best first, whatever other articles come with it."""

    def describe(self) -> dict[str, object]:
        """The settings that change its headlines, for an evaluation's signature."""
        return {}
