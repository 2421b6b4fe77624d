"""What a user should know about a result, as a value that can travel with it."""

import logging
from collections.abc import Callable
from typing import NamedTuple, TypeAlias


class Notice(NamedTuple):
    """A message in a user's words. `kind` is a short, fixed name for programs, such as "script"."""

    kind: str
    message: str


Notify: TypeAlias = Callable[[Notice], object]


def log(notice: Notice) -> None:
    """Where a notice goes when the caller takes none: to the `headsel` logger, as a warning."""
    logging.getLogger("headsel").warning("%s", notice.message)
