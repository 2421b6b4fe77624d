"""`headsel suggest`: draft headlines for each article."""

import sys
from typing import TYPE_CHECKING, Any

import click

from headsel.cli.feeding import answers, model_options, open_model, rules_option, with_caveat
from headsel.cli.options import column_options, format_option

if TYPE_CHECKING:
    from headsel import Rules


@click.command()
@model_options
@click.option(
    "-n",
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
    help="The longest draft, in written characters.  [default: the limit in --rules]",
)
@rules_option
@format_option(
    "table",
    "jsonl",
    "csv",
    "html",
    help="html shows each draft above the sentence that it comes from.",
)
@column_options
@click.argument("files", nargs=-1, metavar="[FILE|-]...")
def command(
    model: str | None,
    scorer: str | None,
    n: int,
    max_chars: int | None,
    rules: "Rules | None",
    output_format: str,
    files: tuple[str, ...],
    **columns: Any,
) -> None:
    """Draft headlines from each article's own statements, for an editor to check and finish.

    A .txt file or standard input is one article. A table or JSON Lines file holds many.
    """
    from headsel.output.answers import DraftsView

    selector, phrases = open_model(model, scorer), output_format in ("jsonl", "html")
    found = answers(
        selector, files, columns, phrases=phrases, drafts=n, max_chars=max_chars, rules=rules
    )
    found = with_caveat(found, output_format)
    sys.stdout.writelines(DraftsView().write(found, output_format, columns["skip_bad"]))
