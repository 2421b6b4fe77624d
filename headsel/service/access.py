"""Who may ask: the host that they name, the site that they come from, and their token."""

from dataclasses import dataclass, field
from hmac import compare_digest
from ipaddress import ip_address
from itertools import pairwise
from typing import Self
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException

from headsel.errors import HeadselError

_TOKEN_LENGTH, _TOKEN_PAIRS = 16, 12  # a token that repeats itself has few distinct pairs
MAKE_TOKEN = 'make one with: python -c "import secrets; print(secrets.token_urlsafe())"'


@dataclass(frozen=True)
class Access:
    """`hosts` are the server's public names. An empty `token` means that none is needed."""

    token: str = field(default="", repr=False)
    hosts: frozenset[str] = frozenset()

    @classmethod
    def of(cls, host: str, token: str, public: str) -> Self:
        """From the values of HEADSEL_TOKEN and HEADSEL_HOSTS, if they keep strangers out."""
        secret, names = token.strip(), {*map(host_name, public.replace(",", " ").split())}
        if not (secret.isascii() and secret.isprintable()):
            raise HeadselError("HEADSEL_TOKEN must be printable ASCII, as it travels in a header")
        if token and (len(secret) < _TOKEN_LENGTH or len({*pairwise(secret)}) < _TOKEN_PAIRS):
            raise HeadselError(
                f"HEADSEL_TOKEN is easy to guess: it needs {_TOKEN_LENGTH} or more varied "
                f"characters; {MAKE_TOKEN}"
            )
        if not secret and not all(map(_is_local, names)):
            raise HeadselError(
                f"HEADSEL_HOSTS has a public name, so set HEADSEL_TOKEN first; {MAKE_TOKEN}"
            )
        return cls(secret, frozenset({host_name(host), *names} - {""}))

    def check(self, method: str, path: str, headers: Headers) -> None:
        if not self._is_ours(host_name(headers.get("host", ""))):
            raise HTTPException(400, "the Host header is not this server's; see HEADSEL_HOSTS")
        if method not in ("GET", "HEAD") and self._is_cross_site(headers):
            raise HTTPException(403, "another site's page may not post here")
        if self.token and path not in ("/", "/healthz") and not path.startswith("/page/"):
            scheme, _, given = headers.get("authorization", "").partition(" ")
            matches = compare_digest(given.strip().encode("latin-1"), self.token.encode())
            if not matches or scheme.lower() != "bearer":
                message = "send the server's token, as Authorization: Bearer TOKEN"
                raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})

    def _is_ours(self, name: str) -> bool:
        """DNS rebinding needs a name, so with a token any numeric address will do."""
        try:
            return ip_address(name).is_loopback or bool(self.token) or name in self.hosts
        except ValueError:
            return name == "localhost" or name in self.hosts

    def _is_cross_site(self, headers: Headers) -> bool:
        if site := headers.get("sec-fetch-site"):
            return site not in ("same-origin", "none")
        if "origin" not in headers:
            return False
        origin = headers["origin"].partition("://")[2]
        return origin != headers["host"] and host_name(origin) not in self.hosts


def _is_local(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name.rpartition(".")[2] == "localhost"


def host_name(address: str) -> str:
    """The name in "name:port" or a URL, in lower case; empty if there is none.

    >>> host_name("[::1]:8000"), host_name("https://Desk.example/headsel/")
    ('::1', 'desk.example')
    """
    try:
        return urlsplit(address if "://" in address else f"//{address}").hostname or ""
    except ValueError:
        return ""
