"""The words that a pretrained encoder attends to. It needs the `neural` extra."""

from functools import lru_cache
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from headsel.counting import Batch, Counts
from headsel.neural.extra import require_extra
from headsel.scorers.base import Scorer
from headsel.text.words import fold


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
        require_extra()
        return self

    def score(self, batch: Batch) -> csr_array:
        received = _received(tuple(batch.texts), self.encoder, self.source_tokens, self.device)
        tokens, first = batch.tokens, batch.forms.first[batch.is_candidate]
        values = [
            received[article].get(fold(word), 0.0)
            for article, word in zip(tokens.articles[first], tokens.spellings(first), strict=True)
        ]
        return batch.scores(np.bincount(batch.entry_of_token[first], values, len(batch.tf)))


# A comparison scores the same articles before and after preprocessing; the encoder reads them once.
@lru_cache(maxsize=8)
def _received(
    texts: tuple[str, ...], encoder: str, source_tokens: int, device: str
) -> list[dict[str, float]]:
    """For each text, its folded words and the attention that they receive from the mean head."""
    return [
        dict(zip(map(fold, article.words), article.values.mean(axis=0).tolist(), strict=True))
        for article in _reader(encoder, source_tokens, device).read(texts)
    ]


@lru_cache(maxsize=1)
def _reader(encoder: str, source_tokens: int, device: str) -> Any:
    require_extra()
    from headsel.neural.divhsk.keywords.attention import AttentionReader

    # Padding moves the last digits, and a scorer promises the same scores in any batch.
    return AttentionReader.load(encoder, device, max_tokens=source_tokens, batch_size=1)
