"""`headsel human`: blind sheets for judges, and their tally."""

from typing import Any

import click

from headsel.cli import experiments
from headsel.cli.options import column_options, format_option
from headsel.corpora import load_corpus

_key_option = click.option(
    "--key", required=True, metavar="FILE", help="Says which system is which. Keep it from judges."
)


@click.group()
def command() -> None:
    """Write blind sheets for judges, and tally them."""


@command.command()
@experiments.corpus_option
@click.option(
    "--predictions",
    required=True,
    multiple=True,
    metavar="NAME=FILE",
    help="A system's headlines. Give two or more.",
)
@click.option("-o", "--output", required=True, metavar="FOLDER", help="For the judges' sheets.")
@_key_option
@click.option("--judges", default=3, show_default=True, help="How many sheets to write.")
@click.option("--articles", default=50, show_default=True, help="The most articles to draw.")
@click.option(
    "--split",
    type=click.Choice(["all", "test"], case_sensitive=False),
    default="all",
    help="With test, draw from the test articles of `compare`.",
)
@click.option("--seed", default=0, show_default=True, help="For the split, sample and shuffle.")
@column_options
def sheets(corpus: str, predictions: tuple[str, ...], output: str, key: str, **rest: Any) -> None:
    """Write a blinded, shuffled workbook for each judge, and a key."""
    from headsel.evaluation import read_predictions
    from headsel.experiment import write_sheets

    files = {name.strip(): path for name, _, path in (own.partition("=") for own in predictions)}
    if len(files) < len(predictions) or not all([*files, *files.values()]):
        raise click.UsageError("write --predictions NAME=FILE, with a new name each time")
    systems = {name: read_predictions(path) for name, path in files.items()}
    options = {name: rest.pop(name) for name in ("judges", "articles", "split", "seed")}
    for path in write_sheets(systems, load_corpus(corpus, **rest), output, key, **options):
        click.echo(path)


@command.command()
@click.argument("filled", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
@_key_option
@click.option("--seed", default=0, show_default=True, help="For the statistics.")
@format_option("table", "json", "csv", "markdown", "latex")
def tally(filled: tuple[str, ...], key: str, seed: int, output_format: str) -> None:
    """Add up filled sheets, one a judge: wins, losses and ties, diversity, and agreement."""
    from headsel.experiment import tally_sheets

    click.echo(tally_sheets(filled, key, seed=seed).render(output_format))
