"""`headsel suggest`: draft headlines for each article."""

from typing import Any

import click

from headsel.cli.feeding import (
    generator_option,
    meaning_option,
    model_options,
    open_model,
    rules_option,
    write_answers,
)
from headsel.cli.options import format_option, input_options, language_option

_HTML = "html shows each draft above the sentence that it comes from."


@click.command()
@model_options
@generator_option
@click.option(
    "-n",
    "drafts",
    type=click.IntRange(min=1),
    metavar="N",
    default=3,
    show_default=True,
    help="The most drafts to give for an article.",
)
@click.option(
    "--max-chars",
    type=click.IntRange(min=1),
    metavar="N",
    help="The longest draft, in syllables unless --rules counts otherwise.  "
    "[default: the limit in --rules]",
)
@rules_option
@meaning_option
@format_option("table", "jsonl", "csv", "html", help=_HTML)
@language_option
@input_options
def command(model: str | None, scorer: str | None, output_format: str, **options: Any) -> None:
    """Draft headlines, by default from each article's own statements, for an editor to finish.

    A .txt file or standard input is one article. A table or JSON Lines file holds many.
    """
    from headsel.output.answers import DraftsView

    selector, phrases = open_model(model, scorer), output_format in ("jsonl", "html")
    write_answers(selector, DraftsView(options["rules"]), output_format, phrases=phrases, **options)
