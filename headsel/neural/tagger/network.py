"""The encoder's lower layers, with a small adapter (LoRA) and a head that scores each word."""

import copy
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits

from headsel.common.arrays import Array, offsets_of
from headsel.common.batches import by_length
from headsel.errors import HeadselError
from headsel.neural.backbone.adapter import Adapter
from headsel.neural.backbone.devices import has_bfloat16, pick_device
from headsel.neural.backbone.hub import local_copy
from headsel.neural.backbone.lora import AdaptedModel, adapt, shuffled_steps
from headsel.neural.backbone.pretrained import load_encoder, longest_input
from headsel.neural.tagger.bundled import Shape
from headsel.neural.tagger.pieces import Article

_PIECES_AT_ONCE = 32_768  # on a GPU
_PIECES_A_STEP = 1536


class Network(AdaptedModel):
    """For each word, the log-odds that the headline has it, and that it has the word's root.

    A use of a word is the mean of its pieces, and the odds of a word's uses add up. The second
    output only serves training: it tells a word that was reworded from one that was left out.
    """

    def __init__(self, adapter: Adapter, device: str = "auto", copy_at: str = "") -> None:
        """An adapter with no weights starts afresh. `copy_at` is another source of its encoder."""
        super().__init__()
        shape = Shape(*adapter.shape)
        self.device, source = pick_device(device), copy_at or shape.encoder
        shared, self.tokenizer = _frozen(source, shape.layers, self.device)
        self.encoder = copy.deepcopy(shared, {id(each): each for each in shared.parameters()})
        width = shared.config.hidden_size
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(0)
            adapt(self.encoder.encoder.layer[shape.frozen :], shape.rank)
            self.head = nn.Sequential(nn.Linear(width, 256), nn.GELU(), nn.Linear(256, 2))
        nn.init.constant_(self.head[-1].bias, -2.5)
        self.to(self.device).eval()  # dropout stays off: so short a training has no use for it
        self.load_adapter(adapter, source)

    def learn(
        self,
        articles: Sequence[Article],
        rate: float,
        epochs: int = 1,
        seed: int = 0,
        checkpoint: Path | None = None,
    ) -> None:
        """Learn which words these articles' headlines have."""
        shares = torch.tensor([1, 0.5], device=self.device)  # of the word's loss and its root's

        def loss(rows: list[int]) -> torch.Tensor:
            labels = self._tensor(np.vstack([articles[row].labels for row in rows]))
            odds = self([articles[row] for row in rows])
            return binary_cross_entropy_with_logits(odds, labels, shares)

        lengths = [len(article.pieces) for article in articles]
        self.fit(shuffled_steps(lengths, _PIECES_A_STEP, epochs, seed), loss, rate, checkpoint)

    def forward(self, articles: Sequence[Article]) -> torch.Tensor:
        """A row for each word of each article in turn."""
        uses = offsets_of(np.array([len(article.word_of_use) for article in articles]))
        words = offsets_of(np.array([len(article.forms) for article in articles]))
        longest = max(len(article.pieces) for article in articles)
        pieces = np.full((len(articles), longest), self.tokenizer.pad_token_id)
        mask, use = np.zeros(pieces.shape, dtype=bool), np.full(pieces.shape, uses[-1])
        for row, article in enumerate(articles):
            own, inside = slice(len(article.pieces)), np.flatnonzero(article.use_of_piece >= 0)
            pieces[row, own], mask[row, own] = article.pieces, True
            use[row, inside] = article.use_of_piece[inside] + uses[row]
        word = np.concatenate([a.word_of_use + words[row] for row, a in enumerate(articles)])

        states = self.encoder(self._tensor(pieces), attention_mask=self._tensor(mask))[0]
        sums = self._sums(states.flatten(0, 1).float(), use.ravel(), uses[-1] + 1)[:-1]
        sizes = self._tensor(np.bincount(use.ravel())[: uses[-1], None])
        return self._sums(self.head(sums / sizes).clamp(-30, 30).exp(), word, words[-1]).log()

    def log_odds(self, articles: Sequence[Article]) -> list[Array]:
        """For each article's words.

        A GPU takes articles of like length together. One article is enough to fill a CPU, and
        read alone, its scores don't depend on its batch in any digit.
        """
        found = [np.zeros(0)] * len(articles)
        rows = [row for row, article in enumerate(articles) if len(article.forms)]
        budget = 0 if self.device.type == "cpu" else _PIECES_AT_ONCE
        for places in by_length([len(articles[row].pieces) for row in rows], budget=budget):
            group = [rows[place] for place in places]
            with torch.inference_mode():
                values = self([articles[row] for row in group])[:, 0].cpu().double().numpy()
            cuts = np.cumsum([len(articles[row].forms) for row in group])[:-1]
            for row, own in zip(group, np.split(values, cuts), strict=True):
                found[row] = own
        return found

    def _sums(self, rows: torch.Tensor, groups: Array, count: int) -> torch.Tensor:
        return rows.new_zeros(count, rows.shape[1]).index_add(0, self._tensor(groups), rows)

    def _tensor(self, values: Array) -> torch.Tensor:
        return torch.from_numpy(values).to(self.device)


@lru_cache(maxsize=1)
def _frozen(name: str, layers: int, device: torch.device) -> tuple[Any, Any]:
    """The pretrained weights, which all taggers of a process share."""
    dtype = torch.bfloat16 if has_bfloat16(device) else torch.float32
    # On a CPU, the fused attention takes three times as long in bfloat16.
    attention = "eager" if (device.type, dtype) == ("cpu", torch.bfloat16) else "sdpa"
    encoder, tokenizer = load_encoder(local_copy(name), dtype=dtype, attn_implementation=attention)
    if not hasattr(getattr(encoder, "encoder", None), "layer"):
        raise HeadselError(f"the tagger needs an encoder like {Shape().encoder}; {name} is not")
    encoder.encoder.layer, encoder.pooler = encoder.encoder.layer[:layers], None
    tokenizer.model_max_length = longest_input(encoder, tokenizer)
    return encoder.requires_grad_(False).to(device), tokenizer
