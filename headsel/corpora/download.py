"""Get a published file: from the data folder, else once from its pinned address."""

import hashlib
import os
import queue
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from headsel.common.files import replacing
from headsel.common.notices import Notice, Notify, log
from headsel.errors import HeadselError

_ORIGIN = "https://raw.githubusercontent.com"
_PATIENCE_SECONDS = 3.0  # for each piece of the download, the first one included
_PIECE_BYTES = 8192
_MAX_BYTES = 64 * 2**20  # many times either file


class CorpusUnavailable(HeadselError):
    """A named corpus is neither on disk nor reachable."""


def data_folder() -> Path:
    """Where named corpora are kept: HEADSEL_DATA, else the user's cache folder."""
    chosen = os.environ.get("HEADSEL_DATA")
    return Path(chosen).expanduser() if chosen else user_cache_path("headsel", appauthor=False)


@dataclass(frozen=True)
class PinnedFile:
    """A file of a public repository, fixed by commit and checksum."""

    corpus: str
    repository: str
    commit: str
    path: str
    sha256: str

    @property
    def _name(self) -> Path:
        return Path(self.corpus, Path(self.path).name)

    @property
    def location(self) -> Path:
        """Where it is or will be: in the data folder, or the cache if that is read-only."""
        wanted = data_folder() / self._name
        nearest = next(folder for folder in wanted.absolute().parents if os.path.lexists(folder))
        if os.path.lexists(wanted) or os.access(nearest, os.W_OK):
            return wanted
        return user_cache_path("headsel", appauthor=False) / self._name

    def fetch(self, notify: Notify = log) -> Path:
        """The path of a checked copy, which is downloaded if there is none."""
        path = self.location
        if not path.exists():
            self._download(path, notify)
        elif hashlib.sha256(path.read_bytes()).hexdigest() != self.sha256:
            raise HeadselError(
                f"{path} has the wrong SHA-256 checksum for the corpus '{self.corpus}'; "
                "delete it, and it will be downloaded again"
            )
        return path

    def _download(self, path: Path, notify: Notify) -> None:
        origin = (os.environ.get("HEADSEL_MIRROR") or _ORIGIN).rstrip("/")
        route, content = f"{self.repository}/{self.commit}/{self.path}", bytearray()
        try:
            for piece in _pieces(f"{origin}/{route}"):
                if not content:
                    notify(Notice("download", f"downloading the corpus to {path.parent}"))
                content += piece
            if hashlib.sha256(content).hexdigest() != self.sha256:
                raise HeadselError(
                    f"the download of the corpus '{self.corpus}' has the wrong SHA-256 checksum "
                    "and was discarded; check HEADSEL_MIRROR and any proxy"
                )
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as file:
                file.write(content)
        except OSError as error:
            raise CorpusUnavailable(
                f"the corpus '{self.corpus}' is not on disk and could not be downloaded "
                f"({error.strerror or error}). To get it, save {_ORIGIN}/{route} as "
                f"{data_folder() / self._name}, or set HEADSEL_DATA to a folder that has it, "
                "or HEADSEL_MIRROR to a server that does"
            ) from error


def _pieces(url: str) -> Iterator[bytes]:
    """A download that gives up quickly. One past the limit is cut, and so fails its checksum.

    A socket's timeout does not cover looking up the host, starts again for each of the host's
    addresses, and is never reached by a server that sends a trickle. So the request runs in a
    thread, and the waiting is done here.
    """
    import requests

    pieces: queue.Queue[bytes | Exception | None] = queue.Queue()

    def request() -> None:
        try:
            with requests.get(url, stream=True, timeout=2 * _PATIENCE_SECONDS) as response:
                response.raise_for_status()
                for piece in response.iter_content(_PIECE_BYTES):
                    if response.raw.tell() > _MAX_BYTES:
                        break
                    pieces.put(piece)
        except Exception as error:
            pieces.put(error)
        pieces.put(None)

    threading.Thread(target=request, daemon=True).start()
    try:
        while (piece := pieces.get(timeout=_PATIENCE_SECONDS)) is not None:
            if isinstance(piece, Exception):
                raise ConnectionError(piece) from piece
            yield piece
    except queue.Empty:
        raise TimeoutError(f"no answer in {_PATIENCE_SECONDS:g} seconds") from None
