"""Options of the commands that run an experiment: compare, evaluate and convergence."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])

corpus_option = click.option(
    "--corpus",
    required=True,
    metavar="NAME|PATH",
    help="Articles with their headlines: a name from `headsel corpora`, a file or a folder.",
)
test_option = click.option(
    "--test", metavar="PATH", help="Test on these articles, and train on all of the corpus."
)
seed_option = click.option(
    "--seed", type=int, default=0, show_default=True, help="For the split and the statistics."
)


def plot_option(description: str) -> Callable[[_Command], _Command]:
    return click.option(
        "--plot",
        type=click.Path(dir_okay=False, writable=True),
        callback=_check_plot,
        help=f"{description} in a .png, .svg or .pdf file.",
    )


def scorer_names(listed: str) -> list[str]:
    return listed.lower().replace(",", " ").split()


def _check_plot(_: click.Context, __: click.Parameter, path: str | None) -> str | None:
    if path is not None:
        from headsel.report.plots import check_path

        check_path(path)
    return path
