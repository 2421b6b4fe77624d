"""From a tokenizer's pieces to an article's whole words."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from headsel.neural.backbone.vocabulary import blank_reserved
from headsel.text.analyzer import preprocessing_for
from headsel.text.words import find_words, fold, fold_all, folded_words

Span = tuple[int, int]
Tensors = dict[str, torch.Tensor]


@dataclass(frozen=True)
class Splitter:
    """Cuts the opening of a text into pieces that know their words."""

    tokenizer: Any
    max_tokens: int

    def words(
        self, bodies: Sequence[str], stop_words: Container[str] = ()
    ) -> tuple[list[list[str]], Tensors]:
        """Each article's distinct words, in order, and a padded batch of its `pieces`.

        `shares` is articles × words × pieces: how much of each piece belongs to each word.
        """
        texts = blank_reserved(self.tokenizer, bodies)
        ids, spans, _ = zip(*map(self.split, texts), strict=True)
        found = [_by_word(*own, stop_words) for own in zip(texts, spans, strict=True)]
        pieces = padded(ids, self.tokenizer.pad_token_id)
        shares = torch.zeros(len(texts), max(1, *map(len, found)), pieces.shape[1])
        for table, own in zip(shares.numpy(), found, strict=True):
            for row, values in zip(table, own.values(), strict=False):
                row[: len(values)] = values
        is_piece = padded([[1] * len(own) for own in ids])
        return list(map(list, found)), {"pieces": pieces, "is_piece": is_piece, "shares": shares}

    def split(self, text: str) -> tuple[list[int], list[Span], bool]:
        """The pieces, their places (empty for a special token), and whether the text was cut."""
        tokenizer, limit = self.tokenizer, self.max_tokens
        if tokenizer.is_fast:
            [encoded] = tokenizer(text, truncation=True, max_length=limit).encodings
            return encoded.ids, encoded.offsets, bool(encoded.overflowing)
        # Such as ByT5's, which gives no offsets, and so is given a word at a time.
        room = limit - tokenizer.num_special_tokens_to_add()
        ids: list[int] = []
        spans: list[Span] = []
        for start, end in pairwise([0, *(end for _, _, end in find_words(text)), len(text)]):
            word = tokenizer.encode(text[start:end], add_special_tokens=False)
            ids += word
            spans += [(start, end)] * len(word)
            if len(ids) > room:
                break
        special = tokenizer.get_special_tokens_mask(ids[:room])
        places = [(0, 0) if is_special else spans.pop(0) for is_special in special]
        return tokenizer.build_inputs_with_special_tokens(ids[:room]), places, len(ids) > room


def _by_word(text: str, spans: list[Span], stop_words: Container[str]) -> dict[str, NDArray[Any]]:
    """For each word, as it is most often spelled, its share of each piece over all its uses."""
    starts, ends = np.array(spans).reshape(-1, 2).T
    reach = int(ends.max(initial=0))
    uses = [use for use in find_words(text) if use[1] < reach]
    firsts, lasts = np.array([use[1:] for use in uses]).reshape(-1, 2).T[..., None]
    touches = (firsts < ends) & (starts < lasts) & (starts < ends)  # uses × pieces
    shares = touches / touches.sum(axis=0).clip(min=1)
    groups: dict[str, list[int]] = {}
    for row in np.flatnonzero(touches.any(axis=1)).tolist():
        groups.setdefault(fold(uses[row][0]), []).append(row)
    kept = (rows for word, rows in groups.items() if word not in stop_words)
    return {mode(uses[row][0] for row in rows): shares[rows].sum(axis=0) for rows in kept}


def marks_of(
    words: Sequence[Sequence[str]], headlines: Sequence[Sequence[str]], language: str
) -> Tensors:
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


def padded(rows: Sequence[Sequence[int]], filler: int = 0) -> torch.Tensor:
    """It has at least one column."""
    width = max(1, *map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], dtype=torch.long)
