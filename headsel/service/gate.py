"""What every request passes through before a route sees it, and every response on its way out."""

import asyncio

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from headsel.service import errors
from headsel.service.access import Access

MIB = 2**20
MAX_BYTES = {"/v1/headlines/batch": 4 * MIB, "/v1/documents": 10 * MIB}
MAX_BYTES_OTHERWISE = MIB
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
    """Checks access, reads the body within its limits, and lets no exception reach the server.

    A body has `seconds` to arrive, and all the bodies in hand may take up `room` bytes.
    """

    def __init__(
        self, app: ASGIApp, access: Access, seconds: float = 30, room: int = 128 * MIB
    ) -> None:
        self._app, self._access, self._seconds, self._room = app, access, seconds, room

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request, body = Request(scope, receive), bytearray()
        unread: list[Message] = []

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        try:
            self._access.check(request.method, scope["path"], request.headers)
            await self._read(request, body)
            unread.append({"type": "http.request", "body": bytes(body)})
            await self._app(scope, replay, send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            await errors.response(error)(scope, receive, send_with_headers)
        finally:
            self._room += len(body)

    async def _read(self, request: Request, body: bytearray) -> None:
        most = MAX_BYTES.get(request.scope["path"], MAX_BYTES_OTHERWISE)
        too_large = f"the request is over the limit of {most // MIB} MiB"
        if int(request.headers.get("content-length", 0)) > most:
            raise HTTPException(413, too_large)
        try:
            async with asyncio.timeout(self._seconds):
                async for piece in request.stream():
                    if len(body) + len(piece) > most:
                        raise HTTPException(413, too_large)
                    if len(piece) > self._room:
                        raise errors.busy()
                    body += piece
                    self._room -= len(piece)
        except TimeoutError:
            message = f"the request took over {self._seconds:g} seconds to arrive"
            raise HTTPException(408, message, {"Connection": "close"}) from None
