"""Classes by name, and the texts that ask for them, such as "lm(alpha=2)" or "mine:Mine"."""

import ast
import re
import sys
from collections.abc import Mapping
from importlib import invalidate_caches
from inspect import isabstract, signature
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

from headsel.errors import HeadselError

T = TypeVar("T")

# A quoted text, which stays as it is, or else a value with no quote, bracket or space in it.
_BARE = re.compile(r"""'[^']*'|"[^"]*"|=\s*([^\s=,'"()[\]{}]+)(?=\s*[,)])""")
_NUMBER = re.compile(r"[-+]?(\d[\d_]*\.?\d*|\.\d+)([eE][-+]?\d+)?")


class Registry(Generic[T]):
    """The names of the subclasses of `base`.

    Args:
        base: the protocol that they follow.
        own: headsel's own, as `module:Class`. Each is imported when it is first asked for, so it
            may live in a later layer.
    """

    def __init__(self, base: type[Any], own: Mapping[str, str]) -> None:
        self._base, self._what, self._own = base, base.__name__.lower(), own
        self._users: dict[str, type[T]] = {}

    def register(self, name: str, kind: type[T]) -> None:
        """Name a class of your own. It can then be asked for, and saved, as headsel's can."""
        if not (isinstance(kind, type) and issubclass(kind, self._base)):
            base = self._base.__name__
            raise HeadselError(f"only a subclass of {base} can be registered; got {kind!r}")
        if (name := name.strip().lower()) in self._own:
            raise HeadselError(
                f"{name!r} is one of headsel's own {self._what}s; choose another name"
            )
        self._users[name] = kind

    def named(self, name: str) -> type[T] | None:
        """By its registered name alone. Model files come through here, so they import nothing."""
        return resolve_name(self._own[name]) if name in self._own else self._users.get(name)

    def name_of(self, given: T | type) -> str | None:
        """None for a class that has no name."""
        kind = given if isinstance(given, type) else type(given)
        path = f"{kind.__module__}:{kind.__qualname__}"
        names = [*self._own.items(), *self._users.items()]
        return next((name for name, own in names if own in (path, kind)), None)

    def make(self, text: str, /, **settings: Any) -> T:
        """From a name or `module:Class`, with settings given here or written as literals.

        A module gets imported, so the text must come from the user, never a file or a request.
        """
        name, written = name_and_settings(text)
        kind, settings = self.named(name.lower()) or self._import(name), written | settings
        taken = signature(kind).parameters
        takes_any = any(each.kind is each.VAR_KEYWORD for each in taken.values())
        if not takes_any and (unknown := settings.keys() - taken.keys()):
            own = ", ".join(sorted(taken)) or "none"
            raise HeadselError(f"{name} has no setting {min(unknown)!r}; it has {own}")
        try:
            return kind(**settings)
        except HeadselError:
            raise
        except (TypeError, ValueError) as error:
            raise HeadselError(f"can't make the {self._what} {text}: {error}") from error

    def _import(self, path: str) -> type[T]:
        if ":" not in path:
            names = ", ".join([*self._own, *self._users])
            raise HeadselError(
                f"there is no {self._what} {path!r}; choose from {names}, or module:Class"
            )
        if (folder := str(Path.cwd())) not in sys.path:
            sys.path.append(folder)  # last, so that no file there hides an installed package
        invalidate_caches()
        try:
            kind = resolve_name(path)
        except Exception as error:  # the module is the user's, and may raise anything
            raise HeadselError(
                f"can't import the {self._what} {path} ({type(error).__name__}: {error}); "
                "for the class Mine in mine.py, write mine:Mine"
            ) from error
        if not (isinstance(kind, type) and issubclass(kind, self._base)) or isabstract(kind):
            package, base = self._base.__module__.rpartition(".")[0], self._base.__name__
            needed = ", ".join(sorted(vars(self._base)["__abstractmethods__"]))
            raise HeadselError(
                f"{path} is not a subclass of {package}.{base} that defines {needed}"
            )
        return kind


def name_and_settings(text: str) -> tuple[str, dict[str, Any]]:
    """The parts of such a text. Nothing is run, and a bare word or path is a text.

    >>> name_and_settings("neural(model=runs/small-2, seed=1, top_k=none)")
    ('neural', {'model': 'runs/small-2', 'seed': 1, 'top_k': None})
    """
    name, bracket, rest = map(str.strip, text.partition("("))
    if not bracket:
        return name, {}
    try:
        match ast.parse(f"call({_BARE.sub(_quoted, rest)}", mode="eval").body:
            case ast.Call(ast.Name(), [], given):
                settings = {k.arg: ast.literal_eval(k.value) for k in given if k.arg}
                if len(settings) == len(given):
                    return name, settings
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    raise HeadselError(
        f"can't read the settings of {text!r}; write them as in lm(alpha=64, iterations=2), "
        "each once, with numbers, quoted texts, True, False or None"
    )


def _quoted(found: re.Match[str]) -> str:
    if not (bare := found[1]):
        return found[0]
    if bare.lower() in ("true", "false", "none"):  # as a text, "false" would be true
        return f"={bare.title()}"
    return f"={bare}" if _NUMBER.fullmatch(bare) else f"={bare!r}"
