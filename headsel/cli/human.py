"""`headsel human`: blind sheets for judges, and their tally."""

from typing import Any

import click

from headsel.cli import experiments
from headsel.cli.options import column_options
from headsel.corpora import load_corpus

_key_option = click.option(
    "--key", required=True, metavar="FILE", help="Says which system is which. Keep it from judges."
)


@click.group()
def command() -> None:
    """Write blind sheets for judges, and tally them."""


@command.command()
@experiments.corpus_option
@experiments.prediction_options
@click.option("-o", "--output", required=True, metavar="FOLDER", help="For the judges' sheets.")
@_key_option
@click.option("--judges", default=3, show_default=True, help="How many sheets to write.")
@click.option("--articles", default=50, show_default=True, help="The most articles to draw.")
@experiments.split_option("all")
@click.option("--seed", default=0, show_default=True, help="For the split, sample and shuffle.")
@column_options
def sheets(output: str, key: str, **rest: Any) -> None:
    """Write a blinded, shuffled workbook for each judge, and a key."""
    from headsel.experiment import write_sheets

    systems = experiments.one_each(experiments.predictions(rest))
    articles = load_corpus(rest["corpus"], experiments.reading(rest))
    options = {name: rest[name] for name in ("judges", "articles", "split", "seed")}
    for path in write_sheets(systems, articles, output, key, **options):
        click.echo(path)


@command.command()
@click.argument("filled", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
@_key_option
@click.option("--seed", default=0, show_default=True, help="For the statistics.")
@experiments.formats_option
def tally(filled: tuple[str, ...], key: str, seed: int, **options: Any) -> None:
    """Add up filled sheets, one a judge: wins, losses and ties, diversity, and agreement."""
    from headsel.experiment import tally_sheets

    experiments.show(tally_sheets(filled, key, seed=seed), options)
