"""The ways in: a whole corpus to learn from, or a stream of articles to answer."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeGuard

from headsel.common.notices import Notice, Notify, log
from headsel.corpora.articles import Article, has_body, to_articles
from headsel.corpora.columns import Job
from headsel.corpora.corpus import Corpus
from headsel.corpora.faults import BadRecords
from headsel.corpora.formats.memory import read_objects
from headsel.corpora.named import NAMED_CORPORA
from headsel.corpora.reading import Reading
from headsel.corpora.records import listing
from headsel.corpora.sources import read_path
from headsel.corpora.streams import StrPath, display_name, is_standard_input
from headsel.errors import HeadselError

if TYPE_CHECKING:
    import pandas

Source: TypeAlias = "StrPath | Corpus | pandas.DataFrame | Iterable[Mapping[str, Any]]"
_NAME_HEADLINE = "name its column with --headline-column, or give one with --headline TEXT"


def load_corpus(
    source: Source, reading: Reading | None = None, *, notify: Notify = log, **options: Any
) -> Corpus:
    """Load a named corpus, a file, a folder, a DataFrame or a list of dicts.

    `options` are the fields of a `Reading`: `headline_column`, `body_column`, `id_column`,
    `input_format` and `skip_bad`.

    Markup becomes plain text. Rows with no headline or no body are skipped, and counted in one
    notice; so, with `skip_bad`, are records that can't be read. A `split` column, or the names of
    a folder's files, fix the split. A named corpus that is neither on disk nor reachable raises
    `CorpusUnavailable`. Each `Notice` is passed to `notify`, which by default logs it.

    >>> load_corpus([{"Title": "Rain floods the city", "Text": "It rained all night."}]).headlines
    ['Rain floods the city']
    """
    reading = replace(reading or Reading(), **options)
    if isinstance(source, Corpus):
        return source
    if is_named(source):
        return NAMED_CORPORA[source].load(notify)
    if isinstance(source, str):
        check_exists(source)
    kept, skipped, bad = [], [], BadRecords(reading.skip_bad)
    for article in bad.drop(source_articles(source, reading, "train", notify)):
        if article.headline and has_body(article.body):
            kept.append(article)
        else:
            skipped.append(article.id)
    bad.report(notify)
    if not kept:
        raise no_articles(source, len(skipped), bad.count)
    if skipped:
        message = (
            f"{_describe(source)}: skipped {len(skipped)} of {len(skipped) + len(kept)} rows "
            f"for having no headline or no body (id {listing(skipped, most=3)})"
        )
        notify(Notice("skipped-rows", message))
    parts = {article.part: article.place for article in reversed(kept)}
    if "" in parts and len(parts) > 1:
        raise HeadselError(f"{parts['']}: it has no split, though other records have one")
    corpus = Corpus(
        name=_name(source),
        ids=[article.id for article in kept],
        headlines=[article.headline for article in kept],
        bodies=[article.body for article in kept],
        references=[article.references or (article.headline,) for article in kept],
        parts=[article.part for article in kept] if parts.keys() & {"dev", "test"} else [],
    )
    return corpus.without_leaks(notify)


def read_articles(
    source: Source, reading: Reading | None = None, *, notify: Notify = log, **options: Any
) -> Iterator[Article]:
    """Every article of a source, in order, read only as fast as it is consumed.

    Takes what `load_corpus` takes, but needs no headlines and skips nothing. A text file, or "-"
    for standard input, is one article that is all body. With `skip_bad`, a record that can't be
    read is an empty article with an `error`.

    >>> [(a.id, a.body) for a in read_articles([{"text": "Wet."}, {"id": "07", "text": None}])]
    [('1', 'Wet.'), ('07', '')]
    """
    return read_sources([source], replace(reading or Reading(), **options), notify=notify)


def read_sources(
    sources: Sequence[Source],
    reading: Reading,
    *,
    checks: bool = False,
    notify: Notify = log,
) -> Iterator[Article]:
    """`read_articles` of each source in turn, with ids that tell the sources apart.

    With `checks`, the headlines will be used, and it is an error if no article has one.
    """
    job: Job = "check" if checks else "select"
    # Open them all first, so that a mistyped name is reported before any result is printed.
    readers = [source_articles(source, reading, job, notify) for source in sources]

    def read() -> Iterator[Article]:
        bad, shared = BadRecords(reading.skip_bad), Counter(map(_name, sources))
        unheaded, has_headline = list[str](), False
        for source, articles in zip(sources, readers, strict=True):
            path, name = _describe(source), _name(source)
            for article in _noting_gaps(bad.watch(articles), path, notify):
                if article.numbered and len(sources) > 1:
                    article = replace(article, id=f"{path}:{article.id}")
                elif article.id == name and shared[name] > 1:
                    article = replace(article, id=path)
                has_headline |= bool(article.headline)
                if checks and not (article.headline or article.error):
                    unheaded = [*unheaded, article.id][:4]
                yield article
        bad.report(notify)
        if unheaded:
            gap = f"no headline to check (id {listing(unheaded, most=3)}); {_NAME_HEADLINE}"
            if not has_headline:
                raise HeadselError(gap)
            notify(Notice("no-headline", f"some records have {gap}"))

    return read()


def _noting_gaps(articles: Iterable[Article], source: str, notify: Notify) -> Iterator[Article]:
    """The same articles, and then a notice if there were none, or some had no body."""
    total = lacking = 0
    ids: list[str] = []
    for article in articles:
        total += 1
        if not article.error and not has_body(article.body):
            lacking, ids = lacking + 1, [*ids, article.id][:4]
        yield article
    if not total:
        notify(Notice("empty", f"{source} has 0 articles: it is empty, or has only a header"))
    elif lacking:
        count = f"{lacking:,} of {total:,} records {'has' if lacking == 1 else 'have'}"
        notify(Notice("no-body", f"{source}: {count} no body (id {listing(ids, most=3)})"))


def source_articles(
    source: Source, reading: Reading, job: Job, notify: Notify
) -> Iterator[Article]:
    """An article for each record of any source, bad ones included."""
    if isinstance(source, Corpus) or is_named(source):
        corpus = load_corpus(source, notify=notify)
        return map(Article, corpus.ids, corpus.headlines, corpus.bodies)
    columns = reading.columns(job, notify)
    if isinstance(source, str | os.PathLike):
        records = read_path(source, reading.input_format, columns)
    else:
        records = read_objects(source, columns)
    return to_articles(records, columns, _describe(source))


def is_named(source: object) -> TypeGuard[str]:
    """Whether it is the name of a corpus, which wins over a path."""
    return isinstance(source, str) and source in NAMED_CORPORA


def check_exists(source: StrPath) -> None:
    """Refuse what is no name, no path and not standard input."""
    if not (is_named(source) or is_standard_input(source) or os.path.lexists(source)):
        raise HeadselError(
            f"no file, folder or named corpus '{source}'; the names are {listing(NAMED_CORPORA)}"
        )


def no_articles(source: Source, skipped: int, bad: int = 0) -> HeadselError:
    """The error for a source with nothing to learn from."""
    cause = f"each of its {skipped:,} rows lacks a headline or a body" if skipped else "it is empty"
    if bad:
        cause = f"{bad:,} of its records can't be read, and {skipped:,} lack a headline or a body"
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
