"""Counting a corpus shard by shard."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from headsel.common.parallel import IN_PROCESS, Workers
from headsel.common.progress import track
from headsel.counting.tally import Tally

SHARD_CHARACTERS = 16_000_000


class Texts(NamedTuple):
    """A shard that is held in memory."""

    bodies: list[str]
    headlines: list[str]


def in_shards(pairs: Iterable[tuple[str, str]]) -> Iterator[Texts]:
    """Bodies with their headlines, cut into shards of about one size."""
    shard, size = Texts([], []), 0
    for body, headline in pairs:
        shard.bodies.append(body)
        shard.headlines.append(headline)
        size += len(body) + len(headline)
        if size >= SHARD_CHARACTERS:
            yield shard
            shard, size = Texts([], []), 0
    if shard.bodies:
        yield shard


def tally_shard(shard: Texts) -> Tally:
    return Tally.of(*shard)


def join(parts: Iterable[Tally]) -> Tally:
    """Merge, unless there is only one."""
    parts = iter(parts)
    opening = list(islice(parts, 2))
    return opening[0] if len(opening) == 1 else Tally.merge(chain(opening, parts))


def tally_texts(
    bodies: Sequence[str], headlines: Sequence[str], workers: Workers = IN_PROCESS
) -> Tally:
    shards = in_shards(zip(bodies, headlines, strict=True))
    return join(track(workers.map(tally_shard, shards), "Counting", len(bodies), size=len))
