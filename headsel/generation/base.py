"""What every generator does, and the generators' names."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from inspect import isabstract, signature
from pkgutil import resolve_name
from typing import Any

from headsel.errors import HeadselError
from headsel.generation.leaks import Seen
from headsel.scorers.registry import name_and_settings, resolve_users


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


# Each is imported when it is first asked for, so a generator may live in a later layer.
REGISTRY = {
    "opening": "headsel.generation.opening:Opening",
    "drafts": "headsel.generation.drafts.generator:Drafts",
    "neural": "headsel.neural.divhsk.plugin:Neural",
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
    """A generator by its name or `module:Class`, with settings here or as in "drafts(n=1)".

    A module gets imported, so the name must come from the user, and never from a file.
    """
    path, written = name_and_settings(name)
    settings = written | settings
    kind = _USERS.get(path.lower()) or _import_class(REGISTRY.get(path.lower(), path))
    try:
        signature(kind).bind(**settings)
    except TypeError as error:
        raise HeadselError(f"can't make the generator {path}: {error}") from error
    return kind(**settings)


def _import_class(path: str) -> type[Generator]:
    if ":" not in path:
        names = ", ".join([*REGISTRY, *_USERS])
        raise HeadselError(f"there is no generator {path!r}; choose from {names}, or module:Class")
    try:
        kind = resolve_name(path) if path in REGISTRY.values() else resolve_users(path)
    except (ImportError, AttributeError, ValueError) as error:
        raise HeadselError(f"can't import the generator {path}: {error}") from error
    if not (isinstance(kind, type) and issubclass(kind, Generator)) or isabstract(kind):
        raise HeadselError(f"{path} is not a subclass of Generator that defines generate")
    return kind
