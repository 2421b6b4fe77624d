"""MixCS, after Cho et al. 2019: experts mark the article's words that a headline will use."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from torch import nn

from headsel.neural.divhsk.keywords.words import Splitter
from headsel.neural.divhsk.systems.base import Tensors
from headsel.neural.divhsk.systems.experts import WIDTH, Chooser, Experts


class MixCS(Chooser):
    """The selector reads the encoder's states, a word being the mean of its pieces."""

    def open(self, saved: Path | None) -> None:
        self._splitter = Splitter(self.tokenizer, self.settings.source_tokens)
        width = self.model.get_input_embeddings().embedding_dim
        self._selector = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, WIDTH), Experts(self.settings.clusters)
        )
        self.attach(self._selector)

    def candidates(self, bodies: Sequence[str]) -> tuple[list[list[str]], Tensors]:
        return self._splitter.content_words(bodies, self.settings.language)

    def log_odds(self, batch: Mapping[str, torch.Tensor]) -> torch.Tensor:
        with torch.no_grad():
            states = self.model.get_encoder()(batch["pieces"], attention_mask=batch["is_piece"])[0]
        shares = batch["shares"]
        return self._selector(shares @ states / shares.sum(dim=2, keepdim=True).clamp(min=1e-6))
