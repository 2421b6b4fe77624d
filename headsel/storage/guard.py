"""Keeps a save from destroying another process's update."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Self

from headsel.common.notices import Notice, log
from headsel.errors import HeadselError


class Origin(NamedTuple):
    """A model file as it was when it was read. Every save makes a new file, which then differs."""

    path: Path
    stamp: tuple[int, int, int]

    @classmethod
    def of(cls, path: Path) -> Self:
        status = path.stat()
        return cls(path.resolve(), (status.st_ino, status.st_size, status.st_mtime_ns))

    def check_unchanged(self, target: Path) -> None:
        if target.exists() and target.resolve() == self.path and self.of(target) != self:
            raise HeadselError(
                f"{target} was saved again after this model was read from it, and that work would "
                "be lost; load it again and repeat the update, or save under another name"
            )


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for any other process that is writing this model. A thread may take it twice."""
    from filelock import FileLock, Timeout

    target = path.resolve()
    lock = FileLock(target.with_name(f".{target.name[:200]}.lock"), is_singleton=True)
    try:
        target.parent.stat()  # the lock would make a missing folder
        lock.acquire(timeout=1)
    except Timeout:
        log(Notice("waiting", f"waiting for another update of {path} to finish"))
        lock.acquire()
    except OSError as error:
        raise HeadselError(f"cannot write {path}: {error.strerror or error}") from error
    try:
        yield
    finally:
        # Leave nothing beside the model. Should two ever get through at once, `Origin` stops one.
        if lock.lock_counter == 1:
            with suppress(OSError):
                Path(lock.lock_file).unlink()
        lock.release()
