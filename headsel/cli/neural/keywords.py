"""`headsel neural keywords`: show what KeySelect picks."""

from dataclasses import asdict
from typing import Any

import click

from headsel.cli.feeding import article_batches
from headsel.cli.neural import options
from headsel.cli.options import format_option, input_options
from headsel.common.notices import Notice, log_once
from headsel.output.escaping import json_line


@click.command()
@click.option(
    "--encoder",
    metavar="NAME|FOLDER",
    help="An encoder or encoder-decoder.  "
    "[default: google-t5/t5-base for English, else FacebookAI/xlm-roberta-base]",
)
@options.setting_options("clusters", "per_head", "keywords", "theme", "short_theme", "language")
@click.option("--source-tokens", default=512, show_default=True, help="How much to read.")
@format_option("table", "jsonl")
@options.device_option
@input_options
def command(files: tuple[str, ...], output_format: str, device: str, **rest: Any) -> None:
    """Show each article's theme and general keywords, picked by self-attention."""
    options.start()
    from headsel.neural import KeySelect
    from headsel.text.language import corpus_notices

    keyselect = KeySelect(**options.take_settings(rest), device=device)
    said: set[Notice] = set()
    for articles in article_batches(files, **rest):
        bodies = [article.body for article in articles]
        log_once(corpus_notices(bodies, keyselect.settings.language), said)
        picked = keyselect.select(bodies)
        rows = []
        for article, found in zip(articles, picked, strict=True):
            if output_format == "jsonl":
                click.echo(json_line({"id": article.id, **asdict(found)}))
            else:
                rows.append([article.id, *map(" ".join, [found.theme, *found.general])])
        if rows:
            clusters = (f"cluster {i + 1}" for i in range(keyselect.settings.clusters))
            options.show_table(["id", "theme", *clusters], rows)
