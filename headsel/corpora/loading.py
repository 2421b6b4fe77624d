"""The two ways in: a whole corpus to learn from, or a stream of articles to select for."""

import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from headsel.corpora.articles import Article, to_articles
from headsel.corpora.columns import Columns
from headsel.corpora.corpus import Corpus
from headsel.corpora.formats.memory import read_objects
from headsel.corpora.named import NAMED_CORPORA
from headsel.corpora.records import listing
from headsel.corpora.sources import read_path
from headsel.corpora.streams import STANDARD_INPUT, StrPath, display_name
from headsel.errors import HeadselError

if TYPE_CHECKING:
    import pandas

logger = logging.getLogger(__name__)

Source: TypeAlias = "StrPath | Corpus | pandas.DataFrame | Iterable[Mapping[str, Any]]"


def load_corpus(
    source: Source,
    *,
    headline_column: str | None = None,
    body_column: str | None = None,
    id_column: str | None = None,
    input_format: str | None = None,
) -> Corpus:
    """Load a named corpus, a file, a folder of text files, a DataFrame or a list of dicts.

    Columns are found by their usual names unless given, and the format by the file's extension.
    Rows with no headline or no body are skipped, and counted in one notice. A named corpus that
    is neither on disk nor reachable raises `CorpusUnavailable`.

    >>> load_corpus([{"Title": "Rain floods the city", "Text": "It rained all night."}]).headlines
    ['Rain floods the city']
    """
    if isinstance(source, Corpus):
        return source
    if isinstance(source, str) and source in NAMED_CORPORA:
        return NAMED_CORPORA[source].load()
    if isinstance(source, str) and source != STANDARD_INPUT and not os.path.lexists(source):
        raise HeadselError(
            f"no file, folder or named corpus '{source}'; the names are {listing(NAMED_CORPORA)}"
        )
    columns = Columns(headline_column, body_column, id_column)
    ids, headlines, bodies, skipped = [], [], [], []
    for article in source_articles(source, columns, input_format, headlines=True):
        if article.headline and article.body and not article.body.isspace():
            ids.append(article.id)
            headlines.append(article.headline)
            bodies.append(article.body)
        else:
            skipped.append(article.id)
    if not ids:
        cause = f"each of its {len(skipped):,} rows lacks a headline or a body"
        raise HeadselError(
            f"{_describe(source)} has no articles: {cause if skipped else 'it is empty'}"
        )
    if skipped:
        logger.warning(
            "%s: skipped %d of %d rows for having no headline or no body (id %s)",
            *(_describe(source), len(skipped), len(skipped) + len(ids), listing(skipped, most=3)),
        )
    return Corpus(name=_name(source), ids=ids, headlines=headlines, bodies=bodies)


def read_articles(
    source: Source,
    *,
    headline_column: str | None = None,
    body_column: str | None = None,
    id_column: str | None = None,
    input_format: str | None = None,
) -> Iterator[Article]:
    """Every article of a source, in order, read only as fast as it is consumed.

    Takes what `load_corpus` takes, but needs no headlines and skips nothing. A text file, or "-"
    for standard input, is one article that is all body.

    >>> list(read_articles([{"text": "It rained."}, {"id": "007", "text": None}]))
    [Article(id='1', headline='', body='It rained.'), Article(id='007', headline='', body='')]
    """
    if isinstance(source, Corpus) or (isinstance(source, str) and source in NAMED_CORPORA):
        corpus = load_corpus(source)
        return map(Article, corpus.ids, corpus.headlines, corpus.bodies)
    columns = Columns(headline_column, body_column, id_column)
    return source_articles(source, columns, input_format, headlines=False)


def source_articles(
    source: Source, columns: Columns, input_format: str | None, *, headlines: bool
) -> Iterator[Article]:
    """The articles of a path or of objects, which with `headlines` must have a column for them."""
    if isinstance(source, str | os.PathLike):
        records = read_path(source, input_format, columns, first_line_is_headline=headlines)
    else:
        records = read_objects(source, columns)
    required = ["body", "headline"] if headlines else ["body"]
    return to_articles(records, columns, _describe(source), required)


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
