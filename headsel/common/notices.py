"""What a user should know about a result, as a value that can travel with it."""

import logging
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias


class Notice(NamedTuple):
    """A message in a user's words. `kind` is a short, fixed name for programs, such as "script"."""

    kind: str
    message: str


class Failure(Notice):
    """Why an article has no answer, through no fault of its own. Asking again may mend it."""


Notify: TypeAlias = Callable[[Notice], object]


def log(notice: Notice) -> None:
    """Where a notice goes when the caller takes none: to the `headsel` logger, as a warning."""
    logging.getLogger("headsel").warning("%s", notice.message)


def log_for(article: str, notices: Iterable[Notice], said: set[Notice]) -> None:
    """`log_once`, but a failure is logged each time, with its article's id."""
    for notice in notices:
        if isinstance(notice, Failure):
            log(Notice(notice.kind, f"no headline for article {article}: {notice.message}"))
        else:
            log_once([notice], said)


def log_once(notices: Iterable[Notice], said: set[Notice]) -> None:
    """Log those that are not yet in `said`, and add them to it."""
    for notice in notices:
        if notice not in said:
            said.add(notice)
            log(notice)
