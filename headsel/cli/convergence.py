"""`headsel convergence`: EM, iteration by iteration."""

import click

from headsel.cli import experiments
from headsel.cli.options import (
    build_analyzer,
    column_options,
    format_option,
    k_option,
    text_options,
)
from headsel.corpora import load_corpus


@click.command()
@experiments.corpus_option
@experiments.test_option
@click.option("--scorers", metavar="A,B", help="[default: lm,lm-literal,lm-translation]")
@click.option(
    "--iterations", type=click.IntRange(1), default=10, show_default=True, help="The most to run."
)
@click.option(
    "--tolerance",
    type=click.FloatRange(0),
    default=1e-6,
    show_default=True,
    help="Stop once no parameter changes by this much.",
)
@k_option("auto", "Words to pick.  [default: auto, a training headline's mean length]")
@click.option("--no-preprocess", is_flag=True, help="Keep stop words, and do not stem.")
@text_options
@experiments.seed_option
@format_option("table", "json", "csv", "markdown", "latex")
@experiments.plot_option("Draw the curves")
@column_options
def command(
    corpus: str,
    test: str | None,
    scorers: str | None,
    iterations: int,
    tolerance: float,
    k: int | str,
    no_preprocess: bool,
    language: str | None,
    stop_words: str | None,
    strip_tags: bool,
    seed: int,
    output_format: str,
    plot: str | None,
    **columns: str | None,
) -> None:
    """Show each EM iteration's objective, largest change, time and held-out F1.

    A line for each scorer then says whether four iterations, the default, are enough.
    """
    from headsel.experiment import convergence

    if no_preprocess and stop_words:
        raise click.UsageError("--no-preprocess keeps every word, so it can't take --stop-words")
    result = convergence(
        load_corpus(corpus, **columns),
        None if test is None else load_corpus(test, **columns),
        scorers=None if scorers is None else experiments.scorer_names(scorers),
        iterations=iterations,
        tolerance=tolerance,
        k=k,
        analyzer=build_analyzer(language, stop_words).set_params(preprocess=not no_preprocess),
        strip_tags=strip_tags,
        seed=seed,
    )
    click.echo(result.render(output_format))
    if plot is not None:
        result.plot(plot)
