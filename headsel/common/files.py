"""Writing a file whole or not at all, and never over one that headsel did not write."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from headsel.errors import HeadselError


class Output(NamedTuple):
    """A kind of file that a user names and we write. It is known again by what it holds."""

    name: str
    is_ours: Callable[[BinaryIO], bool]

    def check(self, path: Path) -> None:
        """Only an empty file or one of this kind may go. Call it before any long work."""
        if not path.exists():
            return
        if not path.is_file():
            kind = "a folder" if path.is_dir() else "not an ordinary file"
            raise HeadselError(f"cannot write {path}: it is {kind}; give a file's name")
        if not os.access(path, os.W_OK):
            raise HeadselError(f"cannot write {path}: it is read-only")
        with path.open("rb") as file:
            if path.stat().st_size and not self.is_ours(file):
                raise HeadselError(
                    f"{path} is not {self.name}, and would be lost; give another name"
                )

    @contextmanager
    def writing(self, path: Path) -> Iterator[BinaryIO]:
        """`check`, and then `replacing`. A link stays a link."""
        try:
            self.check(path)
            with replacing(path.resolve()) as file:
                yield file
        except OSError as error:
            raise HeadselError(f"cannot write {path}: {error.strerror or error}") from error


def stamp(path: str | os.PathLike[str]) -> tuple[int, ...]:
    """What differs once a file is written again, or may be read by others. Empty for no file."""
    try:
        found = Path(path).stat()
    except OSError:
        return ()
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_mode, found.st_uid


@contextmanager
def replacing(target: Path) -> Iterator[BinaryIO]:
    """Write beside `target` and then rename, so that a failure leaves any old file whole."""
    scratch = target.with_name(f".headsel-{secrets.token_hex(8)}.part")
    try:
        with scratch.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            scratch.chmod(target.stat().st_mode)
        scratch.replace(target)
    finally:
        with suppress(OSError):  # it was renamed, or never made
            scratch.unlink()
