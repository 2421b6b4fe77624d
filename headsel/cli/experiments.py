"""What the researcher's commands share."""

from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import click

from headsel.cli.options import (
    build_analyzer,
    column_options,
    format_option,
    k_option,
    text_options,
    together,
)
from headsel.common.notices import log
from headsel.corpora import INPUT_FORMATS, Corpus, Reading, load_corpus, read_articles
from headsel.corpora.streams import display_name, is_standard_input

if TYPE_CHECKING:
    from headsel.evaluation import Predictions

Decorator: TypeAlias = Callable[[Callable[..., None]], Callable[..., None]]
FORMATS = "table", "json", "csv", "markdown", "latex"
PRINTED = "-"  # what --per-article means without a file


def _check_plot(_: click.Context, __: click.Parameter, path: str | None) -> str | None:
    if path is not None:
        from headsel.output import plots, records

        records.file_kind(path, plots.KINDS)
        plots.PLOT.check(Path(path))
    return path


corpus_option = click.option(
    "--corpus",
    required=True,
    metavar="NAME|PATH",
    help="Articles with their headlines: a name from `headsel corpora`, a file or a folder.",
)
seed_option = click.option(
    "--seed", type=int, default=0, show_default=True, help="For the split and the statistics."
)
plot_option = click.option(
    "--plot",
    type=click.Path(dir_okay=False, writable=True),
    callback=_check_plot,
    help="Draw the figures in a .png, .svg or .pdf file.",
)
limit_option = click.option(
    "--limit", type=click.IntRange(1), help="Score only the part's first articles."
)
title_option = click.option(
    "--title", metavar="TEXT", help="For the first table and the plot. '' leaves a plot without."
)
formats_option = together(format_option(*FORMATS), title_option)
prediction_options = together(
    click.option(
        "--predictions",
        multiple=True,
        metavar="[NAME=]FILE",
        help="Another system's output: the JSON Lines of select or suggest, a table, or text with "
        "one prediction a line. Repeat it for more.",
    ),
    click.option("--prediction-column", metavar="NAME", help="The column with the predictions."),
    click.option(
        "--predictions-format",
        type=click.Choice(INPUT_FORMATS, case_sensitive=False),
        help="Their format, where the extension does not say.  [default for -: jsonl]",
    ),
)
per_article_option = click.option(
    "--per-article",
    type=click.Path(dir_okay=False, writable=True, allow_dash=True),
    is_flag=False,
    flag_value=PRINTED,
    metavar="[FILE]",
    help="Write each article's scores to a .csv or .jsonl file, or with no file, show them.",
)
# What `arguments` takes, and `plot`.
training_options = together(
    corpus_option,
    click.option(
        "--test", metavar="PATH", help="Test on these articles, and train on all of the corpus."
    ),
    click.option(
        "--folds", type=int, metavar="N", help="Cross-validate: row i is in fold i mod N."
    ),
    k_option("auto", "Words to pick.  [default: auto, a training headline's mean length]"),
    text_options,
    seed_option,
    plot_option,
    column_options,
)


def split_option(default: str) -> Decorator:
    return click.option(
        "--split",
        type=click.Choice(["all", "train", "dev", "test"], case_sensitive=False),
        default=default,
        show_default=True,
        help="Which articles. Train and test are those of `headsel compare`; dev is part of train.",
    )


def reading(options: dict[str, Any]) -> Reading:
    return Reading(**{field.name: options[field.name] for field in fields(Reading)})


def noticed(corpus: Corpus, options: dict[str, Any]) -> Corpus:
    """Give notice of damaged articles, and of a language that headsel lacks."""
    from headsel.text.language import corpus_notices

    for notice in corpus_notices(corpus.bodies, options.get("language")):
        log(notice)
    return corpus


def arguments(options: dict[str, Any], load: Callable[..., Corpus] = load_corpus) -> dict[str, Any]:
    """`training_options` and --scorers as an experiment's keywords."""
    from headsel.scorers.registry import split_scorers

    test, scorers = options["test"], options["scorers"]
    if test is not None and options["folds"] is not None:
        raise click.UsageError("give --test or --folds, not both")
    return {
        "train": noticed(load(options["corpus"], reading(options)), options),
        "test": None if test is None else noticed(load_corpus(test, reading(options)), options),
        "scorers": None if scorers is None else split_scorers(scorers),
        "analyzer": build_analyzer(options["language"], options["stop_words"]),
        **{name: options[name] for name in ("folds", "k", "strip_tags", "seed")},
    }


def labelled(values: Iterable[str]) -> list[tuple[str, str]]:
    """NAME=VALUE as a pair. Anything else, and any path that exists, is its own label.

    >>> labelled(["ours=a.jsonl", "drafts(n=1)"])
    [('ours', 'a.jsonl'), ('drafts(n=1)', 'drafts(n=1)')]
    """
    pairs = []
    for value in values:
        label, _, rest = value.partition("=")
        is_named = label and rest and label.count("(") == label.count(")")
        pairs.append(
            (label.strip(), rest) if is_named and not Path(value).exists() else (value, value)
        )
    return pairs


def predictions(options: dict[str, Any]) -> list[tuple[str, "Predictions"]]:
    """Each file of `prediction_options` with its label, once no input is found to be at risk."""
    from headsel.evaluation import read_predictions
    from headsel.output.records import SCORES, file_kind

    files = [
        (name, str(Path(path).expanduser())) for name, path in labelled(options["predictions"])
    ]
    inputs = list(filter(None, [options["corpus"], options.get("test"), *(f for _, f in files)]))
    if sum(map(is_standard_input, inputs)) > 1:
        raise click.UsageError("only one input can be standard input")
    if (target := options.get("per_article")) not in (None, PRINTED):
        file_kind(target, ["csv", "jsonl"])
        if Path(target).resolve() in [Path(source).resolve() for source in inputs]:
            raise click.UsageError(f"--per-article would write over the input {target}")
        SCORES.check(Path(target))

    @cache
    def every_id() -> list[str]:
        """With those of rows that lack a headline, which `select` answers too."""
        if not Path(source := options.get("test") or options["corpus"]).exists():
            return []
        return [a.id for a in read_articles(source, reading(options), notify=lambda _: None)]

    how = options["predictions_format"], options["prediction_column"], options["id_column"]
    return [
        (
            display_name(name) if is_standard_input(name) else name,
            replace(read_predictions(path, *how), other_ids=every_id),
        )
        for name, path in files
    ]


def one_each(runs: list[tuple[str, "Predictions"]]) -> dict[str, "Predictions"]:
    """For a command that has no use for several runs of a system."""
    if len(systems := dict(runs)) < len(runs):
        raise click.UsageError("two files have the same name; give each its own, as NAME=FILE")
    return systems


def show(result: Any, options: dict[str, Any]) -> None:
    """Print a result, and write any --plot and --per-article."""
    target = options.get("per_article")
    printed = {"per_article": True} if target == PRINTED else {}
    click.echo(result.render(options["output_format"], title=options["title"], **printed))
    if options.get("plot"):
        result.plot(options["plot"], options["title"])
    if target and not printed:
        result.save_per_article(target)
