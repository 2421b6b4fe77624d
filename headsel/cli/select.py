"""`headsel select`: headline words for each article, written as the articles are read."""

import sys
from typing import Any

import click

from headsel.cli.feeding import answers, model_options, open_model
from headsel.cli.options import column_options, format_option, k_option
from headsel.cli.parallel import connect, parallel_options


@click.command()
@model_options
@k_option(None, "How many words to pick.  [default: the number the model stores]")
@format_option(
    "table",
    "jsonl",
    "csv",
    "html",
    help="html marks the words in each article, and draws Telugu better than a terminal does.",
)
@click.option("--explain", is_flag=True, help="Give the reasons for each word.")
@column_options
@parallel_options
@click.argument("files", nargs=-1, metavar="[FILE|-]...")
def command(
    model: str | None,
    scorer: str | None,
    k: int | str | None,
    output_format: str,
    explain: bool,
    jobs: int,
    cluster: str | None,
    files: tuple[str, ...],
    **columns: Any,
) -> None:
    """Pick headline words for articles, with the names and amounts that hold them.

    A .txt file or standard input is one article. A table or JSON Lines file holds many, and needs
    no headlines. With --input-format jsonl, each record from a pipe is answered as it comes.
    """
    from headsel.output.answers import WordsView

    selector = open_model(model, scorer)
    with connect(cluster) as client:
        found = answers(
            selector, files, columns, k=k, explain=explain, phrases=True, jobs=jobs, client=client
        )
        sys.stdout.writelines(WordsView(explain).write(found, output_format, columns["skip_bad"]))
