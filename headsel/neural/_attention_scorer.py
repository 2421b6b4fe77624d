"""The words that a pretrained encoder attends to. It needs the `neural` extra."""

from typing import Self

import numpy as np
from scipy.sparse import csr_array

from headsel.counting import Batch, Counts
from headsel.scorers.base import Scorer


class Attention(Scorer):
    """score(w) = the last-layer self-attention that w's pieces receive, averaged over the heads.

    This is the measure by which DivHSK's KeySelect ranks its theme. It learns nothing from
    headlines. Words past the first `source_tokens` tokens score 0, and a notice says so.

    Args:
        encoder: a Hugging Face encoder or encoder-decoder, by name or folder.
        source_tokens: how much of an article is read.
        device: "auto" takes a GPU when there is one.
    """

    def __init__(
        self,
        encoder: str = "FacebookAI/xlm-roberta-base",
        *,
        source_tokens: int = 512,
        device: str = "auto",
    ) -> None:
        self.encoder = encoder
        self.source_tokens = source_tokens
        self.device = device

    def fit(self, counts: Counts) -> Self:
        from headsel.neural._extra import require_extra

        require_extra()
        return self

    def score(self, batch: Batch) -> csr_array:
        from headsel.neural._word_scores import word_scores

        received = word_scores(tuple(batch.texts), self.encoder, self.source_tokens, self.device)
        tokens, first = batch.tokens, batch.forms.first
        first = first[batch.entry_of_token[first] >= 0]  # stop words have no entry
        values = [
            received[article].get(tokens.words[word], 0.0)
            for article, word in zip(tokens.articles[first], tokens.ids[first], strict=True)
        ]
        return batch.scores(np.bincount(batch.entry_of_token[first], values, len(batch.tf)))
