"""Many texts as integer arrays, made by analysing each distinct chunk between spaces once."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from headsel.common.arrays import Array, blocks, number, offsets_of, ranges, rows_of
from headsel.common.limits import MAX_ARTICLE_CHARACTERS
from headsel.errors import HeadselError
from headsel.text.addresses import without_addresses
from headsel.text.language import script_of
from headsel.text.words import BLOCK, fold_all, word_within

BATCH_CHARACTERS = 2_000_000


def as_texts(texts: Iterable[str], what: str) -> list[str]:
    """A user's texts as a list, or an error that names the first one that is no text."""
    check_list(texts, what)
    texts = list(texts)
    for place, text in enumerate(texts):
        check_text(text, what, place)
    return texts


def check_list(texts: object, what: str) -> None:
    is_list = isinstance(texts, Iterable) and getattr(texts, "ndim", 1) == 1
    if not is_list or isinstance(texts, str | bytes | Mapping):
        raise HeadselError(
            f"{what} must be a list of texts, not a {type(texts).__name__}; for one, pass [text]"
        )


def check_text(text: object, what: str, place: int) -> None:
    if not isinstance(text, str):
        raise HeadselError(f"{what}[{place}] is {text!r:.40}, not a text")
    if len(text) > MAX_ARTICLE_CHARACTERS:
        raise HeadselError(
            f"{what}[{place}] has {len(text):,} characters; the limit is {MAX_ARTICLE_CHARACTERS:,}"
        )


def batch_slices(texts: Sequence[str]) -> Iterator[slice]:
    """Cut texts into batches, which bound the memory that a scorer needs for them."""
    return blocks(np.array([len(text) + 1 for text in texts], dtype=np.int64), BATCH_CHARACTERS)


class Tokens:
    """Every occurrence of a word (a token) in some texts.

    Attributes:
        texts: the texts, as given.
        words: the distinct folded words, in order of first appearance.
        ids: for each token, its place in `words`.
        offsets: text i has the tokens from `offsets[i]` up to `offsets[i + 1]`.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        encoded = [text.encode(errors="surrogatepass") for text in texts]
        split = pc.split_pattern(pa.array(encoded, pa.large_binary()), " ")
        chunks = split.flatten().dictionary_encode()
        self._chunk_ids, self._text_offsets = chunks.indices.to_numpy(), split.offsets.to_numpy()
        distinct = b" ".join(chunks.dictionary.to_pylist()).decode(errors="surrogatepass")

        # One pass over the distinct chunks finds their words, which we call pieces.
        characters = code_points(distinct)
        blocks = np.flatnonzero(np.bincount(characters // BLOCK)).tolist()
        readable = without_addresses(distinct)
        self._has_addresses = readable != distinct
        parts = word_within(tuple(blocks)).split(readable)  # gap, piece, gap, ... gap
        bounds = np.cumsum(np.fromiter(map(len, parts), np.int64, len(parts)))
        spellings: dict[str, int] = {}
        self._spelling_of_piece = number(parts[1::2], spellings)
        self._spellings = list(spellings)
        self._piece_starts, self._piece_ends = bounds[:-1:2], bounds[1::2]
        spaces = np.flatnonzero(characters == ord(" "))
        self._chunk_starts = np.concatenate([[0], spaces + 1, [len(distinct) + 1]])
        first_piece = np.searchsorted(self._piece_starts, self._chunk_starts)

        self._pieces_per_chunk = np.diff(first_piece)[self._chunk_ids]
        self._pieces = ranges(first_piece[self._chunk_ids], self._pieces_per_chunk)
        index: dict[str, int] = {}
        word_of_spelling = number(fold_all(self._spellings), index)
        self.ids: Array = word_of_spelling[self._spelling_of_piece][self._pieces]
        self.words = list(index)
        self.offsets: Array = offsets_of(self._pieces_per_chunk)[self._text_offsets]

    def __len__(self) -> int:
        return len(self.ids)

    def spellings(self, tokens: Array) -> list[str]:
        """These tokens as their texts write them."""
        places = self._spelling_of_piece[self._pieces[tokens]]
        return list(map(self._spellings.__getitem__, places.tolist()))

    @cached_property
    def readable(self) -> Sequence[str]:
        """The texts with their addresses blanked, for reading what lies between the tokens."""
        return list(map(without_addresses, self.texts)) if self._has_addresses else self.texts

    @cached_property
    def articles(self) -> Array:
        """For each token, the number of its text."""
        return rows_of(self.offsets)

    @cached_property
    def scripts(self) -> list[str]:
        """For each text, the script in which most of its words begin; empty if none has a letter.

        A Latin word counts half, since other scripts borrow English words far more than it theirs.
        """
        openers, of_word = np.unique([ord(word[0]) for word in self.words], return_inverse=True)
        names = {"": 0}
        of_token = number([script_of(chr(n)) for n in openers.tolist()], names)[of_word][self.ids]
        shape = len(self.texts), len(names)
        votes = np.bincount(self.articles * shape[1] + of_token, minlength=shape[0] * shape[1])
        weights = [{"": 0, "LATIN": 1}.get(name, 2) for name in names]
        return np.array(list(names))[(votes.reshape(shape) * weights).argmax(axis=1)].tolist()

    @cached_property
    def positions(self) -> Array:
        """For each token, how many tokens come before it in its text."""
        return np.arange(len(self)) - self.offsets[self.articles]

    @cached_property
    def starts(self) -> Array:
        """For each token, where it starts in its text, in code points."""
        placed = offsets_of(np.diff(self._chunk_starts)[self._chunk_ids])
        shifts = placed[:-1] - self._chunk_starts[self._chunk_ids]
        starts = np.repeat(shifts, self._pieces_per_chunk) + self._piece_starts[self._pieces]
        return starts - placed[self._text_offsets][self.articles]

    @cached_property
    def ends(self) -> Array:
        """For each token, where it ends in its text, in code points."""
        return self.starts + (self._piece_ends - self._piece_starts)[self._pieces]


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")
