"""`headsel neural experiment`: train every run of a recipe, and compare them in one table."""

from pathlib import Path
from typing import Any

import click

from headsel.cli import evaluate, experiments
from headsel.cli.neural import options
from headsel.neural.divhsk.recipe import overridden, read_runs


@click.command()
@options.training_options
@click.option("--run", "only", multiple=True, metavar="NAME", help="Only this run. Repeatable.")
@experiments.split_option("test")
@evaluate.shared_options
def command(output: Path, only: tuple[str, ...], device: str, precision: str, **rest: Any) -> None:
    """Train each of a recipe's [runs], and score them all beside the opening words.

    Give the same command again to go on where it stopped, or to draw the table another way.
    """
    options.start()
    from headsel.experiment.design import part_of
    from headsel.neural.divhsk.experiment import finish_run
    from headsel.neural.splits import divide

    if (recipe := click.get_current_context().meta.get("recipe")) is None:
        raise click.UsageError("Give a --recipe, such as paper.")
    base, changes = options.training_settings(rest), read_runs(recipe)
    if unknown := [name for name in only if name not in changes]:
        raise click.UsageError(f"{recipe} has no run {unknown[0]}; it has {', '.join(changes)}")
    if rest["baseline"] not in [None, "opening", *(only or changes)]:
        raise click.UsageError(f"the baseline {rest['baseline']} is not among the runs")
    runs = {name: overridden(base, changes[name]) for name in only or changes}
    for name, settings in runs.items():  # before hours are spent on the others
        if settings.needs_graph and not Path(settings.graph).is_file():
            raise click.UsageError(f"The run {name} needs a knowledge graph: give --graph FILE.")
    others, corpus = evaluate.read_runs(rest), options.read_corpus(rest)
    (train, dev, _), scored = divide(corpus), part_of(corpus, rest["split"], limit=rest["limit"])
    place = {"device": device, "precision": precision}
    judges = evaluate.load_judges(rest, scored, "auto", **place)

    trained = []
    for name, settings in runs.items():
        click.echo(f"Run {name}", err=True)
        generator = finish_run(output / name, settings, train, dev, options.show_progress, **place)
        generator.generate(scored.bodies)
        trained.append((name, generator))
    evaluate.report([*trained, *others], corpus, rest, **judges)
