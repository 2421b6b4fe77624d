"""`headsel sweep`: one system at every value of a setting."""

from contextlib import suppress
from dataclasses import fields
from typing import Any

import click

from headsel.cli import experiments
from headsel.cli.options import (
    build_analyzer,
    column_options,
    k_option,
    text_options,
)
from headsel.corpora import load_corpus

_WORDS = {"true": True, "false": False, "none": None}


def _assignments(_: object, __: object, given: tuple[str, ...]) -> dict[str, str]:
    pairs = [text.partition("=") for text in given]
    named = {name.strip().lower().replace("-", "_"): value for name, _, value in pairs}
    if len(named) < len(pairs) or not all(name and sign for name, sign, _ in pairs):
        raise click.BadParameter("write NAME=VALUE, and name each setting once")
    return named


def _value(text: str) -> Any:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text)
    return _WORDS.get(text.strip().lower(), text.strip())


@click.command()
@experiments.corpus_option
@click.option(
    "--vary",
    required=True,
    multiple=True,
    callback=_assignments,
    metavar="NAME=A,B",
    help="A setting and its values: the system's own, k, or size. Repeat it for a grid.",
)
@click.option("--scorer", metavar="NAME", help="Such as lm, or 'lm(iterations=8)'.")
@click.option(
    "--recipe",
    metavar="NAME|FILE",
    help="Sweep a neural system, starting from this recipe's settings.",
)
@click.option(
    "--set",
    "changes",
    multiple=True,
    callback=_assignments,
    metavar="NAME=VALUE",
    help="Sweep a neural system with this setting, such as system=divhsk. Repeatable.",
)
@click.option(
    "--split",
    type=click.Choice(["dev", "test"], case_sensitive=False),
    default="dev",
    help="dev, the default, scores on the dev part or on folds of the training part.",
)
@click.option("--folds", type=int, metavar="N", help="Score on N folds of the training part.")
@experiments.limit_option
@click.option(
    "--points",
    default="headsel-sweep.jsonl",
    show_default=True,
    metavar="FILE|none",
    help="Keeps finished points, so that the same command resumes.",
)
@experiments.plot_option
@click.option("--device", type=click.Choice(["auto", "cpu", "cuda", "mps"]), help="If neural.")
@k_option(None, "Words that a scorer picks.  [default: auto, a training headline's mean length]")
@text_options
@experiments.seed_option
@experiments.formats_option
@column_options
def command(corpus: str, vary: dict[str, str], points: str, **rest: Any) -> None:
    """Score a scorer or a neural system at each value of a setting.

    The test part is left alone unless you give --split test.
    """
    from headsel.experiment import sweep

    system, options = _system(rest)
    options |= {name: rest[name] for name in ("split", "folds", "strip_tags", "seed")}
    values = {name: [*map(_value, filter(str.strip, own.split(",")))] for name, own in vary.items()}
    kept = None if points.lower() == "none" else points
    articles = experiments.noticed(load_corpus(corpus, experiments.reading(rest)), rest)
    experiments.show(sweep(system, articles, values, points=kept, **options), rest)


def _system(options: dict[str, Any]) -> tuple[object, dict[str, Any]]:
    """The system that the options describe, and the keywords that go with it."""
    names = "scorer", "recipe", "changes", "device", "limit", "k", "language", "stop_words"
    scorer, path, changes, device, limit, k, language, stop_words = (options[n] for n in names)
    if bool(scorer) == bool(path or changes):
        raise click.UsageError("give --scorer, or else --recipe or --set for a neural system")
    if device if scorer else (k or language or stop_words):
        raise click.UsageError("-k, --language and --stop-words need --scorer; --device is neural")
    if scorer:
        analyzer = build_analyzer(language, stop_words)
        return scorer, {"k": k or "auto", "analyzer": analyzer, "limit": limit}

    from headsel.cli.neural.options import start
    from headsel.neural import Settings
    from headsel.neural.divhsk.recipe import read_recipe
    from headsel.neural.divhsk.swept import changed

    start()
    recipe = read_recipe(path) if path else {}
    settings = Settings(**{f.name: recipe[f.name] for f in fields(Settings) if f.name in recipe})
    settings = changed(settings, {name: _value(text) for name, text in changes.items()})
    place = {"device": device or "auto", "precision": recipe.get("precision", "auto")}
    return settings, {**place, "limit": limit or recipe.get("limit")}
