"""What the server answers with: a model that follows its file, the desk's rules and a generator."""

import re
import time
from collections.abc import Callable
from functools import cache
from typing import Any

from headsel import HeadlineSelector, HeadselError, Notice, Rules, load_corpus
from headsel.checking.findings import CAVEAT, Message
from headsel.checking.known import is_postposition
from headsel.common.files import stamp
from headsel.common.notices import log
from headsel.corpora import Article
from headsel.corpora.streams import StrPath
from headsel.generation import Generator
from headsel.languages import language
from headsel.output.answers import record
from headsel.service.meaning import Meaning
from headsel.service.schema import Question, Reply, Template
from headsel.text import to_plain_text

_POLL_SECONDS = 0.25
_EXAMPLE = 60
_FIELDS = "language", "words", "phrases", "drafts", "findings", "risk", "checks", "notices"
_CHAT_FAULT = re.compile(r"chat-(?!long)(.+)")
_QUOTED = re.compile(r"(?<=\(HTTP \d{3}):.*(?=\))")  # a chat server's refusal may echo the article


class Desk:
    """Its `selector` is always warm and whole, and is loaded again when the file `path` changes.

    With no `generator`, headlines are the selector's own drafts. The `language` is that of an
    article whose question names none. With no `meaning`, only words are checked.
    """

    def __init__(
        self,
        load: Callable[[], HeadlineSelector],
        rules: Rules | None = None,
        generator: Generator | None = None,
        path: StrPath | None = None,
        language: str | None = None,
        meaning: Meaning | None = None,
    ) -> None:
        self._load, self._path, self.generator = load, path, generator
        self.rules, self.language, self.meaning = rules or Rules(), language, meaning
        self._seen = self._tried = path and stamp(path)
        self.selector = self._warmed(None if self.has_chat else generator)

    @property
    def has_chat(self) -> bool:
        return self.generator is not None and self.generator.remote

    def writer(self, asked: Question) -> Generator | None:
        """The generator that a question is put to, if any is."""
        return self.generator if asked.n and (asked.chat or not self.has_chat) else None

    def answer(self, asked: Question) -> Reply:
        text, headline = to_plain_text(asked.body), to_plain_text(asked.headline or "").strip()
        [found] = self.selector.stream(
            [Article("", headline, text, converted=True)],
            asked.k,
            phrases=True,
            drafts=asked.n,
            generator=self.writer(asked),
            check=bool(headline),
            meaning=self.meaning if self.meaning and asked.meaning else False,
            max_chars=asked.max_chars,
            rules=self.rules,
            language=asked.language or self.language,
        )
        reply, own = record(found, _FIELDS), language(found.language)
        reply["words"] = [item for item in reply["words"] if not is_postposition(item["word"], own)]
        for notice in reply["notices"]:
            if fault := _CHAT_FAULT.match(notice["kind"]):  # its message names the chat server
                log(Notice(notice["kind"], _QUOTED.sub("", notice["message"])))
                notice["message"] = f"the chat model failed ({fault[1]}); the server's log says why"
        if headline or found.drafts:
            reply["notices"].append({"kind": "caveat", "message": CAVEAT})
        if asked.id is not None:
            reply["id"] = asked.id
        findings = [*found.findings, *(each for draft in found.drafts for each in draft.findings)]
        templates = {
            str(message): Template(key=message.key, details=message.details)
            for each in findings
            if isinstance(message := each.message, Message)
        }
        return Reply(**reply, length=self.rules.length(headline), templates=templates)

    def watch(self) -> None:
        while self._path:
            time.sleep(_POLL_SECONDS)
            self.refresh()

    def refresh(self) -> None:
        """Take up a changed file, once two looks find it the same: a copy may be under way."""
        before, self._seen = self._seen, self._path and stamp(self._path)
        if self._seen != before or self._seen == self._tried:
            return
        self._tried = self._seen
        try:
            self.selector = self._warmed(None)  # the generator is warm, and may be busy
        except Exception as error:
            why = error if isinstance(error, HeadselError | OSError) else repr(error)
            log(Notice("model", f"keeping the old model, as the new one can't be used: {why}"))
        else:
            log(Notice("model", f"now using the new {self._path}"))

    def _warmed(self, generator: Generator | None) -> HeadlineSelector:
        selector = self._load()
        trial = Article("", example()[:40], to_plain_text(f"<p>{example()}</p><p>Rain fell.</p>"))
        steps: dict[str, Any] = {"phrases": True, "drafts": 3, "check": True, "meaning": False}
        next(selector.stream([trial], generator=generator, **steps))
        return selector


@cache
def example() -> str:
    """An article of the bundled sample, which a language model wrote."""
    return load_corpus("telugu-sample").bodies[_EXAMPLE]
