"""Counting a corpus shard by shard."""

from collections.abc import Sequence

from headsel.counting.tally import Tally
from headsel.progress import track

SHARD_SIZE = 10_000


def tally_texts(bodies: Sequence[str], headlines: Sequence[str]) -> Tally:
    if len(bodies) <= SHARD_SIZE:
        return Tally.of(bodies, headlines)
    shards = [slice(start, start + SHARD_SIZE) for start in range(0, len(bodies), SHARD_SIZE)]
    return Tally.merge(Tally.of(bodies[s], headlines[s]) for s in track(shards, "Counting"))
