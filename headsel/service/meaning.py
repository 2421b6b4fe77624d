"""The server's meaning check, which loads while words are already being served."""

from collections.abc import Callable, Sequence
from threading import Lock, Thread
from time import monotonic

from headsel import HeadselError, Notice
from headsel.checking import Check, Pair, Verdict
from headsel.common.notices import log

_LOADING = Notice("meaning-loading", "meaning was not checked, only words: its model is loading")
_FAILED = Notice("meaning", "meaning was not checked, only words: the server's log says why")


class Meaning(Check):
    """The check that `load` gives. Until it comes, or if it never does, each verdict says so.

    Callers wait for it during its first `patience` seconds: enough to load it, not to download it.
    """

    def __init__(self, load: Callable[[], Check], patience: float = 20) -> None:
        self._model: Check | None = None
        self._busy = Lock()  # a model need not be safe for threads
        self._deadline = monotonic() + patience
        self.loading = Thread(target=self._load, args=[load], daemon=True)
        self.loading.start()

    def check(self, pairs: Sequence[Pair]) -> list[Verdict]:
        self.loading.join(self._deadline - monotonic())
        why = _LOADING if self.loading.is_alive() else _FAILED
        if self._model is None:
            return [Verdict(notices=(why,))] * len(pairs)
        with self._busy:
            return self._model.check(pairs)

    def _load(self, load: Callable[[], Check]) -> None:
        try:
            self._model = load()
        except Exception as error:
            why = error if isinstance(error, HeadselError) else repr(error)
            log(Notice("meaning", f"only words will be checked, not meaning: {why}"))
