"""`headsel evaluate`: a saved model, or another system's output, against real headlines."""

from functools import cache
from pathlib import Path
from typing import Any

import click

from headsel.cli import experiments
from headsel.cli.options import (
    build_analyzer,
    column_options,
    format_option,
    k_option,
    text_options,
)
from headsel.corpora import INPUT_FORMATS, load_corpus, read_articles
from headsel.corpora.streams import display_name, is_standard_input


@click.command()
@experiments.corpus_option
@click.option("--model", metavar="MODEL", help="A model from `headsel train`, or bundled.")
@click.option(
    "--predictions",
    metavar="FILE",
    help="The JSON Lines of select or suggest, a table, or text with one prediction a line.",
)
@click.option(
    "--split",
    type=click.Choice(["all", "train", "test"], case_sensitive=False),
    default="all",
    show_default=True,
    help="Which articles of the corpus to score. Train and test are those of `headsel compare`.",
)
@click.option("--per-article", is_flag=True, help="Also show each article's scores.")
@k_option(None, "Words to pick, or to keep of each prediction.  [default: the model's; all]")
@text_options
@experiments.seed_option
@format_option("table", "json", "csv", "markdown", "latex")
@click.option("--prediction-column", metavar="NAME", help="The column that holds the predictions.")
@click.option(
    "--predictions-format",
    type=click.Choice(INPUT_FORMATS, case_sensitive=False),
    help="Their format, where the extension does not say.  [default for -: jsonl]",
)
@column_options
def command(
    corpus: str,
    model: str | None,
    predictions: str | None,
    split: str,
    per_article: bool,
    k: int | str | None,
    language: str | None,
    stop_words: str | None,
    strip_tags: bool,
    seed: int,
    output_format: str,
    prediction_column: str | None,
    predictions_format: str | None,
    **columns: Any,
) -> None:
    """Score a model, or another system's words or headlines, by the rules of `headsel compare`.

    Predictions are matched to articles by id where they have ids, and otherwise by order. For
    several systems' headlines in one table, see `headsel generators`.
    """
    if (model is None) == (predictions is None):
        raise click.UsageError("give either --model or --predictions")
    if predictions is not None and k == "auto":
        raise click.UsageError("-k auto needs a model; with --predictions, give a number")
    if predictions is not None and is_standard_input(predictions) and is_standard_input(corpus):
        raise click.UsageError("only one of --corpus and --predictions can be standard input")

    from headsel.evaluation import Predictions, read_predictions
    from headsel.experiment import evaluate
    from headsel.selector import HeadlineSelector
    from headsel.storage.bundled import bundled_languages
    from headsel.text.language import detect_language

    @cache
    def every_row() -> list[str]:
        """With the rows that lack a headline, which `select` answers but nothing can score."""
        if is_standard_input(corpus):
            return []
        return [a.id for a in read_articles(corpus, **columns, notify=lambda _: None)]

    articles = load_corpus(corpus, **columns)
    system: HeadlineSelector | Predictions
    if model == "bundled" and not Path(model).is_file():
        own = detect_language(articles.bodies)
        system = HeadlineSelector.pretrained(own if own in bundled_languages() else "te")
    elif predictions is None:
        system = HeadlineSelector.load(str(model))
    else:
        id_column = columns["id_column"]
        system = read_predictions(predictions, predictions_format, prediction_column, id_column)
    result = evaluate(
        system,
        articles,
        split=split,
        k=k,
        analyzer=build_analyzer(language, stop_words) if language or stop_words else None,
        strip_tags=strip_tags,
        seed=seed,
        name=Path(model or display_name(str(predictions))).name,
        other_ids=every_row,
    )
    click.echo(result.render(output_format, per_article))
