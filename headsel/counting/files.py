"""Counting corpus files without ever holding their text."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

from headsel.common.batches import batches
from headsel.common.notices import Notice, log
from headsel.common.parallel import Workers
from headsel.common.progress import track
from headsel.corpora import Article, Reading, parts, read_articles
from headsel.corpora.articles import has_body
from headsel.corpora.faults import BadRecords
from headsel.corpora.loading import check_exists, is_named, no_articles
from headsel.corpora.parts import Part
from headsel.corpora.streams import StrPath, display_name, is_standard_input
from headsel.corpora.tags import strip_tag
from headsel.counting.shards import SHARD_CHARACTERS, Pair, in_shards, join, tally_shard
from headsel.counting.tally import Tally

_LONGEST_RUN = 8  # parts
_RUNS_EACH = 4  # for a worker, at least, so that all end at about the same time


class _Shard(NamedTuple):
    source: int  # its place among the sources
    parts: Sequence[Part] = ()  # for the worker to read
    articles: Iterable[Article] = ()  # or what has been read for it


class _Counted(NamedTuple):
    source: int
    tally: Tally
    skipped: int
    notices: list[Notice]
    bad: BadRecords


def tally_files(
    sources: Sequence[StrPath], workers: Workers, strip_tags: bool, reading: Reading
) -> Tally:
    """Count files, folders and named corpora, in order."""
    if workers.client is None:  # a cluster's files need not be on this machine
        for source in sources:
            check_exists(source)
    skipped, bad = Counter[str](), BadRecords(skip=True)

    def tallies(results: Iterable[_Counted]) -> Iterator[Tally]:
        for source, counted in groupby(results, lambda result: result.source):
            name, kept, before = display_name(sources[source]), 0, bad.count
            for _, tally, dropped, notices, met in counted:
                bad.add(met)
                for notice in notices:
                    log(notice)
                kept, skipped[name] = kept + len(tally), skipped[name] + dropped
                yield tally
            if not kept:
                bad.report(log)
                raise no_articles(name, skipped[name], bad.count - before)

    results = workers.map(_count, _shards(sources, workers, reading), strip_tags)
    tally = join(track(filter(len, tallies(results)), "Counting", size=len))
    bad.report(log)
    if total := skipped.total():
        where = ", ".join(f"{count:,} in {name}" for name, count in skipped.most_common(3) if count)
        more = ", …" if len(+skipped) > 3 else ""
        message = f"skipped {total} of {total + len(tally)} rows for having no headline or no body"
        log(Notice("skipped-rows", f"{message} ({where}{more})"))
    return tally


def _shards(sources: Sequence[StrPath], workers: Workers, reading: Reading) -> Iterator[_Shard]:
    """Parts for the workers to read where that can keep them all busy, else texts read here."""
    for place, source in enumerate(sources):
        path, named = Path(source), is_named(source)
        is_pipe = path.exists() and not (path.is_file() or path.is_dir())
        is_shared = not (named or is_pipe or is_standard_input(source))
        found: Sequence[Part] = []
        if is_shared and (workers.client or workers.processes > 1):
            anywhere = Part(str(path.absolute()), reading)
            [found] = workers.map(Part.split, [anywhere], parts.PART_BYTES)
        if found and (workers.client or len(found) > 1 or len(sources) >= 2 * workers.processes):
            # Counts merge as a tree: a worker joins a run of parts, and this process the runs.
            step = max(1, min(_LONGEST_RUN, len(found) // (_RUNS_EACH * workers.size)))
            yield from (_Shard(place, run) for run in batches(found, step))
        else:
            read = read_articles(source) if named else Part(os.fspath(source), reading).articles()
            shards = batches(read, budget=SHARD_CHARACTERS, size=_size)
            yield _Shard(place, articles=next(shards, []))  # even for an empty source, to name it
            yield from (_Shard(place, articles=articles) for articles in shards)


def _size(article: Article) -> int:
    return len(article.body) + len(article.headline)


def _count(shard: _Shard, strip_tags: bool) -> _Counted:
    skipped, notices, bad = 0, list[Notice](), BadRecords(skip=True)
    # A later part would only repeat the first one's notices.
    read = (p.articles((lambda _: None) if p.start else notices.append) for p in shard.parts)

    def whole() -> Iterator[Pair]:
        nonlocal skipped
        for each in bad.drop(chain(shard.articles, chain.from_iterable(read))):
            if has_body(each.body) and each.headline.strip():
                yield each.body, strip_tag(each.headline) if strip_tags else each.headline
            else:
                skipped += 1

    tally = join(map(tally_shard, in_shards(whole())))
    return _Counted(shard.source, tally, skipped, notices, bad)
