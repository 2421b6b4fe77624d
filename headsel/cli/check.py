"""`headsel check`: hold each headline against its article."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from headsel.cli.feeding import (
    meaning_option,
    model_options,
    open_model,
    rules_option,
    write_answers,
)
from headsel.cli.options import format_option, input_options, language_option
from headsel.corpora import Article
from headsel.corpora.sources import format_of
from headsel.corpora.streams import STANDARD_INPUT
from headsel.errors import HeadselError

_FORMATS = (
    "table and html show the warnings, worst first; html lights their evidence and links each "
    "post. jsonl and csv have every headline and finding, in the input's order."
)


@click.command()
@model_options
@click.option(
    "--headline", metavar="TEXT", help="The headline to check.  [default: each article's own]"
)
@rules_option
@meaning_option
@click.option(
    "--all", "everything", is_flag=True, help="Also show hints, and headlines with no warning."
)
@format_option("table", "jsonl", "csv", "html", help=_FORMATS)
@language_option
@input_options
def command(
    model: str | None,
    scorer: str | None,
    headline: str | None,
    everything: bool,
    output_format: str,
    files: tuple[str, ...],
    **options: Any,
) -> None:
    """Hold headlines against their articles: numbers, names, claims and meaning.

    A .txt file or standard input is one article, and needs --headline. A table or JSON Lines file
    holds many, with their headlines. Findings do not change the exit status, and no finding does
    not mean that a headline is true.
    """
    from headsel.output.answers import FindingsView

    if headline is not None and not headline.strip():
        raise click.UsageError("--headline is empty")

    def with_headline(article: Article) -> Article:
        if article.error:
            return article
        if headline is not None:
            return replace(article, headline=headline.strip())
        if not article.headline and _all_plain_text(files, options["input_format"]):
            raise HeadselError("plain text has no headline column; give one with --headline TEXT")
        return article

    selector, view = open_model(model, scorer), FindingsView(everything)
    options |= {"check": True, "checks": headline is None}
    write_answers(selector, view, output_format, files, with_headline, **options)


def _all_plain_text(files: tuple[str, ...], input_format: str | None) -> bool:
    paths = files or [STANDARD_INPUT]
    return all(
        any(Path(path).rglob("*.txt"))
        if Path(path).is_dir()
        else format_of(path, input_format) == "txt"
        for path in paths
    )
