"""`headsel corpora`: the named corpora, and which of them are on disk."""

from typing import Any

import click

from headsel.cli.experiments import noticed, title_option
from headsel.cli.options import column_options, format_option
from headsel.corpora import load_corpus
from headsel.corpora.download import data_folder
from headsel.corpora.named import NAMED_CORPORA, NamedCorpus


@click.command()
@click.option("--stats", metavar="NAME|PATH", help="Load this corpus and show its statistics.")
@format_option("table", "json", "csv", "markdown", "latex", help="For --stats.")
@title_option
@column_options
def command(stats: str | None, output_format: str, title: str | None, **columns: Any) -> None:
    """List the corpora that --corpus takes by name. Nothing is downloaded for the list."""
    if stats is not None:
        from headsel.experiment import corpus_statistics

        result = corpus_statistics(noticed(load_corpus(stats, **columns), {}))
        click.echo(result.render(output_format, title=title))
        return
    if output_format != "table" or title or any(columns.values()):
        raise click.UsageError("these options need --stats")
    click.echo(f"{'name':<15}{'status':<16}contents")
    for name, corpus in NAMED_CORPORA.items():
        click.echo(f"{name:<15}{_status(corpus):<16}{corpus.description}")
    click.echo(f"\nData folder: {data_folder()} (set HEADSEL_DATA to change it)")


def _status(corpus: NamedCorpus) -> str:
    if corpus.file is None:
        return "bundled"
    return "on disk" if corpus.file.location.exists() else "not downloaded"
