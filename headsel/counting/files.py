"""Counting corpus files without ever holding their text."""

import logging
import os
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from headsel.common.progress import track
from headsel.corpora import Article, parts, read_articles
from headsel.corpora.named import NAMED_CORPORA
from headsel.corpora.parts import Part
from headsel.corpora.records import listing
from headsel.corpora.streams import StrPath, display_name, is_standard_input
from headsel.corpora.tags import strip_tag
from headsel.counting.shards import Texts, in_shards, join, tally_shard
from headsel.counting.tally import Tally
from headsel.errors import HeadselError
from headsel.parallel import Workers

logger = logging.getLogger(__name__)


class _Counted(NamedTuple):
    source: int  # its place among the sources
    tally: Tally
    skipped: int
    notices: list[str]


def tally_files(
    sources: Sequence[StrPath], workers: Workers, strip_tags: bool, options: Mapping[str, Any]
) -> Tally:
    """Count files, folders and named corpora, in order. `options` are those of `load_corpus`."""
    names = [display_name(source) for source in sources]
    for source in sources:
        # A cluster's files need not be on this machine.
        if workers.client is None and _is_path(source) and not os.path.lexists(source):
            raise HeadselError(
                f"no file, folder or named corpus '{source}'; "
                f"the names are {listing(NAMED_CORPORA)}"
            )
    skipped: Counter[str] = Counter()

    def tallies(results: Iterable[_Counted]) -> Iterator[Tally]:
        for source, counted in groupby(results, lambda result: result.source):
            name, kept = names[source], 0
            for _, tally, dropped, notices in counted:
                for notice in notices:
                    logger.warning("%s", notice)
                kept, skipped[name] = kept + len(tally), skipped[name] + dropped
                if len(tally):
                    yield tally
            if not kept:
                cause = f"each of its {skipped[name]:,} rows lacks a headline or a body"
                raise HeadselError(
                    f"{name} has no articles: {cause if skipped[name] else 'it is empty'}"
                )

    results = workers.map(_count, _shards(sources, workers, options), strip_tags)
    tally = join(track(tallies(results), "Counting", size=len))
    if total := skipped.total():
        where = ", ".join(f"{count:,} in {name}" for name, count in skipped.most_common(3) if count)
        logger.warning(
            "skipped %d of %d rows for having no headline or no body (%s)",
            *(total, total + len(tally), where + ", …" * (len(+skipped) > 3)),
        )
    return tally


def _is_named(source: StrPath) -> bool:
    return isinstance(source, str) and source in NAMED_CORPORA


def _is_path(source: StrPath) -> bool:
    return not _is_named(source) and not is_standard_input(source)


def _shards(
    sources: Sequence[StrPath], workers: Workers, options: Mapping[str, Any]
) -> Iterator[tuple[int, Part | Texts]]:
    """Parts for the workers to read where that can keep them all busy, else texts read here."""
    for place, source in enumerate(sources):
        whole, path = Part(os.fspath(source), options), Path(source)
        is_pipe = path.exists() and not (path.is_file() or path.is_dir())
        found: Sequence[Part] = []
        if _is_path(source) and not is_pipe and (workers.client or workers.processes > 1):
            anywhere = Part(str(path.absolute()), options)
            [found] = workers.map(Part.split, [anywhere], parts.PART_BYTES)
        if found and (workers.client or len(found) > 1 or len(sources) >= 2 * workers.processes):
            yield from ((place, part) for part in found)
        else:
            articles = read_articles(source) if _is_named(source) else whole.articles()
            yield from ((place, texts) for texts in _texts(articles))


def _texts(articles: Iterable[Article]) -> Iterator[Texts]:
    """At least one shard, so that an empty source is noticed."""
    shards = in_shards((article.body, article.headline) for article in articles)
    yield next(shards, Texts([], []))
    yield from shards


def _count(shard: tuple[int, Part | Texts], strip_tags: bool) -> _Counted:
    source, content = shard
    skipped = 0

    def tally(texts: Texts) -> Tally:
        nonlocal skipped
        whole = [pair for pair in zip(*texts, strict=True) if all(map(str.strip, pair))]
        skipped += len(texts.bodies) - len(whole)
        headlines = [strip_tag(headline) if strip_tags else headline for _, headline in whole]
        return tally_shard(Texts([body for body, _ in whole], headlines))

    if isinstance(content, Texts):
        return _Counted(source, tally(content), skipped, [])
    with _notices() as notices:
        counted = join(map(tally, _texts(content.articles())))
    return _Counted(source, counted, skipped, [] if content.start else notices)


@contextmanager
def _notices() -> Iterator[list[str]]:
    """Collect what this thread's reader has to say, since no user sees a worker's log."""
    said: list[str] = []
    thread = threading.get_ident()

    class Collector(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if record.thread == thread:
                said.append(record.getMessage())

    readers, collector = logging.getLogger("headsel.corpora"), Collector()
    readers.addHandler(collector)
    try:
        yield said
    finally:
        readers.removeHandler(collector)
