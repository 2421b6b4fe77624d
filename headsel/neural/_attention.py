"""Last-layer self-attention, per head and whole word."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from headsel.common.progress import track
from headsel.errors import HeadselError
from headsel.neural._pretrained import load_encoder, longest_input, pick_device
from headsel.neural._vocabulary import blank_reserved, check_readable, report_cut
from headsel.text.words import WORD, find_words, fold

# Every layer's attention is held at once, so memory follows articles × length², not articles.
_CELLS_PER_BATCH = 2**20

Span = tuple[int, int]


@dataclass(frozen=True)
class WordAttention:
    """An article's distinct words, in order, and the attention that each head pays them."""

    words: list[str]
    values: NDArray[np.float64]  # heads × words


@dataclass(frozen=True)
class _Pieces:
    ids: list[int]
    spans: list[Span]  # empty for a special token
    cut: bool


def default_encoder(language: str) -> str:
    return "google-t5/t5-base" if language == "en" else "FacebookAI/xlm-roberta-base"


class AttentionReader:
    """Reads articles with an encoder that was loaded with eager attention.

    The faster kernels, which are transformers' default, never form the attention matrix.
    """

    def __init__(
        self, encoder: Any, tokenizer: Any, max_tokens: int = 512, batch_size: int = 32
    ) -> None:
        self.encoder, self.tokenizer, self.batch_size = encoder, tokenizer, batch_size
        self.max_tokens = min(max_tokens, longest_input(encoder, tokenizer))
        if self.max_tokens <= tokenizer.num_special_tokens_to_add():
            raise HeadselError(f"{max_tokens} tokens leave no room for an article: allow more")

    @classmethod
    def load(cls, name: str, device: str = "auto", **options: int) -> "AttentionReader":
        where = pick_device(device)
        encoder, tokenizer = load_encoder(name, attn_implementation="eager")
        return cls(encoder.to(where), tokenizer, **options)

    @property
    def heads(self) -> int:
        return self.encoder.config.num_attention_heads

    def read(self, bodies: Sequence[str], *, check: bool = True) -> list[WordAttention]:
        """With `check`, unreadable articles are refused and cut ones reported."""
        texts = blank_reserved(self.tokenizer, bodies)
        pieces = [self._tokenize(text) for text in texts]
        if check:
            self.check_readable(texts)
            cut = sum(article.cut for article in pieces)
            report_cut(cut, len(texts), "articles", self.max_tokens, "source_tokens")
        found, batches = {}, list(self._batches([len(article.ids) for article in pieces]))
        for batch in track(batches, "Reading attention"):
            received = self.received([pieces[i].ids for i in batch])
            for i, values in zip(batch, received, strict=True):
                found[i] = _by_word(texts[i], pieces[i].spans, values)
        return [found[i] for i in range(len(texts))]

    def check_readable(self, bodies: Sequence[str]) -> None:
        texts = blank_reserved(self.tokenizer, bodies)
        rows = [self._tokenize(text).ids for text in texts if WORD.search(text)]
        check_readable(self.tokenizer, rows, "articles", default_encoder("te"))

    def received(self, rows: list[list[int]]) -> NDArray[np.float64]:
        """Attention per (article, head, token), averaged over the queries that aren't padding."""
        batch = self.tokenizer.pad({"input_ids": rows}, return_tensors="pt").to(self.encoder.device)
        was_training = self.encoder.training
        self.encoder.eval()
        try:
            with torch.no_grad():
                last = self.encoder(**batch, output_attentions=True).attentions[-1].float()
        finally:
            self.encoder.train(was_training)
        queries = batch["attention_mask"].float()
        queries /= queries.sum(dim=1, keepdim=True).clamp(min=1)
        return torch.einsum("bhqk,bq->bhk", last, queries).cpu().double().numpy()

    def _batches(self, lengths: list[int]) -> Iterator[list[int]]:
        """Articles of like length go together, which saves padding."""
        order = sorted(range(len(lengths)), key=lambda i: -lengths[i])
        start = 0
        while start < len(order):
            fitting = _CELLS_PER_BATCH // max(1, lengths[order[start]]) ** 2
            size = max(1, min(self.batch_size, fitting))
            yield order[start : start + size]
            start += size

    def _tokenize(self, text: str) -> _Pieces:
        if not self.tokenizer.is_fast:
            return self._tokenize_word_by_word(text)
        encoded = self.tokenizer(
            text,
            truncation=True,
            max_length=self.max_tokens,
            return_offsets_mapping=True,
        )
        cut = bool(encoded.encodings[0].overflowing)
        return _Pieces(encoded["input_ids"], encoded["offset_mapping"], cut)

    def _tokenize_word_by_word(self, text: str) -> _Pieces:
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
        return _Pieces(
            self.tokenizer.build_inputs_with_special_tokens(ids[:room]),
            [(0, 0) if is_special else next(inner) for is_special in special],
            cut=len(ids) > room,
        )


def _by_word(text: str, spans: list[Span], received: NDArray[np.float64]) -> WordAttention:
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
