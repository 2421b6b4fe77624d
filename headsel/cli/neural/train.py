"""`headsel neural train`: fine-tune a model as one of the seven systems."""

from pathlib import Path
from typing import Any

import click

from headsel.cli.experiments import noticed
from headsel.cli.neural import options
from headsel.cli.options import column_options


@click.command()
@options.recipe_option
@click.option("--corpus", required=True, metavar="NAME|PATH", help="Articles with headlines.")
@click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), help="A folder for the model."
)
@click.option("--resume", is_flag=True, help="Continue the folder's run from its last checkpoint.")
@options.choice_option(
    "--split",
    ["train", "all"],
    "train validates on the dev part and never sees the test part; all holds nothing out.",
)
@options.setting_options()
@options.device_option
@options.precision_option
@column_options
def command(corpus: str, output: Path, split: str, **rest: Any) -> None:
    """Fine-tune a sequence-to-sequence model to write headlines.

    Rows of a file that have the same body are one article with several references.
    """
    options.start()
    from headsel.corpora import load_corpus
    from headsel.experiment.design import merge_references
    from headsel.neural import train
    from headsel.neural.splits import divide

    settings = options.training_settings(rest)
    run = {name: rest.pop(name) for name in ("resume", "device", "precision")}
    loaded = noticed(load_corpus(corpus, **rest), {"language": settings.language})
    articles, dev = merge_references(loaded), None
    if split == "train":
        parts = divide(articles)
        articles, dev = parts["train"], parts["dev"]
    train(articles, output, settings, dev=dev, progress=options.show_progress, **run)
