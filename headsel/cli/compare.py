"""`headsel compare`: the selection methods side by side."""

import logging
from typing import Any

import click

from headsel.cli import experiments
from headsel.cli.options import format_option
from headsel.corpora import Corpus, CorpusUnavailable, load_corpus


@click.command()
@experiments.shared_options
@click.option("--folds", type=int, metavar="N", help="Cross-validate: row i is in fold i mod N.")
@click.option(
    "--scorers",
    metavar="A,B|all",
    help="Such as tfidf,lm. With all, lm-literal and lm-translation join the usual rows.",
)
@click.option(
    "--overlap",
    type=float,
    default=0.0,
    metavar="SHARE",
    help="Leak this share of the test articles into training, such as 0.4.",
)
@click.option(
    "--no-fallback", is_flag=True, help="If telugu is unreachable, stop rather than use the sample."
)
@format_option("table", "json", "csv", "markdown", "latex", "html")
def command(no_fallback: bool, output_format: str, plot: str | None, **options: Any) -> None:
    """Compare selection methods on a corpus, before and after preprocessing.

    Without --test or --folds, a corpus with no split of its own is split two to one.
    """
    from headsel.experiment.comparison import DEFAULT_SCORERS, compare

    if options["test"] is not None and options["folds"] is not None:
        raise click.UsageError("give --test or --folds, not both")
    arguments = experiments.arguments(options, load_corpus if no_fallback else _load_or_sample)
    if names := arguments["scorers"]:
        every = [*DEFAULT_SCORERS, "lm-literal", "lm-translation"]
        arguments["scorers"] = [
            s for name in names for s in (every if name.lower() == "all" else [name])
        ]
    comparison = compare(**arguments)
    click.echo(comparison.render(output_format))
    if plot is not None:
        comparison.plot(plot)


def _load_or_sample(corpus: str, **columns: Any) -> Corpus:
    try:
        return load_corpus(corpus, **columns)
    except CorpusUnavailable as error:
        if corpus != "telugu":
            raise
        sample, notice = load_corpus("telugu-sample"), logging.getLogger(__name__).warning
        notice("%s", error)
        notice("running on %s instead; its figures show the layout, not results", sample.label)
        return sample
