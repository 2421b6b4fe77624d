"""What every request passes through before a route sees it, and every response on its way out."""

import asyncio

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from headsel.service import errors
from headsel.service.access import Access

MIB = 2**20
MAX_BYTES = {"/v1/headlines/batch": 4 * MIB, "/v1/documents": 10 * MIB}  # and elsewhere, 1 MiB
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Gate:
    """Checks access, holds the body to its limits, and lets no exception reach the server.

    A body has `seconds` to arrive, and all the bodies in hand may take up `room` bytes.
    """

    def __init__(
        self, app: ASGIApp, access: Access, seconds: float = 30, room: int = 128 * MIB
    ) -> None:
        self._app, self._access, self._seconds, self._room = app, access, seconds, room

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, taken = Headers(scope=scope), 0
        most = MAX_BYTES.get(scope["path"], MIB)
        too_large = HTTPException(413, f"the request is over the limit of {most // MIB} MiB")
        deadline = asyncio.get_running_loop().time() + self._seconds

        async def receive_within_limits() -> Message:
            nonlocal taken
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                said = f"the request took over {self._seconds:g} seconds to arrive"
                raise HTTPException(408, said, {"Connection": "close"}) from None
            size = len(message.get("body", b""))
            taken, self._room = taken + size, self._room - size
            if taken > most or self._room < 0:
                raise too_large if taken > most else errors.busy()
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        try:
            self._access.check(scope["method"], scope["path"], headers)
            if int(headers.get("content-length", 0)) > most:
                raise too_large
            await self._app(scope, receive_within_limits, send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            await errors.response(error)(scope, receive, send_with_headers)
        finally:
            self._room += taken
