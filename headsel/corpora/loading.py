"""The two ways in: a whole corpus to learn from, or a stream of articles to select for."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeGuard

from headsel.common.notices import Notice, Notify, log
from headsel.corpora.articles import Article, to_articles
from headsel.corpora.columns import Columns
from headsel.corpora.corpus import Corpus
from headsel.corpora.formats.memory import read_objects
from headsel.corpora.named import NAMED_CORPORA
from headsel.corpora.records import listing
from headsel.corpora.sources import read_path
from headsel.corpora.streams import StrPath, display_name, is_standard_input
from headsel.errors import HeadselError

if TYPE_CHECKING:
    import pandas

Source: TypeAlias = "StrPath | Corpus | pandas.DataFrame | Iterable[Mapping[str, Any]]"


def load_corpus(
    source: Source,
    *,
    headline_column: str | None = None,
    body_column: str | None = None,
    id_column: str | None = None,
    input_format: str | None = None,
    notify: Notify = log,
) -> Corpus:
    """Load a named corpus, a file, a folder of text files, a DataFrame or a list of dicts.

    Columns are found by their usual names unless given, and the format by the file's extension.
    Rows with no headline or no body are skipped, and counted in one notice. A named corpus that
    is neither on disk nor reachable raises `CorpusUnavailable`. Each `Notice` is passed to
    `notify`, which by default logs it.

    >>> load_corpus([{"Title": "Rain floods the city", "Text": "It rained all night."}]).headlines
    ['Rain floods the city']
    """
    if isinstance(source, Corpus):
        return source
    if is_named(source):
        return NAMED_CORPORA[source].load(notify)
    if isinstance(source, str):
        check_exists(source)
    columns = Columns(headline_column, body_column, id_column, notify)
    kept, skipped = [], []
    for article in source_articles(source, columns, input_format, headlines=True):
        if article.headline and article.body.strip():
            kept.append(article)
        else:
            skipped.append(article.id)
    if not kept:
        raise no_articles(source, len(skipped))
    if skipped:
        message = (
            f"{_describe(source)}: skipped {len(skipped)} of {len(skipped) + len(kept)} rows "
            f"for having no headline or no body (id {listing(skipped, most=3)})"
        )
        notify(Notice("skipped-rows", message))
    ids, headlines, bodies = map(list, zip(*kept, strict=True))
    return Corpus(name=_name(source), ids=ids, headlines=headlines, bodies=bodies)


def read_articles(
    source: Source,
    *,
    headline_column: str | None = None,
    body_column: str | None = None,
    id_column: str | None = None,
    input_format: str | None = None,
    notify: Notify = log,
) -> Iterator[Article]:
    """Every article of a source, in order, read only as fast as it is consumed.

    Takes what `load_corpus` takes, but needs no headlines and skips nothing. A text file, or "-"
    for standard input, is one article that is all body.

    >>> list(read_articles([{"text": "It rained."}, {"id": "007", "text": None}]))
    [Article(id='1', headline='', body='It rained.'), Article(id='007', headline='', body='')]
    """
    if isinstance(source, Corpus) or is_named(source):
        corpus = load_corpus(source, notify=notify)
        return map(Article, corpus.ids, corpus.headlines, corpus.bodies)
    columns = Columns(headline_column, body_column, id_column, notify)
    return source_articles(source, columns, input_format, headlines=False)


def source_articles(
    source: Source, columns: Columns, input_format: str | None, *, headlines: bool
) -> Iterator[Article]:
    """The articles of a path or of objects, which with `headlines` must have a column for them."""
    if isinstance(source, str | os.PathLike):
        records = read_path(source, input_format, columns, first_line_is_headline=headlines)
    else:
        records = read_objects(source, columns)
    return to_articles(records, columns, _describe(source), headlines=headlines)


def is_named(source: object) -> TypeGuard[str]:
    """Whether it is the name of a corpus, which wins over a path."""
    return isinstance(source, str) and source in NAMED_CORPORA


def check_exists(source: StrPath) -> None:
    """Refuse what is no name, no path and not standard input."""
    if not (is_named(source) or is_standard_input(source) or os.path.lexists(source)):
        raise HeadselError(
            f"no file, folder or named corpus '{source}'; the names are {listing(NAMED_CORPORA)}"
        )


def no_articles(source: Source, skipped: int) -> HeadselError:
    """The error for a source with nothing to learn from."""
    cause = f"each of its {skipped:,} rows lacks a headline or a body" if skipped else "it is empty"
    return HeadselError(f"{_describe(source)} has no articles: {cause}")


def _describe(source: Source) -> str:
    """What messages call the source."""
    if isinstance(source, str | os.PathLike):
        return display_name(source)
    return f"the {type(source).__name__}"


def _name(source: Source) -> str:
    """What reports call the corpus: no folders, so that it is the same on any machine."""
    if isinstance(source, str | os.PathLike):
        return Path(display_name(source)).absolute().name
    return "corpus"
