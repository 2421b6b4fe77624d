"""Counting a corpus shard by shard."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from headsel.common.batches import batches
from headsel.common.notices import Notice, log
from headsel.common.parallel import IN_PROCESS, Workers
from headsel.common.progress import track
from headsel.counting.tally import Tally
from headsel.errors import HeadselError
from headsel.text.markup import has_markup
from headsel.text.story import read_story
from headsel.text.tokens import as_texts

SHARD_CHARACTERS = 16_000_000

Pair = tuple[str, str]  # a body and its headline


def as_pairs(bodies: Iterable[str], headlines: Iterable[str]) -> tuple[list[str], list[str]]:
    """A user's texts as two lists of one length."""
    bodies, headlines = as_texts(bodies, "bodies"), as_texts(headlines, "headlines")
    if len(bodies) != len(headlines):
        raise HeadselError(f"got {len(bodies):,} bodies but {len(headlines):,} headlines")
    return bodies, headlines


def training_pairs(bodies: Iterable[str], headlines: Iterable[str]) -> tuple[list[str], list[str]]:
    """Check a user's training texts, and leave out the articles that lack either."""
    bodies, headlines = as_pairs(bodies, headlines)
    whole = [
        i for i, pair in enumerate(zip(bodies, headlines, strict=True)) if all(map(str.strip, pair))
    ]
    if skipped := len(bodies) - len(whole):
        message = f"skipped {skipped} of {len(bodies)} articles for having no headline or no body"
        log(Notice("skipped-rows", message))
    if marked := sum(has_markup(bodies[i]) or has_markup(headlines[i]) for i in whole):
        message = f"{marked:,} of {len(whole):,} articles hold HTML, whose tags count as words"
        log(Notice("markup", f"{message}; convert them with headsel.text.to_plain_text"))
    return [bodies[i] for i in whole], [headlines[i] for i in whole]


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
