"""What the neural commands share."""

import os
import sys
from dataclasses import Field, fields
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from headsel.cli import experiments
from headsel.cli.options import together
from headsel.corpora import Corpus, load_corpus
from headsel.neural import Settings
from headsel.neural.divhsk.recipe import RECIPES, overridden, read_recipe
from headsel.neural.divhsk.settings import PRECISIONS
from headsel.neural.extra import require_extra
from headsel.output.tables import Column, Table

_LETTERS = {"clusters": ["-c"], "per_head": ["-m"], "keywords": ["-n"], "theme": ["-r"]}


def setting_options(*names: str, saved: bool = False) -> experiments.Decorator:
    """An option for each of these settings, or for all. One that is left out arrives as None."""

    def option(setting: Field[Any]) -> experiments.Decorator:
        name, choices = setting.name, setting.metadata.get("choices")
        default = "the model's" if saved else "0" if name == "seed" else setting.default
        return click.option(
            f"--{name.replace('_', '-')}",
            *_LETTERS.get(name, ()),
            type=click.Choice(choices, False) if choices else type(setting.default),
            help=setting.metadata["help"] + (f"  [default: {default}]" if default else ""),
        )

    return together(*(option(each) for each in fields(Settings) if each.name in names or not names))


def choice_option(flag: str, choices: list[str], help: str) -> experiments.Decorator:
    kind = click.Choice(choices, case_sensitive=False)
    return click.option(flag, type=kind, default=choices[0], show_default=True, help=help)


def take_settings(options: dict[str, Any]) -> dict[str, Any]:
    """Remove the settings from a command's options, and return those that were given."""
    taken = {setting.name: options.pop(setting.name, None) for setting in fields(Settings)}
    return {name: value for name, value in taken.items() if value is not None}


def training_settings(options: dict[str, Any]) -> Settings:
    """An option wins over what the recipe says of KeySelect."""
    given, context = take_settings(dict(options)), click.get_current_context()
    if context.get_parameter_source("keyselect") is ParameterSource.DEFAULT_MAP:
        return overridden(Settings(keyselect=given.pop("keyselect")), given)
    return Settings(**given)


def _use_recipe(context: click.Context, _: click.Parameter, name: str | None) -> None:
    if name is not None:
        context.default_map, context.meta["recipe"] = read_recipe(name), name


device_option = choice_option(
    "--device", ["auto", "cpu", "cuda", "mps"], "auto takes a GPU when there is one."
)
precision_option = choice_option(
    "--precision",
    list(PRECISIONS),
    "auto is bfloat16 where the hardware has it, except that a CPU writes in float32.",
)
training_options = together(
    click.option(
        "--recipe",
        metavar="NAME|FILE",
        is_eager=True,
        expose_value=False,
        callback=_use_recipe,
        help=f"Defaults for these options: {', '.join(RECIPES)}, or a TOML file.",
    ),
    experiments.corpus_option,
    click.option("--dev", metavar="FILE", help="Validate on these, and on none of the corpus."),
    click.option("--test", metavar="FILE", help="Test on these, and on none of the corpus."),
    click.option(
        "-o", "--output", required=True, type=click.Path(path_type=Path), help="A folder to fill."
    ),
    setting_options(),
    device_option,
    precision_option,
)


def read_corpus(options: dict[str, Any]) -> Corpus:
    """That of --corpus, with --dev and --test as its parts."""
    from headsel.neural.splits import with_parts

    load = partial(load_corpus, reading=experiments.reading(options))
    given = {part: load(options[part]) for part in ("dev", "test") if options[part]}
    return experiments.noticed(with_parts(load(options["corpus"]), **given), options)


def start() -> None:
    """Say what to install if the extra is missing, and keep transformers' remarks out of ours."""
    require_extra()
    from transformers.utils import logging

    if "TRANSFORMERS_VERBOSITY" not in os.environ:
        logging.set_verbosity_error()
    if not sys.stderr.isatty():
        logging.disable_progress_bar()


def show_table(header: list[str], rows: list[list[str]]) -> None:
    click.echo(Table([Column(name) for name in header], rows).render("table"))


def show_progress(record: dict[str, float]) -> None:
    step = f"step {record['step']}/{record['steps']}"
    if "loss" in record:
        click.echo(f"{step}: loss {record['loss']:.4f}", err=True)
    elif "eval_loss" in record:
        click.echo(f"{step}: validation loss {record['eval_loss']:.4f}", err=True)
    elif "train_runtime" in record:
        click.echo(f"{step}: trained in {record['train_runtime']:.0f} s", err=True)
