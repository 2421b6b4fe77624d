"""`headsel neural generate`: write several headlines for each article."""

from dataclasses import asdict
from typing import Any

import click

import headsel
from headsel.cli.feeding import article_batches
from headsel.cli.neural import options
from headsel.cli.options import format_option, input_options, language_option
from headsel.common.notices import Notice, log
from headsel.neural.divhsk.recipe import WRITING
from headsel.output.escaping import json_line


@click.command()
@click.option("--model", required=True, metavar="FOLDER", help="What `neural train` saved.")
@options.setting_options(*WRITING, "seed", "prefix", "source_tokens", "target_tokens", saved=True)
@format_option("table", "jsonl")
@options.device_option
@options.precision_option
@language_option
@input_options
def command(
    files: tuple[str, ...], model: str, output_format: str, device: str, precision: str, **rest: Any
) -> None:
    """Write three headlines for each article, with their keywords and what the check finds."""
    options.start()
    from headsel.checking.findings import CAVEAT, which_ran
    from headsel.common.limits import MAX_HEADLINE_CHARACTERS
    from headsel.neural import HeadlineGenerator

    language = rest.pop("language")  # of the articles, and not the model's own setting
    changes = options.take_settings(rest)
    generator = HeadlineGenerator.load(model, device=device, precision=precision, **changes)
    checker = headsel.HeadlineSelector.pretrained("auto")
    log(Notice("caveat", f"{which_ran(['words'])} {CAVEAT}"))
    for articles in article_batches(files, **rest):
        written = generator.generate([article.body for article in articles])
        rows = []
        for article, headlines in zip(articles, written, strict=True):
            texts = [headline.text[:MAX_HEADLINE_CHARACTERS] for headline in headlines]
            findings = checker.check(
                [article.body] * len(texts), texts, meaning=False, language=language
            )
            if output_format == "jsonl":
                record = {
                    "id": article.id,
                    "headlines": [headline.text for headline in headlines],
                    "keywords": [headline.keywords for headline in headlines],
                    "findings": [list(map(asdict, own)) for own in findings],
                    "checks": ["words"],
                }
                click.echo(json_line(record))
            else:
                rows += [
                    [article.id, " ".join(headline.keywords), headline.text, _in_short(own)]
                    for headline, own in zip(headlines, findings, strict=True)
                ] or [[article.id, "", "", ""]]
        if rows:
            options.show_table(["id", "keywords", "headline", "check"], rows)


def _in_short(findings: list["headsel.Finding"]) -> str:
    return "; ".join(" ".join([f"{each.kind}:", *each.words]).rstrip(":") for each in findings)
