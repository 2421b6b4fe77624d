"""Makes the updates of one model take turns."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from headsel.common.notices import Notice, log
from headsel.errors import HeadselError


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
        # Leave nothing beside the model. Should two ever get through at once, `save` refuses one.
        if lock.lock_counter == 1:
            with suppress(OSError):
                Path(lock.lock_file).unlink()
        lock.release()
