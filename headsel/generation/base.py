"""What every generator does, and the generators' names."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Any

from headsel.errors import HeadselError


class Generator(ABC):
    """Writes headlines. Subclass it and define `generate`."""

    @abstractmethod
    def generate(self, bodies: Sequence[str]) -> list[list[str]]:
        """For each article its headlines, best first, whatever other articles come with it."""

    def describe(self) -> dict[str, object]:
        """The settings that change its headlines, for an evaluation's signature."""
        return {}


# Each is imported when it is first asked for, so a generator may live in a later layer.
REGISTRY = {
    "opening": "headsel.generation.opening:Opening",
    "drafts": "headsel.generation.drafts:Drafts",
    "neural": "headsel.neural.adapter:Neural",
}
_USERS: dict[str, type[Generator]] = {}


def register_generator(name: str, kind: type[Generator]) -> None:
    """Name a generator of your own, for `make_generator` and `evaluate`."""
    if not (isinstance(kind, type) and issubclass(kind, Generator)):
        raise HeadselError(f"only a subclass of Generator can be registered; got {kind!r}")
    if (name := name.strip().lower()) in REGISTRY:
        raise HeadselError(f"{name!r} is one of headsel's own generators; choose another name")
    _USERS[name] = kind


def make_generator(name: str, /, **settings: Any) -> Generator:
    """The generator of this name, made with these arguments."""
    key = name.strip().lower()
    if not (kind := resolve_name(REGISTRY[key]) if key in REGISTRY else _USERS.get(key)):
        names = ", ".join([*REGISTRY, *_USERS])
        raise HeadselError(f"there is no generator {name!r}; choose from {names}")
    return kind(**settings)
