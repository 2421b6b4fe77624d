"""`headsel neural evaluate`: score generated headlines for quality and diversity."""

import json
from pathlib import Path
from typing import Any

import click

from headsel.cli.neural import options
from headsel.cli.options import column_options, format_option


@click.command()
@options.recipe_option
@click.option("--corpus", required=True, metavar="NAME|PATH", help="Articles with references.")
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="NAME|FOLDER",
    help="A trained folder, or an untrained checkpoint. Repeat it to compare.",
)
@click.option(
    "--predictions",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help='JSON Lines of {"id", "headlines"}, as `generate` writes. Repeat it to compare.',
)
@click.option(
    "--split",
    type=click.Choice(["test", "dev", "train", "all"], case_sensitive=False),
    default="test",
    show_default=True,
    help="The part to score, as `train` divides the corpus. For a test file, give all.",
)
@click.option("--limit", type=click.IntRange(1), help="Score only the part's first articles.")
@click.option(
    "--bertscore-model",
    metavar="NAME|none",
    help="[default: FacebookAI/roberta-base for English, else FacebookAI/xlm-roberta-base]",
)
@click.option("--bertscore-layer", type=int, help="[default: three quarters of its depth]")
@click.option(
    "--bartscore-model",
    metavar="NAME|none",
    help="[default: facebook/bart-large-cnn for English, else none]",
)
@options.setting_options(*options.DECODING, saved=True)
@format_option("table", "json", "markdown", "latex")
@options.device_option
@options.precision_option
@column_options
def command(
    corpus: str,
    models: tuple[str, ...],
    predictions: tuple[Path, ...],
    split: str,
    limit: int | None,
    bertscore_model: str | None,
    bertscore_layer: int | None,
    bartscore_model: str | None,
    output_format: str,
    device: str,
    precision: str,
    **rest: Any,
) -> None:
    """Score headlines with BLEU-4, ROUGE-L, BERTScore, BARTScore, P-BLEU and HMean."""
    options.start()
    if not models and not predictions:
        raise click.UsageError("Give --model or --predictions.")
    from headsel.corpora import load_corpus
    from headsel.neural._evaluation import Evaluation
    from headsel.neural._predictions import read_predictions
    from headsel.neural._pretrained import check_seq2seq

    changes = options.take_settings(rest)
    evaluation = Evaluation(load_corpus(corpus, **rest), split, limit)
    given = [(str(path), read_predictions(path, evaluation.articles.ids)) for path in predictions]
    for model in models:  # a mistyped second name should not cost the first one's minutes
        check_seq2seq(model)
    evaluation.load_judges(bertscore_model, bertscore_layer, bartscore_model, device)
    for model in models:
        evaluation.add_model(model, device=device, precision=precision, **changes)
    for name, headlines in given:
        evaluation.add_predictions(name, headlines)

    if output_format == "json":
        click.echo(json.dumps(evaluation.to_dict(), ensure_ascii=False, indent=2))
    else:
        click.echo("\n\n".join(table.render(output_format) for table in evaluation.tables()))
