"""One conversation a headline: its keywords go in, and what the checks find goes back once."""

from collections.abc import Collection, Sequence
from math import inf
from multiprocessing.pool import ThreadPool  # unlike an executor, it does not hold up Ctrl-C
from pathlib import Path
from threading import Lock

import headsel
from headsel.checking import Finding
from headsel.checking.known import is_postposition
from headsel.common.notices import Failure, Notice
from headsel.common.progress import track
from headsel.counting import Batch
from headsel.errors import HeadselError
from headsel.generation.base import Brief, Draft, Seen, Written
from headsel.generation.chat import prompts
from headsel.generation.chat.faults import Source
from headsel.generation.chat.replies import headlines_in
from headsel.generation.chat.server import ChatError, Message, Server
from headsel.generation.guided import Guided
from headsel.scorers.picking import Word, check_count, pick, to_words

_CAPS = 512, 2048, 8192  # tokens of a reply, at each try; thinking counts toward them
_SPARE = 900  # tokens of the context kept for the keywords, a correction and the reply
_LEAST = 200  # tokens of an article that are worth sending
_UNFIT = 4  # further words picked, in place of any that make no keyword
_CHECKING = Lock()  # the checks are not safe for threads
_LONG = Notice(
    "chat-long",
    "an article is too long for the chat model, so only its opening was sent; if the server "
    "reads more, say how many tokens with chat(context=N)",
)


class Chat(Guided):
    """Asks the model HEADSEL_CHAT_MODEL at HEADSEL_CHAT_URL, with HEADSEL_CHAT_KEY if it is set.

    The address and key are no settings, since settings become labels and signatures.

    Args:
        model: in place of HEADSEL_CHAT_MODEL.
        keywords: give each headline the selector's theme words, and general ones of its own.
        retry: send a faulty headline back once, with its findings.
        temperature, seed: for the model's sampling, if the server takes them.
        max_tokens: the cap on a reply. By default it starts at 512, and grows if a reply is cut.
        context: the tokens that the server reads. An article is cut to fit, with a notice.
        timeout: the seconds that one reply may take.
        parallel: how many articles are asked about at once.
    """

    remote = True

    def __init__(
        self,
        selector: "headsel.HeadlineSelector | str | Path | None" = None,
        n: int | None = None,
        k: int | str | None = None,
        *,
        model: str | None = None,
        keywords: bool = True,
        retry: bool = True,
        temperature: float | None = 0.5,
        seed: int | None = None,
        max_tokens: int | None = None,
        context: int = 4000,
        timeout: float = 60,
        parallel: int = 4,
    ) -> None:
        super().__init__(selector, n, k)
        if not (isinstance(keywords, bool) and isinstance(retry, bool)):
            raise HeadselError("chat's keywords and retry are each true or false")
        if not (isinstance(timeout, int | float) and 0 < timeout < inf):
            raise HeadselError(f"timeout must be a number of seconds; got {timeout!r}")
        if not (temperature is None or (isinstance(temperature, int | float) and temperature >= 0)):
            raise HeadselError(f"temperature must be from 0 up, or none; got {temperature!r}")
        self.keywords, self.retry, self.temperature = keywords, retry, temperature
        self.seed = None if seed is None else check_count(seed, "seed", least=0)
        self.max_tokens = None if max_tokens is None else check_count(max_tokens, "max_tokens")
        self.context = check_count(context, "context", least=_SPARE + _LEAST)
        self.parallel = check_count(parallel, "parallel")
        self.server = Server(model, timeout)

    def write(self, brief: Brief) -> list[Written]:
        system, words = prompts.instructions(brief), _enough_words(brief)

        def write_one(row: int) -> Written:
            if not brief.batch.tokens.scripts[row]:  # it has no words
                return Written()
            return _Article(self, brief, row, system, words[row] if self.keywords else []).write()

        rows = range(len(brief.batch))
        if len(rows) <= 1:
            return [*map(write_one, rows)]
        with ThreadPool(min(self.parallel, len(rows))) as pool:
            return [*track(pool.imap(write_one, rows), "Asking the model", len(rows))]

    def describe(self) -> dict[str, object]:
        own = "keywords", "retry", "temperature", "seed", "max_tokens", "context"
        settings = {name: getattr(self, name) for name in own}
        return {"model": self.server.model, **super().describe(), **settings}

    def seen(self, bodies: Sequence[str]) -> Seen:
        return {**(super().seen(bodies) if self.keywords else {}), "chat-model": None}


def _enough_words(brief: Brief) -> Sequence[Sequence[Word]]:
    """The selector's words that the article has, and enough for each headline to have its own."""
    tokens, most = brief.batch.tokens, max(brief.batch.k or 0, prompts.THEME + brief.n)
    batch = Batch(tokens, brief.batch.lexicon, most + _UNFIT)
    picked = zip(to_words(batch, pick(brief.scorer, batch)), tokens.languages(), strict=True)
    return [
        [each for each in words if each.spans and not is_postposition(each.word, own)][:most]
        for words, own in picked
    ]


class _Article:
    """One article's conversations, one after another, since they share their opening."""

    def __init__(
        self, chat: Chat, brief: Brief, row: int, system: str, words: Sequence[Word]
    ) -> None:
        self._chat, self._brief, self._row, self._system = chat, brief, row, system
        self._whole = brief.batch.texts[row]
        self._source = Source(self._whole, brief.batch.tokens.scripts[row])
        self._words = [each for each in words if self._source.has(each.word)]
        room = chat.context - _SPARE - prompts.tokens_in(system)
        self._sent = prompts.opening(self._whole, max(room, _LEAST))
        self._caps = [chat.max_tokens] * len(_CAPS) if chat.max_tokens else [*_CAPS]
        with _CHECKING:
            found = brief.check([(row, "")])[0].findings if brief.rules else ()
        self._cautions = [each.message for each in found if _is_caution(each)]

    def write(self) -> Written:
        """Those with the fewest faults come first. A headline that is in hand is never lost."""
        texts: dict[int, str] = {}
        notices = []
        try:
            for place in range(self._brief.n):
                if text := self._ask(place, [], texts.values()):
                    texts[place] = text
            for place, text in texts.items() if self._chat.retry else ():
                if faults := self._faults(text):
                    again = self._ask(place, prompts.correction(text, faults), texts.values())
                    texts[place] = min(again or text, text, key=self._badness)
        except ChatError as error:
            if not texts:
                cause = "refused" if error.cause == "long" else error.cause
                return Written([], [Failure(f"chat-{cause}", str(error))])
            message = f"an article has fewer headlines, or one that was not corrected: {error}"
            notices.append(Notice("chat-partial", message))
        drafts = [
            Draft(text, findings=tuple(self._source.findings(text)))
            for text in sorted(texts.values(), key=self._badness)
        ]
        return Written(drafts, [_LONG] * (self._sent != self._whole) + notices)

    def _ask(self, place: int, later: Sequence[Message], taken: Collection[str]) -> str:
        """A headline that is not yet `taken`, or "" if the model repeats itself."""
        chat, tries = self._chat, 0
        examples = self._brief.rules.examples if self._brief.rules else ()
        while True:
            words = [each.word for each in self._words if each.spans[0][1] <= len(self._sent)]
            own = prompts.keywords(words, place, self._brief.n)
            messages = [*prompts.request(self._system, self._sent, own, self._cautions), *later]
            step = len(_CAPS) * place + tries  # one seed would give one reply to one prompt
            settings = {
                "max_tokens": self._caps[0],
                "temperature": chat.temperature,
                "seed": None if chat.seed is None else 1000 * chat.seed + step,
            }
            try:
                reply = chat.server.complete(messages, settings)
                if not (lines := [line for line in headlines_in(reply) if line not in examples]):
                    raise ChatError("empty", "the chat model's reply had no headline in it")
            except ChatError as error:
                half = prompts.tokens_in(self._sent) / 2
                if error.cause == "long" and half >= _LEAST:
                    self._sent = prompts.opening(self._sent, half)
                elif error.cause in ("cut", "empty") and (tries := tries + 1) < len(_CAPS):
                    if error.cause == "cut":
                        self._caps = self._caps[1:] or self._caps
                else:
                    raise
            else:  # beside a line in the article's script, one in another is chatter or a gloss
                lines = [line for line in lines if not self._source.is_foreign(line)] or lines[:1]
                known = {text.casefold() for text in taken}
                return next((line for line in lines if line.casefold() not in known), "")

    def _faults(self, headline: str) -> list[Finding]:
        """Warnings, and too many characters. No rewriting would lift a caution on the story."""
        with _CHECKING:
            (verdict,) = self._brief.check([(self._row, headline)], final=True)
        return [
            each
            for each in (*self._source.findings(headline), *verdict.findings)
            if (each.level == "warning" and not _is_caution(each)) or _key(each) == "length.over"
        ]

    def _badness(self, headline: str) -> tuple[bool, int]:
        """One that may mislead is worse than one that is too long or breaks a house rule."""
        faults = self._faults(headline)
        return any(each.kind not in ("length", "rule") for each in faults), len(faults)


def _is_caution(found: Finding) -> bool:
    return _key(found) == "rule.caution" and bool(found.spans)


def _key(found: Finding) -> str:
    return getattr(found.message, "key", "")
