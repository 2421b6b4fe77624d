"""`headsel select`: headline words for each article, written as the articles are read."""

from typing import Any

import click

from headsel.cli.feeding import model_options, open_model, write_answers
from headsel.cli.options import format_option, input_options, k_option, language_option
from headsel.cli.parallel import connect, parallel_options

_HTML = "html marks the words in each article, and draws Telugu better than a terminal does."


@click.command()
@model_options
@k_option(None, "How many words to pick.  [default: the number the model stores]")
@format_option("table", "jsonl", "csv", "html", help=_HTML)
@click.option("--explain", is_flag=True, help="Give the reasons for each word.")
@language_option
@input_options
@parallel_options
def command(
    model: str | None, scorer: str | None, output_format: str, cluster: str | None, **options: Any
) -> None:
    """Pick headline words for articles, with the names and amounts that hold them.

    A .txt file or standard input is one article. A table or JSON Lines file holds many, and needs
    no headlines. With --input-format jsonl, each record from a pipe is answered as it comes.
    """
    from headsel.output.answers import WordsView

    selector, view = open_model(model, scorer), WordsView(options["explain"])
    with connect(cluster) as client:
        write_answers(selector, view, output_format, phrases=True, client=client, **options)
