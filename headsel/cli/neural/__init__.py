"""`headsel neural`: DivHSK's commands. They import torch only when they run."""

import click

from headsel.cli.neural import experiment, generate, keywords, train


@click.group()
def command() -> None:
    """DivHSK: attention keywords and T5 headlines.

    These commands need the `neural` extra: pip install ".[neural]"
    """


command.add_command(keywords.command, "keywords")
command.add_command(train.command, "train")
command.add_command(generate.command, "generate")
command.add_command(experiment.command, "experiment")
