"""A model, and articles fed to it a few at a time: what `select`, `suggest` and `check` share."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from headsel.cli.options import input_articles
from headsel.common.notices import Notice, log, log_once
from headsel.common.progress import track
from headsel.corpora import Article
from headsel.corpora.streams import STANDARD_INPUT, is_standard_input

if TYPE_CHECKING:
    from headsel import Answer, HeadlineSelector, Rules


def model_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add `model` and `scorer`, for `open_model`."""
    command = click.option(
        "--scorer",
        metavar="NAME",
        help="Of the bundled models: ranker, or tagger, which is more accurate and far slower, "
        "and needs the `neural` extra.  [default: ranker]",
    )(command)
    return click.option(
        "--model",
        metavar="MODEL",
        type=click.Path(exists=True, dir_okay=False),
        help="A file from `headsel train`.  [default: the bundled model for each article's script]",
    )(command)


def _load_rules(_: click.Context, __: click.Parameter, path: str | None) -> "Rules | None":
    from headsel.checking import Rules

    return None if path is None else Rules.load(path)


rules_option = click.option(
    "--rules",
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False),
    callback=_load_rules,
    help="A TOML file with the desk's length limit, banned words and topics that need a caution.",
)


def bundled_scorer(path: str | None, scorer: str | None) -> str:
    if path and scorer:
        raise click.UsageError("a --model has its own scorer; --scorer chooses a bundled one")
    return scorer or "ranker"


def open_model(path: str | None, scorer: str | None) -> "HeadlineSelector":
    """The model that `model_options` name."""
    from headsel import HeadlineSelector

    scorer = bundled_scorer(path, scorer)
    if path:
        return HeadlineSelector.load(path)
    return HeadlineSelector.pretrained("auto", scorer=scorer)


def answers(
    selector: "HeadlineSelector",
    files: Sequence[str],
    columns: Mapping[str, Any],
    prepare: Callable[[Article], Article] = lambda article: article,
    **wanted: Any,
) -> Iterator["Answer"]:
    """`selector.stream` over the files, or standard input. Each notice is printed once."""
    said: set[Notice] = set()
    live = _is_feed(files, columns)
    for answer in selector.stream(map(prepare, _articles(files, columns)), live=live, **wanted):
        log_once(answer.notices, said)
        yield answer


def with_caveat(found: Iterable["Answer"], output_format: str) -> Iterator["Answer"]:
    """Formats for programs have no place for the check's caveat, so it comes as a notice."""
    from headsel.checking.checker import CAVEAT

    for place, answer in enumerate(found):
        if not place and output_format in ("jsonl", "csv"):
            log(Notice("caveat", CAVEAT))
        yield answer


def article_batches(files: Sequence[str], **columns: Any) -> Iterator[list[Article]]:
    """The same articles in batches, for the neural commands."""
    from headsel.answers import BATCH_ARTICLES
    from headsel.common.batches import batches

    articles = (article for article in _articles(files, columns) if not article.error)
    return batches(articles, 1 if _is_feed(files, columns) else BATCH_ARTICLES)


def _articles(files: Sequence[str], columns: Mapping[str, Any]) -> Iterator[Article]:
    """Standard output is flushed before any more is read, as a sender may wait for each answer."""
    articles: Iterable[Article] = input_articles(files, **columns)
    if not _is_feed(files, columns) and not sys.stdout.isatty():  # there, results show progress
        articles = track(articles, "Articles")
    for article in articles:
        yield article
        sys.stdout.flush()


def _is_feed(files: Sequence[str], columns: Mapping[str, Any]) -> bool:
    """JSON Lines from a pipe is a feed, which is answered record by record."""
    return columns.get("input_format") == "jsonl" and any(map(_may_wait, files or [STANDARD_INPUT]))


def _may_wait(file: str) -> bool:
    """Whether this is a pipe or a terminal, where the next line may not be written yet."""
    if is_standard_input(file):
        return not stat.S_ISREG(os.fstat(0).st_mode)
    return Path(file).is_fifo()
