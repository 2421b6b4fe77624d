"""What a user should know about a result, as a value that can travel with it."""

import logging
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias


class Notice(NamedTuple):
    """A message in a user's words. `kind` is a short, fixed name for programs, such as "script"."""

    kind: str
    message: str


Notify: TypeAlias = Callable[[Notice], object]


def log(notice: Notice) -> None:
    """Where a notice goes when the caller takes none: to the `headsel` logger, as a warning."""
    logging.getLogger("headsel").warning("%s", notice.message)


def log_once(notices: Iterable[Notice], said: set[Notice]) -> None:
    """Log those that are not yet in `said`, and add them to it."""
    for notice in notices:
        if notice not in said:
            said.add(notice)
            log(notice)
