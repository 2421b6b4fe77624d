"""`headsel compare`: the selection methods side by side."""

import logging
from functools import cache
from pathlib import Path
from typing import Any

import click

from headsel.cli import experiments
from headsel.cli.options import format_option
from headsel.corpora import Corpus, CorpusUnavailable, load_corpus, read_articles
from headsel.corpora.streams import is_standard_input


def _parse_seeds(_: click.Context, __: click.Parameter, text: str | None) -> int | list[int] | None:
    if text is None:
        return None
    parts = text.replace(",", " ").split()
    if not all(map(str.isdecimal, parts)):
        raise click.BadParameter(f"give a count such as 5, or seeds such as 0,1,2; got {text!r}")
    return int(text) if text.isdecimal() else list(map(int, parts))


def _parse_predictions(_: click.Context, __: click.Parameter, given: list[str]) -> dict[str, str]:
    files: dict[str, str] = {}
    for text in given:
        name, _equals, path = text.partition("=")
        if not (name := name.strip()) or not path:
            raise click.BadParameter(f"write NAME=FILE, such as yake=yake.jsonl; got {text!r}")
        if name in files:
            raise click.BadParameter(f"two files have the name {name}")
        files[name] = str(Path(path).expanduser())
    return files


@click.command()
@experiments.shared_options
@experiments.folds_option
@click.option(
    "--scorers",
    metavar="A,B|all",
    help="Such as 'tfidf,lm(alpha=64),my.module:Mine'. "
    "With all, lm-literal and lm-translation join the usual rows.",
)
@click.option(
    "--predictions",
    metavar="NAME=FILE",
    multiple=True,
    callback=_parse_predictions,
    help="Add a row for another system's output. Repeat it for more.",
)
@click.option("--prediction-column", metavar="NAME", help="The column that holds the predictions.")
@click.option("--baseline", metavar="NAME", help="The row to test against.  [default: the best]")
@click.option("--all-pairs", is_flag=True, help="Also test every row against every other.")
@click.option(
    "--seeds",
    metavar="N|A,B",
    callback=_parse_seeds,
    help="Also give the mean and spread over N seeds from --seed up, or over these.",
)
@click.option(
    "--per-article",
    type=click.Path(dir_okay=False, writable=True),
    help="Write each test article's scores to a .csv or .jsonl file.",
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
def command(
    predictions: dict[str, str],
    prediction_column: str | None,
    per_article: str | None,
    no_fallback: bool,
    output_format: str,
    plot: str | None,
    **options: Any,
) -> None:
    """Compare selection methods on a corpus, before and after preprocessing.

    Without --test or --folds, a corpus with no split of its own is split two to one.
    """
    from headsel.evaluation import read_predictions
    from headsel.experiment.comparison import DEFAULT_SCORERS, compare

    inputs = list(filter(None, [options["corpus"], options["test"], *predictions.values()]))
    if sum(map(is_standard_input, inputs)) > 1:
        raise click.UsageError("only one input can be standard input")
    if per_article is not None:
        _check_output(per_article, inputs)

    @cache
    def every_row() -> list[str]:
        """With the rows that lack a headline, which `select` answers but nothing can score."""
        if not Path(source := options["test"] or options["corpus"]).exists():
            return []
        columns = {name: options[name] for name in experiments.COLUMNS}
        return [a.id for a in read_articles(source, **columns, notify=lambda _: None)]

    outputs = {
        name: read_predictions(path, None, prediction_column, options["id_column"])
        for name, path in predictions.items()
    }
    arguments = experiments.arguments(options, load_corpus if no_fallback else _load_or_sample)
    if names := arguments["scorers"]:
        every = [*DEFAULT_SCORERS, "lm-literal", "lm-translation"]
        arguments["scorers"] = [
            s for name in names for s in (every if name.lower() == "all" else [name])
        ]
    comparison = compare(**arguments, predictions=outputs, other_ids=every_row)
    click.echo(comparison.render(output_format))
    if plot is not None:
        comparison.plot(plot)
    if per_article is not None:
        comparison.save_per_article(per_article)


def _check_output(path: str, inputs: list[str]) -> None:
    from headsel.output.per_article import check_path

    check_path(path)
    if Path(path).resolve() in [Path(source).resolve() for source in inputs]:
        raise click.UsageError(f"--per-article would write over the input {path}")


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
