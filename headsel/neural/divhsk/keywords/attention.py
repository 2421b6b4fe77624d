"""Last-layer self-attention, per head and whole word."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import BatchEncoding

from headsel.common.batches import by_length
from headsel.common.progress import track
from headsel.errors import HeadselError
from headsel.neural.backbone.devices import pick_device
from headsel.neural.backbone.pretrained import evaluating, load_encoder, longest_input
from headsel.neural.backbone.vocabulary import blank_reserved, check_readable, report_cut
from headsel.neural.divhsk.keywords.picking import Keywords, from_attention
from headsel.neural.divhsk.keywords.words import Splitter, Tensors
from headsel.neural.divhsk.settings import Settings
from headsel.text.language import detect_language
from headsel.text.words import WORD, fold

MULTILINGUAL = "FacebookAI/xlm-roberta-base"
# Every layer's attention is held at once, so a batch is limited by articles × length².
_CELLS = 2**20


class WordAttention(NamedTuple):
    """An article's distinct words, in order, and the attention that each head pays them."""

    words: list[str]
    values: NDArray[np.float64]  # heads × words


def received_attention(encoder: Any, batch: Tensors) -> torch.Tensor:
    """Articles × heads × words, for a `Splitter`'s batch: the mean over its unpadded queries."""
    mask = batch["is_piece"]
    last = encoder(batch["pieces"], attention_mask=mask, output_attentions=True).attentions[-1]
    queries = mask / mask.sum(dim=1, keepdim=True).clamp(min=1)
    with torch.autocast(last.device.type, enabled=False):
        return torch.einsum("bhqk,bq->bhk", last.float(), queries) @ batch["shares"].mT


def unpadded(words: list[list[str]], received: torch.Tensor) -> list[WordAttention]:
    values = received.detach().cpu().double().numpy()
    return [WordAttention(own, row[:, : len(own)]) for own, row in zip(words, values, strict=True)]


class AttentionReader:
    """Reads articles with an encoder that was loaded with eager attention.

    The faster kernels, which are transformers' default, never form the attention matrix.
    """

    def __init__(
        self, encoder: Any, tokenizer: Any, max_tokens: int = 512, batch_size: int = 32
    ) -> None:
        self.encoder, self.tokenizer, self.batch_size = encoder, tokenizer, batch_size
        self.splitter = Splitter(tokenizer, min(max_tokens, longest_input(encoder, tokenizer)))
        if self.splitter.max_tokens <= tokenizer.num_special_tokens_to_add():
            raise HeadselError(f"{max_tokens} tokens leave no room for an article: allow more")

    @classmethod
    def load(cls, name: str, device: str = "auto", **options: int) -> "AttentionReader":
        where = pick_device(device)
        encoder, tokenizer = load_encoder(name, attn_implementation="eager")
        return cls(encoder.to(where), tokenizer, **options)

    def read(self, bodies: Sequence[str], *, check: bool = True) -> list[WordAttention]:
        """With `check`, unreadable articles are refused and cut ones reported."""
        encoder, texts = self.encoder, blank_reserved(self.tokenizer, bodies)
        pieces = [(ids, cut) for ids, _, cut in map(self.splitter.split, texts)]
        if check:
            rows = [ids for text, (ids, _) in zip(texts, pieces, strict=True) if WORD.search(text)]
            check_readable(self.tokenizer, rows, "articles", MULTILINGUAL)
            cut = sum(cut for _, cut in pieces)
            report_cut(cut, len(texts), "articles", self.splitter.max_tokens, "source_tokens")
        cells = [len(ids) ** 2 for ids, _ in pieces]
        found: dict[int, WordAttention] = {}
        for group in track([*by_length(cells, self.batch_size, _CELLS)], "Reading attention"):
            words, batch = self.splitter.words([texts[i] for i in group])
            with evaluating(encoder):
                received = received_attention(encoder, BatchEncoding(batch).to(encoder.device))
            found.update(zip(group, unpadded(words, received), strict=True))
        return [found[i] for i in range(len(texts))]

    def keywords(self, bodies: Sequence[str], settings: Settings, check: bool) -> list[Keywords]:
        found = []
        for body, (words, values) in zip(bodies, self.read(bodies, check=check), strict=True):
            own = settings if settings.language else settings.for_language(detect_language([body]))
            kept = [i for i, word in enumerate(words) if fold(word) not in own.stop_words]
            found.append(from_attention([words[i] for i in kept], values[:, kept], settings))
        return found
