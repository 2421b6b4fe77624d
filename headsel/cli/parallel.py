"""The options that spread work over cores or a cluster."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from headsel import __version__
from headsel.cli.options import together
from headsel.errors import HeadselError

if TYPE_CHECKING:
    from distributed import Client

_CONNECT_SECONDS = 3

parallel_options = together(
    click.option(
        "-j",
        "--jobs",
        default=1,
        metavar="N",
        show_default=True,
        help="Work in N processes; -1 for one on each core.",
    ),
    click.option(
        "--cluster",
        metavar="ADDRESS",
        help="Work on the Dask cluster whose scheduler is here, such as tcp://127.0.0.1:8786.",
    ),
)


@contextmanager
def connect(address: str | None) -> Iterator["Client | None"]:
    """A client of the cluster at `address`, or None if there is no address."""
    if address is None:
        yield None
        return
    from importlib.metadata import version

    try:
        from distributed import Client
    except ImportError as error:
        raise HeadselError(
            '--cluster needs the dask extra; in headsel\'s folder, run pip install ".[dask]"'
        ) from error

    for name in "distributed", "distributed.client":
        logging.getLogger(name).setLevel(logging.CRITICAL)  # they log what they also raise
    _check_scheduler(address)
    with Client(address, timeout=2 * _CONNECT_SECONDS, set_as_default=False) as client:
        for worker, found in client.run(version, "headsel", on_error="return").items():
            if found != __version__:
                has = f"headsel {found}" if isinstance(found, str) else "no headsel"
                raise HeadselError(f"the worker {worker} has {has}; install {__version__} there")
        yield client


def _check_scheduler(address: str) -> None:
    """Ask who is there. A client would wait for ever at another service, such as the dashboard."""
    import asyncio

    from distributed import Security, rpc
    from distributed.comm import get_address_host_port

    try:
        get_address_host_port(address)
    except ValueError as error:
        raise HeadselError(
            f"'{address}' is not a scheduler's address; give one such as tcp://127.0.0.1:8786"
        ) from error
    security = Security().get_connection_args("client")
    if address.startswith("tls:") and not security["ssl_context"]:
        raise HeadselError(f"{address} needs certificates; set them in distributed.comm.tls")

    async def ask() -> Any:
        async with rpc(address, connection_args=security) as server:
            return await asyncio.wait_for(server.identity(), _CONNECT_SECONDS)

    try:
        kind = asyncio.run(ask())["type"]
    except Exception as error:  # another service's bytes can fail in any way
        raise HeadselError(
            f"no Dask scheduler answered at {address} within {_CONNECT_SECONDS} seconds; "
            "check the address and its port, or start one with `dask scheduler`"
        ) from error
    if kind != "Scheduler":
        raise HeadselError(f"{address} is a Dask {kind.lower()}; give the scheduler's address")
