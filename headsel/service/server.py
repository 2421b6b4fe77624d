"""The process: its socket, its signals, and uvicorn."""

import os
import signal
import socket
import sys
from collections.abc import Callable
from ipaddress import ip_address
from threading import Thread

import uvicorn

from headsel import HeadselError
from headsel.service.access import MAKE_TOKEN, Access
from headsel.service.app import create_app
from headsel.service.desk import Desk

_CLOSING_SECONDS = 60
# Each NumPy call gives up the interpreter, and by default a long article then keeps it for 5 ms.
_SWITCH_SECONDS = 0.0002


def serve(
    open_desk: Callable[[], Desk], host: str, port: int, ready: Callable[[str], object]
) -> None:
    """Answer until SIGTERM or Ctrl-C. `ready` is given the address once the model is warm."""
    access = Access.of(host, os.getenv("HEADSEL_TOKEN", ""), os.getenv("HEADSEL_HOSTS", ""))
    with _listen(host, port, bool(access.token)) as listener:
        desk = open_desk()
        config = uvicorn.Config(
            create_app(desk, access),
            ws="none",
            log_level="warning",
            access_log=False,  # an address may hold a file's name
            server_header=False,
            timeout_graceful_shutdown=_CLOSING_SECONDS,
        )
        server = uvicorn.Server(config)
        # When it has finished, uvicorn raises the signal again for the handler that it found.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        sys.setswitchinterval(_SWITCH_SECONDS)
        Thread(target=desk.watch, daemon=True).start()
        ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        server.run([listener])
    if desk.meaning and desk.meaning.loading.is_alive():
        os._exit(0)  # an orderly exit would wait for a download, or crash inside torch


def _listen(host: str, port: int, has_token: bool) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        if not has_token and not ip_address(address[0]).is_loopback:
            raise HeadselError(
                f"other machines can reach {host}, so set HEADSEL_TOKEN first; {MAKE_TOKEN}"
            )
        listener = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        why = str(getattr(error, "strerror", error)).partition(" (")[0]
        raise HeadselError(
            f"can't listen on {host} port {port}: {why}; give another --host or --port"
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each reply waits 40 ms
    return listener
