"""`headsel analyze`: each word of a text, with its stem and whether it is a stop word."""

import sys
from typing import Any

import click

from headsel.cli.options import (
    FILE,
    build_analyzer,
    format_option,
    input_articles,
    input_options,
    language_option,
)
from headsel.common.notices import Notice, log, log_once


def _notify(notice: Notice) -> None:
    if notice.kind != "no-body":  # a blank or a bare number is a fair thing to analyse
        log(notice)


@click.command()
@language_option
@click.option("--stop-words", type=FILE, help="A stop list to use in place of the language's.")
@format_option("table", "jsonl")
@input_options
def command(
    language: str | None,
    stop_words: str | None,
    output_format: str,
    files: tuple[str, ...],
    **columns: Any,
) -> None:
    """Show what preprocessing does to each word: its stem, and whether it is a stop word.

    A .txt file or standard input is one text. Of a table or JSON Lines file, each body is one.
    """
    from headsel.output.answers import title
    from headsel.output.escaping import json_line
    from headsel.output.tables import Column, Table
    from headsel.text.analyzer import preprocessing_for
    from headsel.text.language import corpus_notices, detect_language

    analyzer = build_analyzer(language, stop_words)
    articles = (a for a in input_articles(files, **columns, notify=_notify) if not a.error)
    said: set[Notice] = set()
    for place, article in enumerate(articles):
        log_once(corpus_notices([article.body], language), said)
        tokens = analyzer.analyze(article.body)
        if output_format == "jsonl":
            for word, stem, stop, _, _ in tokens:
                print(json_line({"word": word, "stem": stem, "stop": stop}))
        else:
            used = preprocessing_for(analyzer, detect_language([article.body]))
            rows = [("yes" * token.stop, token.word, token.stem) for token in tokens]
            note = "Language {language}, stop list {stop}, stemmer {stemmer}"
            header = [Column("stop"), Column("word"), Column("stem")]
            table = Table(header, rows, title(article), [note.format(**used.describe())])
            print("\n" * bool(place) + table.render("table"))
        sys.stdout.flush()
