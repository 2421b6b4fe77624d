"""`headsel corpora`: the named corpora, and which of them are on disk."""

import click

from headsel.corpora.download import data_folder
from headsel.corpora.named import NAMED_CORPORA, NamedCorpus


@click.command()
def command() -> None:
    """List the corpora that --corpus takes by name. Nothing is downloaded."""
    click.echo(f"{'name':<15}{'status':<16}contents")
    for name, corpus in NAMED_CORPORA.items():
        click.echo(f"{name:<15}{_status(corpus):<16}{corpus.description}")
    click.echo(f"\nData folder: {data_folder()} (set HEADSEL_DATA to change it)")


def _status(corpus: NamedCorpus) -> str:
    if corpus.file is None:
        return "bundled"
    return "on disk" if corpus.file.location.exists() else "not downloaded"
