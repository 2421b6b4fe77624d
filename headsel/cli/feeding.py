"""A model, and articles fed to it a few at a time: what `select` and `suggest` share."""

import os
import stat
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from headsel.cli.options import input_articles
from headsel.common.progress import track
from headsel.corpora import Article
from headsel.corpora.streams import STANDARD_INPUT, is_standard_input
from headsel.errors import HeadselError

if TYPE_CHECKING:
    from headsel.answers import Answer
    from headsel.parallel import Workers
    from headsel.selector import HeadlineSelector

T = TypeVar("T")

# A batch closes at either bound. Larger ones are no faster, and memory grows with them.
_BATCH_ARTICLES, _BATCH_CHARACTERS = 1000, 1_000_000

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
    selector: "HeadlineSelector",
    answer: "Answer[T]",
    files: Sequence[str],
    columns: Mapping[str, str | None],
    k: int | str | None,
    workers: "Workers",
) -> Iterator[tuple[Article, T]]:
    """Each article with its answer, in order. Workers read a few batches ahead."""
    from headsel.parallel import IN_PROCESS

    if _is_feed(files, columns):
        workers = IN_PROCESS  # reading ahead would keep the sender waiting
    waiting: deque[list[Article]] = deque()
    fault: HeadselError | None = None

    def bodies() -> Iterator[list[str]]:
        nonlocal fault
        try:
            for batch in article_batches(files, **columns):
                waiting.append(batch)
                yield [article.body for article in batch]
        except HeadselError as error:
            fault = error  # it waits until the workers have answered what came before it

    for found in selector._answer_each(answer, bodies(), k, workers):
        yield from zip(waiting.popleft(), found, strict=True)
    if fault:
        raise fault


def article_batches(files: Sequence[str], **columns: str | None) -> Iterator[list[Article]]:
    """The articles of the files, or of standard input, in order and in batches of bounded size.

    JSON Lines from a pipe is a feed, whose sender may wait for each answer, so its batches hold
    one article. Standard output is flushed before any more is read.
    """
    articles: Iterable[Article] = input_articles(files, **columns)
    live = _is_feed(files, columns)
    if not live and not sys.stdout.isatty():  # on a terminal, the results show the progress
        articles = track(articles, "Articles")
    for batch in _batches(articles, 1 if live else _BATCH_ARTICLES):
        yield batch
        sys.stdout.flush()


def _batches(articles: Iterable[Article], most: int) -> Iterator[list[Article]]:
    batch: list[Article] = []
    size = 0
    try:
        for article in articles:
            batch.append(article)
            size += len(article.id) + len(article.headline) + len(article.body)
            if len(batch) >= most or size >= _BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    except HeadselError:
        if batch:
            yield batch  # the articles before a malformed one still get their answers
        raise
    if batch:
        yield batch


def _is_feed(files: Sequence[str], columns: Mapping[str, str | None]) -> bool:
    return columns.get("input_format") == "jsonl" and any(map(_may_wait, files or [STANDARD_INPUT]))


def _may_wait(file: str) -> bool:
    """Whether this is a pipe or a terminal, where the next line may not be written yet."""
    if is_standard_input(file):
        return not stat.S_ISREG(os.fstat(0).st_mode)
    return Path(file).is_fifo()
