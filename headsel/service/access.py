"""Who may ask: the host that they name, the site that they come from, and their token."""

from dataclasses import dataclass, field
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException


@dataclass(frozen=True)
class Access:
    """`hosts` are the server's public names. An empty `token` means that none is needed."""

    token: str = field(default="", repr=False)
    hosts: frozenset[str] = frozenset()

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
        if name == "localhost" or name in self.hosts:
            return True
        try:
            return ip_address(name).is_loopback or bool(self.token)
        except ValueError:
            return False

    def _is_cross_site(self, headers: Headers) -> bool:
        if site := headers.get("sec-fetch-site"):
            return site not in ("same-origin", "none")
        if "origin" not in headers:
            return False
        origin = headers["origin"].partition("://")[2]
        return origin != headers["host"] and host_name(origin) not in self.hosts


def host_name(address: str) -> str:
    """The name in "name:port" or a URL, in lower case; empty if there is none.

    >>> host_name("[::1]:8000"), host_name("https://Desk.example/headsel/")
    ('::1', 'desk.example')
    """
    try:
        return urlsplit(address if "://" in address else f"//{address}").hostname or ""
    except ValueError:
        return ""
