"""A model, and articles fed to it a few at a time: what the editor's commands share."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from headsel.cli.options import FILE, input_articles, together
from headsel.common.batches import batches
from headsel.common.notices import Notice, log_for
from headsel.common.progress import track
from headsel.corpora import Article, Reading
from headsel.corpora.streams import STANDARD_INPUT, is_standard_input
from headsel.errors import HeadselError

if TYPE_CHECKING:
    from headsel import Answer, HeadlineSelector, Rules
    from headsel.generation import Generator
    from headsel.output.answers import View


def _load_rules(_: click.Context, __: click.Parameter, path: str | None) -> "Rules | None":
    from headsel.checking import Rules

    return None if path is None else Rules.load(path)


def _make_generator(_: click.Context, __: click.Parameter, name: str) -> "Generator | None":
    """None stands for the drafts of the model in use."""
    if name.strip().lower() == "drafts":
        return None
    from headsel.generation import make_generator

    return make_generator(name)


model_options = together(
    click.option(
        "--model",
        metavar="MODEL",
        type=FILE,
        help="A file from `headsel train`.  [default: the bundled model for each article's script]",
    ),
    click.option(
        "--scorer",
        metavar="NAME",
        help="Of the bundled models: ranker, or tagger, which is more accurate and far slower, "
        "and needs the `neural` extra.  [default: ranker]",
    ),
)
rules_option = click.option(
    "--rules",
    metavar="FILE",
    type=FILE,
    callback=_load_rules,
    help="A TOML file with the desk's length limit, banned words, spellings and cautions.",
)
meaning_option = click.option(
    "--meaning/--no-meaning",
    default=None,
    help="Also have a model read each headline against its article, which is far slower than the "
    "word checks.  [default: on if the `neural` extra is installed]",
)
generator_option = click.option(
    "--generator",
    metavar="NAME",
    default="drafts",
    show_default=True,
    callback=_make_generator,
    help="What writes the headlines: drafts; chat, which sends each article to the model "
    "HEADSEL_CHAT_MODEL at HEADSEL_CHAT_URL; 'neural(model=DIR)'; or your own module:Class. "
    "Whichever it is, each headline is checked.",
)


def open_model(path: str | None, scorer: str | None) -> "HeadlineSelector":
    """The model that `model_options` name."""
    if path and scorer:
        raise click.UsageError("a --model has its own scorer; --scorer chooses a bundled one")
    from headsel import HeadlineSelector

    if path:
        return HeadlineSelector.load(path)
    return HeadlineSelector.pretrained("auto", scorer=scorer or "ranker")


def write_answers(
    selector: "HeadlineSelector",
    view: "View",
    output_format: str,
    files: Sequence[str],
    prepare: Callable[[Article], Article] = lambda article: article,
    **wanted: Any,
) -> None:
    """Print `selector.stream` over the files, or standard input, and each notice once.

    Of a command's options, those that are not about reading go to `stream` as they are.
    If a generator fails for any article, the error comes after the last answer.
    """
    columns = {key: wanted.pop(key) for key in ("checks", *vars(Reading())) if key in wanted}
    # Formats for programs have no place for the caveat, so it comes as a notice.
    as_notice = view.caveat and output_format in ("jsonl", "csv")
    caveat = [Notice("caveat", view.caveat)] if as_notice else []
    said: set[Notice] = set()
    errors: list[str] = []

    def noticed(answer: "Answer") -> "Answer":
        log_for(answer.article.id, [*answer.notices, *caveat], said)
        errors.extend(filter(None, [answer.error]))
        return answer

    articles = map(prepare, _articles(files, columns, view.sorts and output_format == "table"))
    live = _is_feed(files, columns)
    answers = map(noticed, selector.stream(articles, live=live, **wanted))
    may_fail = columns["skip_bad"] or getattr(wanted.get("generator"), "remote", False)
    sys.stdout.writelines(view.write(answers, output_format, may_fail, live))
    if errors:
        sys.stdout.flush()
        raise HeadselError(f"{len(errors):,} article{'s' * (len(errors) > 1)} failed: {errors[0]}")


def article_batches(files: Sequence[str], **columns: Any) -> Iterator[list[Article]]:
    """The same articles in batches, for the neural commands."""
    from headsel.answers import BATCH_ARTICLES
    from headsel.text.tokens import BATCH_CHARACTERS

    articles = (article for article in _articles(files, columns) if not article.error)
    most = 1 if _is_feed(files, columns) else BATCH_ARTICLES
    return batches(articles, most, BATCH_CHARACTERS, lambda article: len(article.body))


def _articles(
    files: Sequence[str], columns: Mapping[str, Any], waits: bool = False
) -> Iterator[Article]:
    """Standard output is flushed before any more is read, as a sender may wait for each answer."""
    articles: Iterable[Article] = input_articles(files, **columns)
    shows_progress = sys.stdout.isatty() and not waits  # by printing its results
    if not (_is_feed(files, columns) or shows_progress):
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
