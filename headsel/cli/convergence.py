"""`headsel convergence`: EM, iteration by iteration."""

from typing import Any

import click

from headsel.cli import experiments


@click.command()
@experiments.training_options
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
@click.option("--no-preprocess", is_flag=True, help="Keep stop words, and do not stem.")
@experiments.formats_option
def command(iterations: int, tolerance: float, no_preprocess: bool, **options: Any) -> None:
    """Show each EM iteration's objective, largest change, time and held-out F1.

    A line for each scorer then says whether four iterations, the default, are enough.
    """
    from headsel.experiment import convergence

    if no_preprocess and options["stop_words"]:
        raise click.UsageError("--no-preprocess keeps every word, so it can't take --stop-words")
    arguments = experiments.arguments(options)
    arguments["analyzer"].set_params(preprocess=not no_preprocess)
    result = convergence(**arguments, iterations=iterations, tolerance=tolerance)
    experiments.show(result, options)
