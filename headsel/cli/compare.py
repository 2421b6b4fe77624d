"""`headsel compare`: the selection methods side by side."""

import logging
from typing import Any

import click

from headsel.cli import experiments
from headsel.cli.options import format_option
from headsel.corpora import Corpus, CorpusUnavailable, Reading, load_corpus


def _parse_seeds(_: click.Context, __: click.Parameter, text: str | None) -> int | list[int] | None:
    if text is None:
        return None
    parts = text.replace(",", " ").split()
    if not all(map(str.isdecimal, parts)):
        raise click.BadParameter(f"give a count such as 5, or seeds such as 0,1,2; got {text!r}")
    return int(text) if text.isdecimal() else list(map(int, parts))


@click.command()
@experiments.training_options
@click.option(
    "--scorers",
    metavar="A,B|all",
    help="Such as 'tfidf,lm(alpha=64),my.module:Mine'. "
    "With all, lm-literal and lm-translation join the usual rows.",
)
@experiments.prediction_options
@click.option("--baseline", metavar="NAME", help="The row to test against.  [default: the best]")
@click.option("--all-pairs", is_flag=True, help="Also test every row against every other.")
@click.option(
    "--seeds",
    metavar="N|A,B",
    callback=_parse_seeds,
    help="Also give the mean and spread over N seeds from --seed up, or over these.",
)
@experiments.per_article_option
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
@format_option(*experiments.FORMATS, "html")
@experiments.title_option
def command(no_fallback: bool, **options: Any) -> None:
    """Compare selection methods on a corpus, before and after preprocessing.

    Without --test or --folds, a corpus with no split of its own is split two to one.
    """
    from headsel.experiment.comparison import DEFAULT_SCORERS, compare

    outputs = experiments.one_each(experiments.predictions(options))
    arguments = experiments.arguments(options, load_corpus if no_fallback else _load_or_sample)
    if names := arguments["scorers"]:
        every = [*DEFAULT_SCORERS, "lm-literal", "lm-translation"]
        arguments["scorers"] = [
            s for name in names for s in (every if name.lower() == "all" else [name])
        ]
    arguments |= {name: options[name] for name in ("baseline", "all_pairs", "seeds", "overlap")}
    experiments.show(compare(**arguments, predictions=outputs), options)


def _load_or_sample(corpus: str, reading: Reading) -> Corpus:
    try:
        return load_corpus(corpus, reading)
    except CorpusUnavailable as error:
        if corpus != "telugu":
            raise
        sample, notice = load_corpus("telugu-sample"), logging.getLogger(__name__).warning
        notice("%s", error)
        notice("running on %s instead; its figures show the layout, not results", sample.label)
        return sample
