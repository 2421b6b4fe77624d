"""Per-article word counts that merge, so that shards and added articles give one result."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mode
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array, find, keep, look_up, matrix, number, offsets_of, ranges
from headsel.counting.private import private_in_order, private_tokens
from headsel.errors import HeadselError
from headsel.languages import language
from headsel.text.language import detect_language, identify, main_script, script_of
from headsel.text.preprocessing import Preprocessing
from headsel.text.tokens import Tokens
from headsel.text.words import fold_all

SAMPLE_SIZE = 4000
_FEWEST_TO_TELL = 3  # distinct words, of a language; fewer may be a name or a loan
_VOTERS = 40


class Example(NamedTuple):
    """A body kept whole. Those with the least `draw` are a sample that no sharding changes."""

    draw: int
    row: int
    body: str


@dataclass(frozen=True, eq=False)
class Tally:
    """The folded words of some articles, before any stop list or stemmer.

    Attributes:
        words: the distinct words but the private ones, in alphabetical order: any order that
            came from the text would spell it out.
        bodies: articles by words.
        headline_ids, headline_offsets: each headline's words. A file does not keep their order.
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
        tokens = Tokens([text for pair in zip(bodies, headlines, strict=True) for text in pair])
        kept = ~private_tokens(tokens)
        in_headline = np.repeat(np.arange(2 * len(bodies)) % 2 == 1, np.diff(tokens.offsets))
        lengths = np.diff(np.searchsorted(np.flatnonzero(kept), tokens.offsets))
        used = np.flatnonzero(np.bincount(tokens.ids[kept])).tolist()
        words, renumbered = _alphabetical(tokens.words, {tokens.words[word] for word in used})
        ids = renumbered[tokens.ids]
        draws = [zlib.crc32(body[:200].encode(errors="surrogatepass")) for body in bodies]
        drawn = np.argsort(draws, kind="stable")[:SAMPLE_SIZE].tolist()
        return cls(
            words,
            _counted(ids[kept & ~in_headline], offsets_of(lengths[::2]), len(words)),
            ids[kept & in_headline],
            offsets_of(lengths[1::2]),
            Counter(sorted(tokens.spellings(kept & in_headline))),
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
            bodies = part.bodies
            headlines = renumbered[part.headline_ids], np.diff(part.headline_offsets)
            pieces = bodies.data, renumbered[bodies.indices], np.diff(bodies.indptr), *headlines
            for whole, piece in zip(joined, pieces, strict=True):
                whole += np.ascontiguousarray(piece, dtype=np.int32).data
            spellings.update(part.spellings)
            moved = [Example(draw, rows + row, body) for draw, row, body in part.sample]
            sample = sorted(sample + moved)[:SAMPLE_SIZE]
            rows += len(part)
        counts, columns, sizes, ids, lengths = (np.frombuffer(whole, np.int32) for whole in joined)
        # Each part was alphabetical, so this puts every row's entries back in order.
        words, renumbered = _alphabetical(list(index), index)
        for start in range(0, len(columns), 2**20):
            columns[start : start + 2**20] = renumbered[columns[start : start + 2**20]]
        bodies = matrix(counts, columns, offsets_of(sizes), len(words))
        spellings = Counter(dict(sorted(spellings.items())))
        return cls(words, bodies, renumbered[ids], offsets_of(lengths), spellings, sample)

    def renamed(self, names: list[str]) -> Self:
        """With a new name for each word. Those of one name become one word, and "" drops one."""
        words, renumbered = _alphabetical(names, set(names) - {""})
        old, ids = keep(self.bodies, renumbered[self.bodies.indices] >= 0), self.headline_ids
        bodies = matrix(old.data, renumbered[old.indices], old.indptr, len(words))
        bodies.sum_duplicates()
        kept = np.flatnonzero(renumbered[ids] >= 0)
        return replace(
            self,
            words=words,
            bodies=bodies,
            headline_ids=renumbered[ids[kept]],
            headline_offsets=np.searchsorted(kept, self.headline_offsets),
        )

    def respelled(self, rules: Preprocessing) -> Self:
        """With a word's variants as one word. Its `spellings` stay as the headlines write them."""
        return self if (forms := rules.forms(self.words)) == self.words else self.renamed(forms)

    def cleaned(self) -> Self:
        """An older model's tally, in order and without its private words."""
        private = private_in_order(self.words)
        if not private.any() and self.words == sorted(self.words):
            return self
        hidden = {self.words[word] for word in np.flatnonzero(private).tolist()}
        return self.renamed(["" if w in hidden else w for w in self.words]).unspelled(hidden)

    def unspelled(self, words: set[str]) -> Self:
        """Without the spellings of these words."""
        uses = sorted(self.spellings.items())
        folded = zip(fold_all([spelling for spelling, _ in uses]), uses, strict=True)
        return replace(self, spellings=Counter(dict(use for w, use in folded if w not in words)))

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
        return detect_language([e.body for e in self.sample] or [" ".join(self._commonest)])

    def check_joins(self, known: "Tally", code: str) -> None:
        """Refuse to add these articles to a model in language `code`, if theirs is another."""
        own = [word for word in +self._commonest if script_of(word) == self.script]
        if not self.script or len(own) < _FEWEST_TO_TELL:
            return
        expected = language(code, known.script)  # which gets the benefit of any doubt
        voters = (example.body for example in self.sample[:_VOTERS])
        found = mode(identify(body, self.script, expected).code for body in voters)
        # A user may have named the model's language, for text with words like these.
        if found != code and found != detect_language([" ".join(known._commonest)]):
            raise HeadselError(
                f"the model's language is {code}, but these articles are in another ({found}); "
                "train a separate model on them"
            )

    @cached_property
    def _commonest(self) -> Counter[str]:
        totals = self.bodies.sum(axis=0, dtype=np.int32)
        commonest = np.argsort(-totals, kind="stable")[:2000].tolist()
        return Counter({self.words[word]: int(totals[word]) for word in commonest})


def _alphabetical(names: list[str], kept: Iterable[str]) -> tuple[list[str], Array]:
    """The kept words in order, and each name's place among them, or -1."""
    words = sorted(kept)
    return words, look_up(names, dict(zip(words, range(len(words)), strict=True)))


def _counted(ids: Array, offsets: Array, width: int) -> csr_array:
    counts = matrix(np.ones(len(ids), dtype=np.int32), ids, offsets.copy(), width)
    counts.sum_duplicates()
    return counts
