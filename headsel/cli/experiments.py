"""What the commands that run an experiment share: compare, evaluate and convergence."""

from collections.abc import Callable
from typing import Any

import click

from headsel.cli.options import build_analyzer, column_options, k_option, text_options
from headsel.corpora import Corpus, load_corpus

COLUMNS = "headline_column", "body_column", "id_column", "input_format", "skip_bad"
corpus_option = click.option(
    "--corpus",
    required=True,
    metavar="NAME|PATH",
    help="Articles with their headlines: a name from `headsel corpora`, a file or a folder.",
)
seed_option = click.option(
    "--seed", type=int, default=0, show_default=True, help="For the split and the statistics."
)
folds_option = click.option(
    "--folds", type=int, metavar="N", help="Cross-validate: row i is in fold i mod N."
)


def shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add `plot`, and the options that `arguments` takes."""
    options = [
        corpus_option,
        click.option(
            "--test", metavar="PATH", help="Test on these articles, and train on all of the corpus."
        ),
        k_option("auto", "Words to pick.  [default: auto, a training headline's mean length]"),
        text_options,
        seed_option,
        click.option(
            "--plot",
            type=click.Path(dir_okay=False, writable=True),
            callback=_check_plot,
            help="Draw the figures in a .png, .svg or .pdf file.",
        ),
        column_options,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def arguments(options: dict[str, Any], load: Callable[..., Corpus] = load_corpus) -> dict[str, Any]:
    """A command's options as an experiment's keywords. Those not named here pass as they are."""
    from headsel.scorers.registry import split_scorers

    if options["test"] is not None and options.get("folds") is not None:
        raise click.UsageError("give --test or --folds, not both")
    rest = dict(options)
    columns = {name: rest.pop(name) for name in COLUMNS}
    rest["train"] = load(rest.pop("corpus"), **columns)
    if rest["test"] is not None:
        rest["test"] = load_corpus(rest["test"], **columns)
    if rest["scorers"] is not None:
        rest["scorers"] = split_scorers(rest["scorers"])
    rest["analyzer"] = build_analyzer(rest.pop("language"), rest.pop("stop_words"))
    return rest


def _check_plot(_: click.Context, __: click.Parameter, path: str | None) -> str | None:
    if path is not None:
        from headsel.output.plots import check_path

        check_path(path)
    return path
