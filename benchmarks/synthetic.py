"""Seeded nonsense articles in Telugu script, with the word statistics of real news.

    python benchmarks/synthetic.py 100000 articles.jsonl [SEED]

Repeating real articles would stop the vocabulary from growing, and hide most of the cost of scale.
Here a word's rank is drawn from a distribution with no last rank, so new words keep coming, as
Heaps' law says. test_synthetic.py checks the growth against `tamil`.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

BLOCK = 1000  # articles; each block has its own seed, so a larger corpus starts with a smaller one
MEAN_WORDS = 200
REPEATED = 0.22  # the share of a body's words that echo an earlier one
COPIED = 0.65  # the share of a headline's words that come from its body

# The share of running words whose rank is at least this. Between these it is a power law.
RANKS = [1, 10, 100, 1_000, 10_000, 100_000, 1e9]
SHARES = [1, 0.955, 0.84, 0.59, 0.275, 0.082, 0.0002]

SYLLABLES = [c + v for c in "కగచజటడతదపబమరవస" for v in ("", "ా", "ి", "ు", "ే", "్ర", "ంద")]
ENDINGS = ["లో", "లు", "కు", "ను", "తో", "లకు", "పై", "లోని", "గా", "లను", "ల్లో"]
MARKS = [""] * 43 + ["."] * 4 + [",", ",", "’"]


def draw_ranks(rng: np.random.Generator, count: int) -> np.ndarray:
    rarity = rng.exponential(size=count)
    return np.exp(np.interp(rarity, -np.log(SHARES), np.log(RANKS))).astype(np.int64)


def spell(ranks: np.ndarray) -> pa.Array:
    """Two ranks share a stem, one bare and one with an ending. Rarer stems are longer."""
    distinct, places = np.unique(ranks, return_inverse=True)
    stems, inflected = np.divmod(distinct, 2)
    syllables, endings = pa.array(["", *SYLLABLES]), pa.array(["", *ENDINGS])
    pieces, rest = [], stems * 31 + len(SYLLABLES) ** 2
    while rest.any():
        pieces.append(syllables.take(np.where(rest > 0, rest % len(SYLLABLES) + 1, 0)))
        rest = rest // len(SYLLABLES)
    ending = endings.take(inflected * (1 + stems % len(ENDINGS)))
    return pc.binary_join_element_wise(*pieces, ending, "").take(places)


def block(seed: int, number: int) -> tuple[list[str], list[str]]:
    """The bodies and headlines of one block."""
    rng = np.random.default_rng([seed, number])
    lengths = 10 + rng.lognormal(np.log(MEAN_WORDS - 10) - 0.18, 0.6, BLOCK).astype(np.int64)
    starts = np.cumsum(lengths) - lengths
    body = draw_ranks(rng, lengths.sum())
    start = np.repeat(starts, lengths)
    earlier = start + (rng.random(len(body)) ** 2 * (np.arange(len(body)) - start)).astype(int)
    body = np.where(rng.random(len(body)) < REPEATED, body[earlier], body)

    sizes = 3 + rng.poisson(4.5, BLOCK)
    early = rng.random(sizes.sum()) ** 2 * np.repeat(lengths, sizes)
    copies = body[np.repeat(starts, sizes) + early.astype(int)]
    headline = np.where(rng.random(len(copies)) < COPIED, copies, draw_ranks(rng, len(copies)))

    marks = pa.array(MARKS).take(rng.integers(len(MARKS), size=len(body)))
    words = pc.binary_join_element_wise(spell(body), marks, "")
    return _texts(words, lengths), _texts(spell(headline), sizes)


def _texts(words: pa.Array, lengths: np.ndarray) -> list[str]:
    offsets = np.concatenate([[0], np.cumsum(lengths)])
    return pc.binary_join(pa.ListArray.from_arrays(offsets, words), " ").to_pylist()


def articles(count: int, seed: int = 0) -> Iterator[tuple[str, str]]:
    """Each body with its headline."""
    for number, start in enumerate(range(0, count, BLOCK)):
        yield from list(zip(*block(seed, number), strict=True))[: count - start]


def write(path: Path, count: int, seed: int = 0) -> Path:
    """As JSON Lines. No generated character needs an escape."""
    with path.open("w", encoding="utf-8") as file:
        for body, headline in articles(count, seed):
            file.write(f'{{"headline": "{headline}", "body": "{body}"}}\n')
    return path


if __name__ == "__main__":
    write(Path(sys.argv[2]), int(sys.argv[1]), *map(int, sys.argv[3:]))
