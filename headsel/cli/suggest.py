"""`headsel suggest`: draft headlines for each article."""

import click

from headsel.cli.feeding import answers, model_option, open_model
from headsel.cli.options import column_options, format_option
from headsel.corpora import Article
from headsel.report.escaping import escape_terminal
from headsel.report.selection import json_line, title


@click.command()
@model_option
@click.option(
    "-n",
    type=click.IntRange(min=1),
    metavar="N",
    default=3,
    show_default=True,
    help="The most drafts to give for an article.",
)
@format_option("table", "jsonl")
@column_options
@click.argument("files", nargs=-1, metavar="[FILE|-]...")
def command(
    model: str | None, n: int, output_format: str, files: tuple[str, ...], **columns: str | None
) -> None:
    """Draft headlines from each article's own phrases, for an editor to check and finish.

    A .txt file or standard input is one article. A table or JSON Lines file holds many.
    """
    selector = open_model(model)
    show = _as_json if output_format == "jsonl" else _numbered
    for answer in answers(selector, files, columns, drafts=n):
        click.echo(show(answer.article, answer.headlines))


def _as_json(article: Article, headlines: list[str]) -> str:
    return json_line({"id": article.id, "headlines": headlines})


def _numbered(article: Article, headlines: list[str]) -> str:
    """Each draft on one line, however long, so that it can be copied whole."""
    rows = [f"{place:>3}  {text}" for place, text in enumerate(headlines, 1)]
    lines = [title(article), *(rows or ["     (no words to draft from)"]), ""]
    return "\n".join(map(escape_terminal, lines))
