"""Per-article word counts that merge, so that shards and added articles give one result."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array, find, matrix, number, offsets_of, ranges
from headsel.common.notices import Notice, log
from headsel.errors import HeadselError
from headsel.text.language import language_of_words, main_script
from headsel.text.markup import has_markup
from headsel.text.tokens import Tokens, as_texts

SAMPLE_SIZE = 4000


class Example(NamedTuple):
    """A body kept whole. Those with the least `draw` are a sample that no sharding changes."""

    draw: int
    row: int
    body: str


@dataclass(frozen=True, eq=False)
class Tally:
    """The folded words of some articles, before any stop list or stemmer.

    Attributes:
        words: the distinct words, in order of first appearance.
        bodies: articles by words.
        headline_ids, headline_offsets: each headline as a sequence of words.
        spellings: how often the headlines use each spelling.
        sample: up to `SAMPLE_SIZE` bodies, for scorers that learn from running text. Never saved.
    """

    words: list[str]
    bodies: csr_array
    headline_ids: Array
    headline_offsets: Array
    spellings: Counter[str]
    sample: Sequence[Example] = ()

    def __len__(self) -> int:
        return self.bodies.shape[0]

    @classmethod
    def of(cls, bodies: Sequence[str], headlines: Sequence[str]) -> Self:
        """Count one shard."""
        # Body, headline, body, headline: so the order of words is the same however we shard.
        tokens = Tokens([text for pair in zip(bodies, headlines, strict=True) for text in pair])
        lengths = np.diff(tokens.offsets)
        in_headline = np.repeat(np.arange(len(lengths)) % 2 == 1, lengths)
        draws = [zlib.crc32(body[:200].encode(errors="surrogatepass")) for body in bodies]
        drawn = np.argsort(draws, kind="stable")[:SAMPLE_SIZE].tolist()
        return cls(
            tokens.words,
            _counted(tokens.ids[~in_headline], offsets_of(lengths[::2]), len(tokens.words)),
            tokens.ids[in_headline],
            offsets_of(lengths[1::2]),
            Counter(tokens.spellings(in_headline)),
            [Example(draws[row], row, bodies[row]) for row in drawn],
        )

    @classmethod
    def merge(cls, parts: Iterable["Tally"]) -> Self:
        """Join shards in order, taking them one at a time."""
        index: dict[str, int] = {}
        spellings: Counter[str] = Counter()
        sample: list[Example] = []
        # These grow in place. Joining the pieces at the end would hold every count twice.
        joined, rows = [bytearray() for _ in range(5)], 0
        for part in parts:
            renumbered = number(part.words, index)
            counts, columns = part.bodies.data.copy(), renumbered[part.bodies.indices]
            bodies = matrix(counts, columns, part.bodies.indptr, len(index))
            bodies.sort_indices()
            headlines = renumbered[part.headline_ids], np.diff(part.headline_offsets)
            pieces = bodies.data, bodies.indices, np.diff(bodies.indptr), *headlines
            for whole, piece in zip(joined, pieces, strict=True):
                whole += np.ascontiguousarray(piece, dtype=np.int32).data
            spellings.update(part.spellings)
            moved = [Example(draw, rows + row, body) for draw, row, body in part.sample]
            sample = sorted(sample + moved)[:SAMPLE_SIZE]
            rows += len(part)
        counts, columns, sizes, ids, lengths = (np.frombuffer(whole, np.int32) for whole in joined)
        bodies = matrix(counts, columns, offsets_of(sizes), len(index))
        return cls(list(index), bodies, ids, offsets_of(lengths), spellings, sample)

    def take(self, rows: Array) -> Self:
        """Only these articles, given in order. The words and spellings all stay."""
        lengths = np.diff(self.headline_offsets)[rows]
        places = find(rows, np.array([example.row for example in self.sample], dtype=int))
        moved = zip(self.sample, places.tolist(), strict=True)
        return replace(
            self,
            bodies=self.bodies[rows],
            headline_ids=self.headline_ids[ranges(self.headline_offsets[rows], lengths)],
            headline_offsets=offsets_of(lengths),
            sample=[example._replace(row=row) for example, row in moved if row >= 0],
        )

    @cached_property
    def headlines(self) -> csr_array:
        """Articles by words."""
        return _counted(self.headline_ids.copy(), self.headline_offsets, len(self.words))

    @cached_property
    def script(self) -> str:
        """The main script of the commonest words of the bodies."""
        return main_script(self._commonest.items())

    @property
    def language(self) -> str:
        """The code of their language."""
        return language_of_words(self._commonest)

    @cached_property
    def _commonest(self) -> Counter[str]:
        totals = self.bodies.sum(axis=0, dtype=np.int32)
        commonest = np.argsort(-totals, kind="stable")[:2000].tolist()
        return Counter({self.words[word]: int(totals[word]) for word in commonest})


def training_pairs(bodies: Iterable[str], headlines: Iterable[str]) -> tuple[list[str], list[str]]:
    """Check a user's training texts, and leave out the articles that lack either."""
    bodies, headlines = as_texts(bodies, "bodies"), as_texts(headlines, "headlines")
    if len(bodies) != len(headlines):
        raise HeadselError(f"got {len(bodies)} bodies but {len(headlines)} headlines")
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


def _counted(ids: Array, offsets: Array, width: int) -> csr_array:
    counts = matrix(np.ones(len(ids), dtype=np.int32), ids, offsets.copy(), width)
    counts.sum_duplicates()
    return counts
