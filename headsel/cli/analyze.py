"""`headsel analyze`: each word of a text, with its stem and whether it is a stop word."""

import sys
from typing import TYPE_CHECKING

import click

from headsel.cli.options import build_analyzer, column_options, format_option, input_articles
from headsel.corpora import Article

if TYPE_CHECKING:
    from headsel.text import Analyzer


@click.command()
@click.option(
    "--language", metavar="CODE", help="Such as te or en.  [default: from each article's script]"
)
@click.option(
    "--stop-words",
    type=click.Path(exists=True, dir_okay=False),
    help="A stop list to use in place of the language's.",
)
@format_option("table", "jsonl")
@column_options
@click.argument("files", nargs=-1, metavar="[FILE|-]...")
def command(
    language: str | None,
    stop_words: str | None,
    output_format: str,
    files: tuple[str, ...],
    **columns: str | None,
) -> None:
    """Show what preprocessing does to each word: its stem, and whether it is a stop word.

    A .txt file or standard input is one text. Of a table or JSON Lines file, each body is one.
    """
    from headsel.report.selection import json_line

    analyzer = build_analyzer(language, stop_words)
    for place, article in enumerate(input_articles(files, **columns)):
        if output_format == "jsonl":
            for word, stem, stop, _, _ in analyzer.analyze(article.body):
                print(json_line({"word": word, "stem": stem, "stop": stop}))
        else:
            print("\n" * bool(place) + _table(article, analyzer))
        sys.stdout.flush()


def _table(article: Article, analyzer: "Analyzer") -> str:
    from headsel.report.selection import title
    from headsel.report.tables import Column, Table
    from headsel.text.analyzer import preprocessing_for
    from headsel.text.language import detect_language

    used = preprocessing_for(analyzer, detect_language([article.body])).describe()
    return Table(
        [Column("stop"), Column("word"), Column("stem")],
        [("yes" * token.stop, token.word, token.stem) for token in analyzer.analyze(article.body)],
        title=title(article),
        notes=["Language {language}, stop list {stop}, stemmer {stemmer}".format(**used)],
    ).render("table")
