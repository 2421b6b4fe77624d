"""Last-layer self-attention, per head and whole word."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from headsel.common.batches import by_length
from headsel.common.progress import track
from headsel.errors import HeadselError
from headsel.languages import language
from headsel.neural.backbone.devices import pick_device
from headsel.neural.backbone.pretrained import evaluating, load_encoder, longest_input
from headsel.neural.backbone.vocabulary import blank_reserved, check_readable, report_cut
from headsel.neural.divhsk.keywords.picking import Keywords, from_attention
from headsel.neural.divhsk.keywords.words import Splitter, WordAttention, by_word, content_positions
from headsel.neural.divhsk.settings import Settings
from headsel.text.language import detect_language
from headsel.text.words import WORD

_MULTILINGUAL = "FacebookAI/xlm-roberta-base"
# Every layer's attention is held at once, so memory follows articles × length², not articles.
_CELLS_PER_BATCH = 2**20


def default_encoder(code: str) -> str:
    return "google-t5/t5-base" if language(code).english_models else _MULTILINGUAL


def received_attention(encoder: Any, pieces: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
    """Attention per (article, head, token), averaged over the queries that aren't padding."""
    last = encoder(pieces, attention_mask=mask, output_attentions=True).attentions[-1].float()
    queries = mask / mask.sum(dim=1, keepdim=True).clamp(min=1)
    with torch.autocast(last.device.type, enabled=False):
        return torch.einsum("bhqk,bq->bhk", last, queries)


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
        self.splitter = Splitter(tokenizer, self.max_tokens)

    @classmethod
    def load(cls, name: str, device: str = "auto", **options: int) -> "AttentionReader":
        where = pick_device(device)
        encoder, tokenizer = load_encoder(name, attn_implementation="eager")
        return cls(encoder.to(where), tokenizer, **options)

    def read(self, bodies: Sequence[str], *, check: bool = True) -> list[WordAttention]:
        """With `check`, unreadable articles are refused and cut ones reported."""
        texts = blank_reserved(self.tokenizer, bodies)
        pieces = [self.splitter.split(text) for text in texts]
        if check:
            rows = [own.ids for text, own in zip(texts, pieces, strict=True) if WORD.search(text)]
            check_readable(self.tokenizer, rows, "articles", _MULTILINGUAL)
            cut = sum(article.cut for article in pieces)
            report_cut(cut, len(texts), "articles", self.max_tokens, "source_tokens")
        found, cells = {}, [len(article.ids) ** 2 for article in pieces]
        for batch in track(
            [*by_length(cells, self.batch_size, _CELLS_PER_BATCH)], "Reading attention"
        ):
            received = self.received([pieces[i].ids for i in batch])
            for i, values in zip(batch, received, strict=True):
                found[i] = by_word(texts[i], pieces[i].spans, values)
        return [found[i] for i in range(len(texts))]

    def keywords(self, bodies: Sequence[str], settings: Settings, check: bool) -> list[Keywords]:
        found = []
        for body, article in zip(bodies, self.read(bodies, check=check), strict=True):
            own = settings if settings.language else settings.for_language(detect_language([body]))
            kept = content_positions(article.words, own.stop_words)
            words = [article.words[i] for i in kept]
            found.append(from_attention(words, article.values[:, kept], settings))
        return found

    def received(self, rows: list[list[int]]) -> NDArray[np.float64]:
        batch = self.tokenizer.pad({"input_ids": rows}, return_tensors="pt").to(self.encoder.device)
        with evaluating(self.encoder):
            received = received_attention(self.encoder, batch["input_ids"], batch["attention_mask"])
        return received.cpu().double().numpy()
