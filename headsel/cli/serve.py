"""`headsel serve`: the editor's page and the HTTP API."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

import click

from headsel.cli.feeding import (
    generator_option,
    meaning_option,
    model_options,
    open_model,
    rules_option,
)
from headsel.cli.options import language_option
from headsel.errors import HeadselError

if TYPE_CHECKING:
    from headsel import Rules
    from headsel.generation import Generator


@click.command()
@model_options
@language_option
@generator_option
@rules_option
@meaning_option
@click.option(
    "--host",
    metavar="ADDRESS",
    default="127.0.0.1",
    show_default=True,
    help="Where to listen. Any address but loopback needs HEADSEL_TOKEN.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    default=8000,
    show_default=True,
    help="0 takes any free port.",
)
def command(
    model: str | None,
    scorer: str | None,
    language: str | None,
    generator: "Generator | None",
    rules: "Rules | None",
    meaning: bool | None,
    host: str,
    port: int,
) -> None:
    """Serve a page for editors, and an API for other programs.

    If HEADSEL_TOKEN is set, the API asks for it. HEADSEL_HOSTS lists the server's public names,
    such as a proxy's, and needs a token. A replaced --model file is taken up without a restart.
    With --generator chat, the page sends an article to the model only when an editor asks.
    """
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise HeadselError(
            "This needs the `serve` extra. "
            'In the headsel source folder, run: pip install ".[serve]"'
        )
    from headsel.checking import load_meaning, wants_meaning
    from headsel.service import Desk, Meaning, serve

    def open_desk() -> Desk:
        is_wanted = wants_meaning(meaning)
        desk = Desk(lambda: open_model(model, scorer), rules, generator, model, language)
        desk.meaning = Meaning(load_meaning) if is_wanted else None  # last, so words come first
        return desk

    serve(open_desk, host, port, lambda address: click.echo(f"Serving on {address}"))
