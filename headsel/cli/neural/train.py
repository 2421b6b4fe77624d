"""`headsel neural train`: fine-tune a model as one of the seven systems."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from headsel.cli.neural import options
from headsel.cli.options import column_options


@click.command()
@options.training_options
@click.option("--resume", is_flag=True, help="Continue the folder's run from its last checkpoint.")
@click.option(
    "--keep-checkpoints/--no-keep-checkpoints",
    default=True,
    help="Whether a finished run keeps what --resume needs to lengthen it, which is up to six "
    "times the model's size.  [default: yes; no in headsel's recipes]",
)
@options.choice_option(
    "--split",
    ["train", "all"],
    "train validates on the dev part and never sees the test part; all holds nothing out.",
)
@column_options
def command(output: Path, split: str, **rest: Any) -> None:
    """Fine-tune a sequence-to-sequence model to write headlines.

    Rows of a file that have the same body are one article with several references.
    """
    if split == "all" and (rest["dev"] or rest["test"]):
        raise click.UsageError("--split all holds nothing out, so it can't take --dev or --test")
    options.start()
    from headsel.experiment.design import merge_references
    from headsel.neural import train
    from headsel.neural.splits import divide

    settings, corpus = options.training_settings(rest), options.read_corpus(rest)
    if split == "all":
        corpus, dev = merge_references(replace(corpus, parts=[])), None
    else:
        corpus, dev, _ = divide(corpus)
    run = {name: rest[name] for name in ("resume", "keep_checkpoints", "device", "precision")}
    train(corpus, output, settings, dev=dev, progress=options.show_progress, **run)
