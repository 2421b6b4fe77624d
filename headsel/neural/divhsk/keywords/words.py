"""From a tokenizer's pieces to an article's whole words."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from headsel.neural.backbone.vocabulary import blank_reserved
from headsel.text.analyzer import preprocessing_for
from headsel.text.words import find_words, fold, fold_all, folded_words

Span = tuple[int, int]


@dataclass(frozen=True)
class WordAttention:
    """An article's distinct words, in order, and the attention that each head pays them."""

    words: list[str]
    values: NDArray[np.float64]  # heads × words


@dataclass(frozen=True)
class Pieces:
    ids: list[int]
    spans: list[Span]  # empty for a special token
    cut: bool


@dataclass(frozen=True)
class Splitter:
    """Cuts the opening of a text into pieces that know their places."""

    tokenizer: Any
    max_tokens: int

    def content_words(
        self, bodies: Sequence[str], stop_words: frozenset[str]
    ) -> tuple[list[list[str]], dict[str, torch.Tensor]]:
        """Each article's content words, and a padded batch of its `pieces`.

        `shares` is articles × words × pieces: how much of each piece belongs to each word.
        """
        texts = blank_reserved(self.tokenizer, bodies)
        split, words, tables = list(map(self.split, texts)), [], []
        for text, pieces in zip(texts, split, strict=True):
            found = by_word(text, pieces.spans, np.eye(len(pieces.ids)))
            kept = content_positions(found.words, stop_words)
            words.append([found.words[place] for place in kept])
            tables.append(torch.from_numpy(found.values.T[kept]))
        batch = self.tokenizer.pad({"input_ids": [p.ids for p in split]}, return_tensors="pt")
        shares = torch.zeros(len(texts), max(1, *map(len, words)), batch["input_ids"].shape[1])
        for row, table in enumerate(tables):
            shares[row, : len(table), : table.shape[1]] = table
        tensors = {"pieces": batch["input_ids"], "is_piece": batch["attention_mask"]}
        return words, tensors | {"shares": shares}

    def split(self, text: str) -> Pieces:
        if not self.tokenizer.is_fast:
            return self._split_word_by_word(text)
        encoded = self.tokenizer(
            text,
            truncation=True,
            max_length=self.max_tokens,
            return_offsets_mapping=True,
        )
        cut = bool(encoded.encodings[0].overflowing)
        return Pieces(encoded["input_ids"], encoded["offset_mapping"], cut)

    def _split_word_by_word(self, text: str) -> Pieces:
        """For tokenizers that give no offsets, such as ByT5's."""
        room = self.max_tokens - self.tokenizer.num_special_tokens_to_add()
        ids: list[int] = []
        spans: list[Span] = []
        for start, end in pairwise([0, *(end for _, _, end in find_words(text)), len(text)]):
            word = self.tokenizer.encode(text[start:end], add_special_tokens=False)
            ids += word
            spans += [(start, end)] * len(word)
            if len(ids) > room:
                break
        inner = iter(spans)
        special = self.tokenizer.get_special_tokens_mask(ids[:room])
        return Pieces(
            self.tokenizer.build_inputs_with_special_tokens(ids[:room]),
            [(0, 0) if is_special else next(inner) for is_special in special],
            cut=len(ids) > room,
        )


def by_word(text: str, spans: list[Span], received: NDArray[np.float64]) -> WordAttention:
    """Sum over a word's pieces, wherever it occurs. A piece that spans words is shared out."""
    words = find_words(text)
    ends = [end for _, _, end in words]
    spellings: dict[str, Counter[str]] = {}
    totals: dict[str, Any] = {}
    seen: set[int] = set()
    for piece, (start, end) in enumerate(spans):
        first = last = bisect_right(ends, start)
        while start < end and last < len(words) and words[last][1] < end:
            last += 1
        for position in range(first, last):
            word = words[position][0]
            key = fold(word)
            totals[key] = totals.get(key, 0) + received[:, piece] / (last - first)
            if position not in seen:
                seen.add(position)
                spellings.setdefault(key, Counter())[word] += 1
    return WordAttention(
        [forms.most_common(1)[0][0] for forms in spellings.values()],
        np.array(list(totals.values())).reshape(len(totals), len(received)).T,
    )


def content_positions(words: Sequence[str], stop_words: frozenset[str]) -> list[int]:
    """Which of the words are not stop words."""
    return [i for i, word in enumerate(words) if fold(word) not in stop_words]


def marks_of(
    words: Sequence[Sequence[str]], headlines: Sequence[Sequence[str]], language: str
) -> dict[str, torch.Tensor]:
    """`marks` is articles × headlines × words: whether the headline has the word's stem."""
    stems = preprocessing_for(None, language).stems
    rows = []
    for own, targets in zip(words, headlines, strict=True):
        ours = stems(fold_all(list(own)))
        for wanted in (set(stems(folded_words(headline))) for headline in targets):
            rows.append([stem in wanted for stem in ours])
    return {
        "marks": padded(rows).unflatten(0, (len(words), -1)).float(),
        "is_word": padded([[1] * len(own) for own in words]),
    }


def padded(rows: Sequence[Sequence[int]]) -> torch.Tensor:
    """With zeros, and at least one column."""
    width = max(1, *map(len, rows))
    return torch.tensor([[*row, *[0] * (width - len(row))] for row in rows], dtype=torch.long)
