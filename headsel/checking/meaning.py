"""Whether the meaning check runs. Its model is in `neural`, which is imported only to load it."""

import os
from collections.abc import Sequence
from functools import cache
from importlib import import_module

from headsel.checking.base import Check, Pair, Verdict
from headsel.common.notices import Notice
from headsel.errors import HeadselError


def wants_meaning(asked: bool | None) -> bool:
    """As asked; or else whenever the `neural` extra is installed, unless HEADSEL_MEANING is 0."""
    if asked is None:
        is_off = os.environ.get("HEADSEL_MEANING") == "0"
        return not (is_off or import_module("headsel.neural.extra").missing_modules())
    if asked:
        import_module("headsel.neural.extra").require_extra()
    return bool(asked)


@cache
def load_meaning() -> Check:
    """The model, loaded once for the process, or an error that says why it can't be had."""
    check: Check = import_module("headsel.neural.entailment").load_check()
    return check


def meaning_check(asked: bool | Check | None) -> Check | None:
    """What a `meaning` argument stands for. Nothing is loaded until there is a headline."""
    if isinstance(asked, Check):
        return asked
    return _Deferred(required=bool(asked)) if wants_meaning(asked) else None


class _Deferred(Check):
    """If the model can't be had, every verdict says so; or, if it was asked for, an error does."""

    def __init__(self, required: bool) -> None:
        self._required = required

    def check(self, pairs: Sequence[Pair]) -> list[Verdict]:
        found = load_meaning() if self._required else _model_or_notice()
        if isinstance(found, Notice):
            return [Verdict(notices=(found,))] * len(pairs)
        return found.check(pairs)


@cache
def _model_or_notice() -> Check | Notice:
    try:
        return load_meaning()
    except (HeadselError, ImportError) as error:
        return Notice("meaning", f"meaning was not checked, only words: {error}")
