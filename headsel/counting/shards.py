"""Counting a corpus shard by shard."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from headsel.common.batches import batches
from headsel.common.parallel import IN_PROCESS, Workers
from headsel.common.progress import track
from headsel.counting.tally import Tally
from headsel.text.story import read_story

SHARD_CHARACTERS = 16_000_000

Pair = tuple[str, str]  # a body and its headline


def in_shards(pairs: Iterable[Pair]) -> Iterator[list[Pair]]:
    return batches(pairs, budget=SHARD_CHARACTERS, size=lambda pair: len(pair[0]) + len(pair[1]))


def tally_shard(shard: Sequence[Pair]) -> Tally:
    bodies = [read_story(*pair).text for pair in shard]
    return Tally.of(bodies, [headline for _, headline in shard])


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
