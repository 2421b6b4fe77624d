"""`headsel neural evaluate`: score generated headlines for quality and diversity."""

from functools import partial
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
@options.choice_option(
    "--split",
    ["test", "dev", "train", "all"],
    "The part to score, as `train` divides the corpus. For a test file, give all.",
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
    from headsel.evaluation import read_predictions
    from headsel.experiment import evaluate
    from headsel.generation import make_generator
    from headsel.neural.judges import load_judges
    from headsel.neural.splits import divide, merge_references
    from headsel.report.headlines import render

    settings = options.take_settings(rest) | {"device": device, "precision": precision}
    whole = load_corpus(corpus, **rest)
    part = merge_references(whole) if split == "all" else divide(whole)[split]
    articles = part.take(range(len(part))[:limit])
    # A bad file or a mistyped second name should not cost the first model's minutes.
    files = [read_predictions(path, column="headlines") for path in predictions]
    files = [file.aligned(articles.ids, [partial(list, file.ids or [])]) for file in files]
    generators = [make_generator("neural", model=model, **settings) for model in models]
    judges, names = load_judges(articles, bertscore_model, bertscore_layer, bartscore_model, device)

    rows = []
    for model in models:
        generator = generators.pop(0)  # so that one model's weights are held at a time
        scores = evaluate(generator, articles).headline_scores(**judges)
        rows.append({"system": model, **scores, "decoding": generator.describe()})
    for path, file in zip(predictions, files, strict=True):
        rows.append({"system": str(path), **evaluate(file, articles).headline_scores(**judges)})
    about = {"corpus": whole.label, "split": split, "articles": len(articles), **names}
    click.echo(render(rows, about, output_format))
