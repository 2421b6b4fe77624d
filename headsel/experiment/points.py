"""A sweep's finished points, kept under keys that change with anything they depend on."""

import hashlib
import inspect
import json
import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import cloudpickle

from headsel.corpora.streams import StrPath
from headsel.errors import HeadselError

_OPENING = b'{"point": "'


class PointFile:
    """JSON Lines that are only ever added to. Without a path, nothing is kept."""

    def __init__(self, path: StrPath | None) -> None:
        self.finished: dict[str, Any] = {}
        self._path = None if path is None else Path(path)
        if not self._path:
            return
        with self._path.open("a+b") as file:  # a path that can't be written fails before any work
            file.seek(0)
            lines = file.read().strip().splitlines()
        if lines and not _OPENING.startswith(lines[0][: len(_OPENING)]):
            raise HeadselError(f"{path} is not a sweep's file of points; name another")
        for line in lines:
            with suppress(ValueError, KeyError, TypeError):  # it was cut off while being written
                record = json.loads(line)
                self.finished[record["point"]] = record["result"]

    def add(self, key: str, result: Any) -> None:
        self.finished[key] = result
        if self._path:
            with self._path.open("a", encoding="utf-8") as file:
                # The break comes first, so that it ends any half-written line.
                file.write("\n" + json.dumps({"point": key, "result": result}))


def key_of(*things: object) -> str:
    """A digest of JSON data, and of headsel's own code and data."""
    return hashlib.sha256(json.dumps([_installed(), things]).encode()).hexdigest()


def identify(thing: object) -> list[object]:
    """An object's state, and the files that define it or that its attributes name."""
    sources: list[object] = [*getattr(thing, "__dict__", {}).values()]
    for definition in (thing, *type(thing).__mro__):
        with suppress(TypeError, OSError):  # built in; or typed at a prompt, and pickled whole
            sources.append(inspect.getfile(definition))  # type: ignore[arg-type]
    return [hashlib.sha256(cloudpickle.dumps(thing)).hexdigest(), *map(stamp, sources)]


def stamp(name: object) -> list[tuple[str, int, int]]:
    """The size and time of a file, or of a folder's files. Nothing for what names neither."""
    if not isinstance(name, str | Path) or not name or not os.path.lexists(name):
        return []
    files = (path for path in [Path(name), *sorted(Path(name).rglob("*"))] if path.is_file())
    return [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files]


@cache
def _installed() -> str:
    paths = sorted(Path(__file__).parents[1].rglob("*"))
    files = (path for path in paths if path.is_file() and "__pycache__" not in path.parts)
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
