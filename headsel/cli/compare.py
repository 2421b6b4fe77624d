"""`headsel compare`: the selection methods side by side."""

import logging

import click

from headsel.cli import experiments
from headsel.cli.options import (
    build_analyzer,
    column_options,
    format_option,
    k_option,
    text_options,
)
from headsel.corpora import Corpus, CorpusUnavailable, load_corpus


@click.command()
@experiments.corpus_option
@experiments.test_option
@click.option("--folds", type=int, metavar="N", help="Cross-validate: row i is in fold i mod N.")
@click.option(
    "--scorers",
    metavar="A,B|all",
    help="Such as tfidf,lm. With all, lm-literal and lm-translation join the usual rows.",
)
@k_option("auto", "Words to pick.  [default: auto, a training headline's mean length]")
@click.option(
    "--overlap",
    type=float,
    default=0.0,
    metavar="SHARE",
    help="Leak this share of the test articles into training, such as 0.4.",
)
@text_options
@experiments.seed_option
@click.option(
    "--no-fallback", is_flag=True, help="If telugu is unreachable, stop rather than use the sample."
)
@format_option("table", "json", "csv", "markdown", "latex", "html")
@experiments.plot_option("Draw before against after")
@column_options
def command(
    corpus: str,
    test: str | None,
    folds: int | None,
    scorers: str | None,
    k: int | str,
    overlap: float,
    language: str | None,
    stop_words: str | None,
    strip_tags: bool,
    seed: int,
    no_fallback: bool,
    output_format: str,
    plot: str | None,
    **columns: str | None,
) -> None:
    """Compare selection methods on a corpus, before and after preprocessing.

    Without --test or --folds, a corpus with no split of its own is split two to one.
    """
    from headsel.experiment import compare

    if test is not None and folds is not None:
        raise click.UsageError("give --test or --folds, not both")
    comparison = compare(
        _load(corpus, columns, fall_back=not no_fallback),
        None if test is None else load_corpus(test, **columns),
        scorers=None if scorers is None else _expand(experiments.scorer_names(scorers)),
        folds=folds,
        k=k,
        analyzer=build_analyzer(language, stop_words),
        overlap=overlap,
        strip_tags=strip_tags,
        seed=seed,
    )
    click.echo(comparison.render(output_format))
    if plot is not None:
        comparison.plot(plot)


def _load(corpus: str, columns: dict[str, str | None], fall_back: bool) -> Corpus:
    try:
        return load_corpus(corpus, **columns)
    except CorpusUnavailable as error:
        if corpus != "telugu" or not fall_back:
            raise
        sample, notice = load_corpus("telugu-sample"), logging.getLogger(__name__).warning
        notice("%s", error)
        notice("running on %s instead; its figures show the layout, not results", sample.label)
        return sample


def _expand(names: list[str]) -> list[str]:
    from headsel.experiment.comparing import DEFAULT_SCORERS

    every = [*DEFAULT_SCORERS, "lm-literal", "lm-translation"]
    return [scorer for name in names for scorer in (every if name == "all" else [name])]
