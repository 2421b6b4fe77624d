"""The model in use, which follows its file."""

from pathlib import Path
from threading import Event

from headsel import HeadlineSelector, HeadselError, Notice
from headsel.common.notices import log
from headsel.service import work
from headsel.service.schema import Question

_POLL_SECONDS = 0.25


class LiveModel:
    """`selector` is always warm and whole. With no path, it is the bundled models."""

    def __init__(self, path: Path | None = None, scorer: str = "ranker") -> None:
        self._path, self._scorer = path, scorer
        self._seen = self._tried = self._stamp()
        self.selector = self._load()

    def watch(self, stop: Event) -> None:
        while self._path and not stop.wait(_POLL_SECONDS):
            self.refresh()

    def refresh(self) -> None:
        """Take up a changed file, once two looks find it the same: a copy may be under way."""
        before, self._seen = self._seen, self._stamp()
        if self._seen != before or self._seen == self._tried:
            return
        self._tried = self._seen
        try:
            self.selector = self._load()
        except Exception as error:
            why = error if isinstance(error, HeadselError | OSError) else repr(error)
            log(Notice("model", f"keeping the old model, as the new one can't be used: {why}"))
        else:
            log(Notice("model", f"now using the new {self._path}"))

    def _load(self) -> HeadlineSelector:
        if self._path:
            selector = HeadlineSelector.load(self._path)
        else:
            selector = HeadlineSelector.pretrained("auto", scorer=self._scorer)
        text = f"<p>{work.example()}</p><p>Rain fell.</p>"
        work.answer(selector, None, Question(body=text, headline=work.example()[:40]))
        return selector

    def _stamp(self) -> tuple[int, ...]:
        try:
            found = self._path.stat() if self._path else None
        except OSError:
            found = None
        return (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns) if found else ()
