"""`headsel neural evaluate`: `headsel generators`, with trained models and model-based judges."""

from typing import Any

import click

from headsel.cli import generators
from headsel.cli.neural import options


@click.command()
@options.recipe_option
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="[NAME=]FOLDER",
    help="A trained folder, or an untrained checkpoint. Repeat it to compare; "
    "folders with one NAME are that system's seeds.",
)
@generators.shared_options
@options.judge_options
@options.setting_options(*options.DECODING, saved=True)
@options.device_option
@options.precision_option
def command(models: tuple[str, ...], device: str, precision: str, **rest: Any) -> None:
    """Score headlines with BLEU-4, chrF, ROUGE-L, BERTScore, BARTScore, P-BLEU and HMean."""
    options.start()
    if not (models or rest["predictions"] or rest["generators"]):
        raise click.UsageError("Give --model or --predictions.")
    from headsel.generation import make_generator

    settings = options.take_settings(rest) | {"device": device, "precision": precision}
    rest["prediction_column"] = rest["prediction_column"] or "headlines"
    others, articles = generators.gather(rest)
    runs = [
        (label, make_generator("neural", model=model, **settings))
        for label, model in generators.labelled(models)
    ]
    judges, names = options.take_judges(rest, articles, device)
    generators.report([*runs, *others], articles, rest, about=names, **judges)
