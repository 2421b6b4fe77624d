"""MixCS, after Cho et al. 2019: experts mark the article's words that a headline will use."""

from pathlib import Path

import torch
from torch import nn

from headsel.neural.divhsk.systems.base import Batch
from headsel.neural.divhsk.systems.experts import WIDTH, Chooser, Experts


class MixCS(Chooser):
    """The selector reads the encoder's states, a word being the mean of its pieces."""

    def open(self, saved: Path | None) -> None:
        width = self.model.get_input_embeddings().embedding_dim
        self._selector = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, WIDTH), Experts(self.settings.clusters)
        )
        self.attach(self._selector)

    def log_odds(self, batch: Batch) -> torch.Tensor:
        sizes = batch["shares"].sum(dim=2, keepdim=True).clamp(min=1e-6)
        return self._selector(self.summed_states(batch) / sizes)
