"""Attention as one number per word, for the `attention` scorer."""

from functools import lru_cache
from typing import TYPE_CHECKING

from headsel.neural._extra import require_extra
from headsel.text.words import fold

if TYPE_CHECKING:
    from headsel.neural._attention import AttentionReader


# A comparison scores the same articles before and after preprocessing; the encoder reads them once.
@lru_cache(maxsize=8)
def word_scores(
    texts: tuple[str, ...], encoder: str, source_tokens: int, device: str
) -> list[dict[str, float]]:
    """For each text, its folded words and the attention that they receive from the mean head."""
    return [
        dict(zip(map(fold, article.words), article.values.mean(axis=0).tolist(), strict=True))
        for article in _reader(encoder, source_tokens, device).read(texts)
    ]


@lru_cache(maxsize=1)
def _reader(encoder: str, source_tokens: int, device: str) -> "AttentionReader":
    require_extra()
    from headsel.neural._attention import AttentionReader

    # Padding moves the last digits, and a scorer promises the same scores in any batch.
    return AttentionReader.load(encoder, device, max_tokens=source_tokens, batch_size=1)
