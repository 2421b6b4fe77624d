"""Counting corpus files without ever holding their text."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

from headsel.common.batches import batches
from headsel.common.notices import Notice, Notify, log
from headsel.common.parallel import Workers
from headsel.common.progress import track
from headsel.corpora import Article, Reading, parts, read_articles
from headsel.corpora.articles import has_body
from headsel.corpora.faults import BadRecords
from headsel.corpora.loading import check_exists, is_named, no_articles
from headsel.corpora.parts import Part
from headsel.corpora.streams import StrPath, display_name, is_standard_input
from headsel.corpora.tags import strip_tag
from headsel.counting.shards import Pair, in_shards, join, tally_shard
from headsel.counting.tally import Tally

_LONGEST_RUN = 8  # parts
_RUNS_EACH = 4  # for a worker, at least, so that all end at about the same time


class _Shard(NamedTuple):
    source: int  # its place among the sources
    parts: Sequence[Part] = ()  # for the worker to read
    pairs: Iterable[Pair] = ()  # or what has been read for it


class _Counted(NamedTuple):
    source: int
    tally: Tally
    skipped: int
    notices: list[Notice]
    bad: BadRecords


def tally_files(
    sources: Sequence[StrPath],
    workers: Workers,
    strip_tags: bool,
    reading: Reading,
    notify: Notify = log,
) -> Tally:
    """Count files, folders and named corpora, in order."""
    if workers.client is None:  # a cluster's files need not be on this machine
        for source in sources:
            check_exists(source)
    skipped: Counter[str] = Counter()
    bad = defaultdict[int, BadRecords](lambda: BadRecords(skip=True))  # of each source
    all_bad = BadRecords(skip=True)

    def tallies(results: Iterable[_Counted]) -> Iterator[Tally]:
        for source, counted in groupby(results, lambda result: result.source):
            name, kept = display_name(sources[source]), 0
            for _, tally, dropped, notices, met in counted:
                bad[source].add(met)
                for notice in notices:
                    notify(notice)
                kept, skipped[name] = kept + len(tally), skipped[name] + dropped
                if len(tally):
                    yield tally
            all_bad.add(bad[source])
            if not kept:
                all_bad.report(notify)
                raise no_articles(name, skipped[name], bad[source].count)

    results = workers.map(_count, _shards(sources, workers, reading, bad, notify), strip_tags)
    tally = join(track(tallies(results), "Counting", size=len))
    all_bad.report(notify)
    if total := skipped.total():
        where = ", ".join(f"{count:,} in {name}" for name, count in skipped.most_common(3) if count)
        more = ", …" if len(+skipped) > 3 else ""
        message = f"skipped {total} of {total + len(tally)} rows for having no headline or no body"
        notify(Notice("skipped-rows", f"{message} ({where}{more})"))
    return tally


def _shards(
    sources: Sequence[StrPath],
    workers: Workers,
    reading: Reading,
    bad: Mapping[int, BadRecords],
    notify: Notify,
) -> Iterator[_Shard]:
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
            whole = Part(os.fspath(source), reading)
            articles = read_articles(source, notify=notify) if named else whole.articles(notify)
            shards = in_shards(_pairs(bad[place].drop(articles)))
            yield _Shard(place, pairs=next(shards, []))  # even for an empty source, to name it
            yield from (_Shard(place, pairs=pairs) for pairs in shards)


def _pairs(articles: Iterable[Article]) -> Iterator[Pair]:
    return ((article.body, article.headline) for article in articles)


def _count(shard: _Shard, strip_tags: bool) -> _Counted:
    skipped, notices, bad = 0, list[Notice](), BadRecords(skip=True)
    # A later part would only repeat the first one's notices.
    read = (p.articles((lambda _: None) if p.start else notices.append) for p in shard.parts)

    def whole() -> Iterator[Pair]:
        nonlocal skipped
        for body, headline in shard.pairs or _pairs(bad.drop(chain.from_iterable(read))):
            if has_body(body) and headline.strip():
                yield body, strip_tag(headline) if strip_tags else headline
            else:
                skipped += 1

    tally = join(map(tally_shard, in_shards(whole())))
    return _Counted(shard.source, tally, skipped, notices, bad)
