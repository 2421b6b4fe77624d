"""A model, and articles fed to it a few at a time: what `select` and `suggest` share."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from headsel.cli.options import input_articles
from headsel.common.notices import Notice, log
from headsel.common.progress import track
from headsel.corpora import Article
from headsel.corpora.streams import STANDARD_INPUT, is_standard_input

if TYPE_CHECKING:
    from headsel import Answer, HeadlineSelector

model_option = click.option(
    "--model",
    metavar="MODEL",
    type=click.Path(exists=True, dir_okay=False),
    help="A file from `headsel train`.  [default: the bundled Telugu model]",
)


def open_model(path: str | None) -> "HeadlineSelector":
    """The model that `model_option` names."""
    from headsel.selector import HeadlineSelector

    return HeadlineSelector.pretrained("te") if path is None else HeadlineSelector.load(path)


def answers(
    selector: "HeadlineSelector", files: Sequence[str], columns: Mapping[str, Any], **wanted: Any
) -> Iterator["Answer"]:
    """`selector.stream` over the files, or standard input. Each notice is printed once."""
    said: set[Notice] = set()
    live = _is_feed(files, columns)
    for answer in selector.stream(_articles(files, columns), live=live, **wanted):
        for notice in answer.notices:
            if notice not in said:
                said.add(notice)
                log(notice)
        yield answer


def article_batches(files: Sequence[str], **columns: str | None) -> Iterator[list[Article]]:
    """The same articles in batches, for the neural commands."""
    from headsel.answers import BATCH_ARTICLES, in_batches

    return in_batches(_articles(files, columns), 1 if _is_feed(files, columns) else BATCH_ARTICLES)


def _articles(files: Sequence[str], columns: Mapping[str, str | None]) -> Iterator[Article]:
    """Standard output is flushed before any more is read, as a sender may wait for each answer."""
    articles: Iterable[Article] = input_articles(files, **columns)
    if not _is_feed(files, columns) and not sys.stdout.isatty():  # there, results show progress
        articles = track(articles, "Articles")
    for article in articles:
        yield article
        sys.stdout.flush()


def _is_feed(files: Sequence[str], columns: Mapping[str, str | None]) -> bool:
    """JSON Lines from a pipe is a feed, which is answered record by record."""
    return columns.get("input_format") == "jsonl" and any(map(_may_wait, files or [STANDARD_INPUT]))


def _may_wait(file: str) -> bool:
    """Whether this is a pipe or a terminal, where the next line may not be written yet."""
    if is_standard_input(file):
        return not stat.S_ISREG(os.fstat(0).st_mode)
    return Path(file).is_fifo()
