"""An OpenAI-compatible server: its address, its quirks and its faults.

Only this file sees the key.
"""

import json
import os
import re
import time
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, TypeAlias
from urllib.parse import quote, unquote, urlsplit

import requests

from headsel.errors import HeadselError

Message: TypeAlias = dict[str, str]

_CONNECT = 5  # seconds
_PATIENCE = 60  # seconds of waiting between the tries of one request
_WAITS = {"down": (0.5, 1), "slow": (0,), "busy": (1, 2, 4, 8)}  # before each further try
_DEAD_AFTER = 4  # requests that failed in a row
_REST = 30  # seconds for which a dead server is not asked, if asking means waiting
_MAX_BYTES = 2**21
_LONG_SECRET = 8  # a shorter key, such as "none", may also be a word of a headline
_TOO_LONG = re.compile(r"context[ _](length|size|window)|model length|too (long|many tokens)", re.I)


class ChatError(Exception):
    """Why there is no reply. `waited` says that finding it out took time; `after` is in seconds."""

    def __init__(self, cause: str, message: str, waited: bool = False, after: float = 0) -> None:
        super().__init__(message)
        self.cause, self.waited, self.after = cause, waited, after


class Server:
    """The one that the environment names. It is safe for threads, and learns what is refused."""

    def __init__(self, model: str | None, timeout: float) -> None:
        self._read_address()
        self.model = str(model or os.environ.get("HEADSEL_CHAT_MODEL", "")).strip()
        if not self.model:
            raise HeadselError("set HEADSEL_CHAT_MODEL to the name of a model that the server has")
        self._timeout = timeout
        self._refused: frozenset[str] = frozenset()
        self._failures, self._resting = 0, (0.0, "", "")

    def __reduce__(self) -> tuple[type["Server"], tuple[str, float]]:
        """A copy reads the address and key from its own environment."""
        return Server, (self.model, self._timeout)

    def _read_address(self) -> None:
        key = os.environ.get("HEADSEL_CHAT_KEY", "").strip()
        if not (key.isascii() and key.isprintable()):
            raise HeadselError("HEADSEL_CHAT_KEY has a line break, or a character that no key has")
        try:
            url = urlsplit(os.environ.get("HEADSEL_CHAT_URL", "").strip())
            sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
        except ValueError:
            sound = False
        if not sound or url.query or url.fragment or "@" in url.path:
            raise HeadselError(
                "set HEADSEL_CHAT_URL to your chat server's base address, which starts with "
                "http:// or https:// and ends in /v1; a key goes in HEADSEL_CHAT_KEY"
            )
        self._host = url.netloc.rpartition("@")[2]
        path = url.path.rstrip("/").removesuffix("/chat/completions")
        self._url = f"{url.scheme}://{self._host}{path}/chat/completions"
        user, password = unquote(url.username or ""), unquote(url.password or "")
        basic = b64encode(f"{user}:{password}".encode()).decode() if user or password else ""
        self._authorization = f"Bearer {key}" if key else basic and f"Basic {basic}"
        secrets = [key, password or user, basic]
        secrets += [part for part in path.split("/") if len(part) >= _LONG_SECRET]
        forms = {form for s in secrets if s for form in (s, quote(s, ""), json.dumps(s)[1:-1])}
        self._secrets = sorted(forms, key=len, reverse=True)

    def complete(self, messages: Sequence[Message], settings: dict[str, Any]) -> str:
        """The text of a whole reply, or after some tries a `ChatError`.

        Once the server seems dead, a request gets one try, or none if that would mean a wait.
        """
        until, cause, message = self._resting
        if time.monotonic() < until:
            raise ChatError(cause, message)
        tries, waited = 0, 0.0
        while True:
            refused = self._refused
            try:
                reply = self._post(self._body(messages, settings, refused))
            except ChatError as error:
                if error.cause == "refused" and (quirks := _quirks(str(error)) - refused):
                    self._refused |= quirks
                    continue
                if error.cause not in _WAITS:
                    raise
                waits = _WAITS[error.cause] if self._failures < _DEAD_AFTER else ()
                if tries >= len(waits) or waited + (error.after or waits[tries]) > _PATIENCE:
                    self._failures += 1
                    if error.waited and self._failures >= _DEAD_AFTER:
                        self._resting = time.monotonic() + _REST, error.cause, str(error)
                    raise
                time.sleep(wait := error.after or waits[tries])
                tries, waited = tries + 1, waited + wait
            else:
                self._failures = 0
                return self._text(reply)

    def _body(
        self, messages: Sequence[Message], settings: dict[str, Any], refused: frozenset[str]
    ) -> dict[str, Any]:
        """Ollama knows only `max_tokens`, so the newer name waits until that one is refused."""
        if "system" in refused:
            system, first, *rest = messages
            messages = [first | {"content": f"{system['content']}\n\n{first['content']}"}, *rest]
        body = {"model": self.model, "messages": messages, **settings}
        if "max_tokens" in refused:
            body["max_completion_tokens"] = body["max_tokens"]
        return {name: own for name, own in body.items() if own is not None and name not in refused}

    def _post(self, body: dict[str, Any]) -> Any:
        deadline, data = time.monotonic() + self._timeout, bytearray()
        with requests.Session() as session:
            session.trust_env = self._url.startswith("https:")  # a proxy could read plain HTTP
            try:
                with session.post(
                    self._url,
                    json=body,
                    auth=self._signed,  # given always, or ~/.netrc would be read
                    timeout=(min(_CONNECT, self._timeout), self._timeout),
                    allow_redirects=False,
                    stream=True,
                ) as response:
                    for piece in response.iter_content(64):
                        data += piece
                        if time.monotonic() > deadline:
                            raise requests.ReadTimeout
                        if len(data) > _MAX_BYTES:
                            raise self._error("refused", "sent an endless reply")
            except (requests.RequestException, ValueError) as error:
                raise self._unreachable(error, time.monotonic() >= deadline) from None
        text = data.decode(errors="replace")
        try:
            reply = json.loads(text)
        except (ValueError, RecursionError):
            reply = text
        if response.status_code != 200 or (isinstance(reply, dict) and reply.get("error")):
            raise self._refusal(response, reply)
        return reply

    def _signed(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        if self._authorization:
            request.headers["Authorization"] = self._authorization
        return request

    def _unreachable(self, error: Exception, late: bool) -> ChatError:
        """The library's own message would hold the whole address."""
        if isinstance(error, requests.exceptions.SSLError):
            return self._error("refused", "has no HTTPS, or a certificate that is not trusted")
        if isinstance(error, requests.ConnectTimeout):
            return self._error("down", "can't be reached", waited=True)
        if late or isinstance(error, requests.Timeout):
            what = f"gave no answer in {self._timeout:g} s; chat(timeout=SECONDS) waits longer"
            return self._error("slow", what, waited=True)
        return self._error("down", "can't be reached, or broke off its reply; is it running?")

    def _refusal(self, response: requests.Response, reply: Any) -> ChatError:
        status = response.status_code
        if status in (401, 403):  # its message may show part of the key
            return self._error("refused", f"refused access (HTTP {status}); check HEADSEL_CHAT_KEY")
        if response.is_redirect:
            what = f"points elsewhere (HTTP {status}), and text goes only to HEADSEL_CHAT_URL"
            return self._error("refused", what)
        for name in "error", "message":
            reply = reply.get(name, reply) if isinstance(reply, dict) else reply
        said = " ".join(self._hidden(str(reply)).split())[:300]
        said = f"(HTTP {status}{said and ': '}{said})"
        if status in (429, 503):
            after = _seconds(response.headers.get("Retry-After", "0"))
            asks = f", and asks for a wait of {after:,.0f} s" if after > _PATIENCE else ""
            return self._error("busy", f"is busy{asks} {said}", waited=True, after=after)
        if status == 413 or _TOO_LONG.search(said):
            return self._error("long", f"found the article too long {said}")
        if status >= 500 or status in (200, 408):
            return self._error("down", f"failed {said}")
        hint = "; check HEADSEL_CHAT_MODEL, and that HEADSEL_CHAT_URL ends in /v1" * (status == 404)
        return self._error("refused", f"refused the request {said}{hint}")

    def _text(self, reply: Any) -> str:
        """Thinking that comes in a field of its own is never read."""
        try:
            choice = reply["choices"][0]
            text, ending = choice["message"].get("content") or "", choice.get("finish_reason")
            if not isinstance(text, str):
                text = "".join(part["text"] for part in text if part["type"] == "text")
        except (LookupError, TypeError, AttributeError):
            what = "did not answer as a chat server; check that HEADSEL_CHAT_URL ends in /v1"
            raise self._error("refused", what) from None
        if ending == "length":  # even its whole lines may be thinking
            raise self._error("cut", "cut its reply at the token cap; raise chat(max_tokens=N)")
        if ending in ("content_filter", "abort", "error"):
            raise self._error("refused", f"stopped its reply ({ending})")
        return self._hidden(text.encode(errors="ignore").decode(), is_error=False)

    def _hidden(self, text: str, is_error: bool = True) -> str:
        for secret in self._secrets:
            if len(secret) >= _LONG_SECRET:
                text = text.replace(secret, "[key]")
            elif is_error:
                text = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "[key]", text)
        return text

    def _error(self, cause: str, what: str, waited: bool = False, after: float = 0) -> ChatError:
        return ChatError(cause, f"the chat server at {self._host} {what}", waited, after)


def _quirks(refusal: str) -> set[str]:
    """The parts of a request that a refusal names, of those that it can do without."""
    found = re.findall(r"max_(?:completion_)?tokens|temperature|seed|system", refusal.lower())
    return {name.replace("completion_", "") for name in found}


def _seconds(retry_after: str) -> float:
    """The header is a number or a date."""
    with suppress(ValueError):
        return max(0.0, float(retry_after))
    with suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return 0.0
