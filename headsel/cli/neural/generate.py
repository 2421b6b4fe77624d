"""`headsel neural generate`: write several headlines for each article."""

import json
from typing import Any

import click

from headsel.cli.feeding import article_batches
from headsel.cli.neural import options
from headsel.cli.options import column_options, format_option


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE|-]...")
@click.option("--model", required=True, metavar="FOLDER", help="What `neural train` saved.")
@options.setting_options(*options.DECODING, saved=True)
@format_option("table", "jsonl")
@options.device_option
@options.precision_option
@column_options
def command(
    files: tuple[str, ...], model: str, output_format: str, device: str, precision: str, **rest: Any
) -> None:
    """Write three headlines for each article, and show the keywords behind them."""
    options.start()
    from headsel.neural import HeadlineGenerator

    changes = options.take_settings(rest)
    generator = HeadlineGenerator.load(model, device=device, precision=precision, **changes)
    for articles in article_batches(files, **rest):
        written = generator.generate([article.body for article in articles])
        rows = []
        for article, headlines in zip(articles, written, strict=True):
            if output_format == "jsonl":
                record = {
                    "id": article.id,
                    "headlines": [headline.text for headline in headlines],
                    "keywords": [headline.keywords for headline in headlines],
                }
                click.echo(json.dumps(record, ensure_ascii=False))
            else:
                own = [[article.id, " ".join(one.keywords), one.text] for one in headlines]
                rows += own or [[article.id, "", ""]]
        if rows:
            options.show_table(["id", "keywords", "headline"], rows)
