"""SeqGen's inputs and targets: `theme [SEP] general [SEP] article`, and a headline."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import torch

from headsel.common.batches import batches
from headsel.errors import HeadselError
from headsel.neural.backbone.pretrained import longest_input
from headsel.neural.backbone.vocabulary import (
    SEPARATOR,
    blank_reserved,
    check_readable,
    encode,
    labels_of,
    report_cut,
)
from headsel.neural.divhsk.keywords.picking import Keywords
from headsel.neural.divhsk.settings import MULTILINGUAL, Settings
from headsel.neural.divhsk.tokenizer import check_round_trip, with_markers


class Inputs:
    """Turns articles, keywords and headlines into padded tensors."""

    def __init__(self, model: Any, tokenizer: Any, settings: Settings) -> None:
        self._tokenizer, self._settings = tokenizer, settings
        least, most = tokenizer.num_special_tokens_to_add() + 1, longest_input(model, tokenizer)
        for name in ("source_tokens", "target_tokens"):
            if not least <= getattr(settings, name) <= most:
                raise HeadselError(f"{name} must be from {least} to {most} for this model")

    def texts(self, body: str, keywords: Keywords | None) -> list[str]:
        """One input for each cluster, or the bare article where there are no keywords."""
        [article] = blank_reserved(self._tokenizer, [body])
        parts = [[article]]
        if keywords is not None:
            parts = [
                [*keywords.theme, SEPARATOR, *general, SEPARATOR, article]
                for general in keywords.general
            ]
        return [" ".join([self._settings.prefix.strip(), *part]).strip() for part in parts]

    def sources(self, texts: list[str]) -> dict[str, torch.Tensor]:
        limit = self._settings.source_tokens
        batch = encode(self._tokenizer, with_markers(self._tokenizer, texts), limit)
        return {name: batch[name] for name in ("input_ids", "attention_mask")}

    def labels(self, headlines: Sequence[str]) -> torch.Tensor:
        texts = with_markers(self._tokenizer, blank_reserved(self._tokenizer, headlines))
        return labels_of(self._tokenizer, texts, self._settings.target_tokens)

    def lengths(self, texts: Iterable[str]) -> list[int]:
        """In tokens, up to one past the source limit."""
        return list(map(len, self._rows(texts, self._settings.source_tokens)))

    def report_cut(self, bodies: Sequence[str], keywords: Sequence[Keywords | None]) -> None:
        """Say how many of the articles are too long, with their keywords."""
        limit = self._settings.source_tokens
        cut = sum(max(self.lengths(own)) > limit for own in map(self.texts, bodies, keywords))
        report_cut(cut, len(bodies), "articles", limit, "source_tokens")

    def check_articles(self, bodies: Sequence[str]) -> None:
        rows = self._rows(blank_reserved(self._tokenizer, bodies), self._settings.source_tokens)
        check_readable(self._tokenizer, list(rows), "articles", MULTILINGUAL)

    def check_headlines(self, headlines: Sequence[str]) -> None:
        limit, texts = self._settings.target_tokens, blank_reserved(self._tokenizer, headlines)
        rows = list(self._rows(texts, limit))
        check_readable(self._tokenizer, rows, "headlines", MULTILINGUAL)
        check_round_trip(self._tokenizer, list(dict.fromkeys(texts)), MULTILINGUAL)
        cut = sum(len(row) > limit for row in rows)
        report_cut(cut, len(rows), "headlines", limit, "target_tokens")

    def _rows(self, texts: Iterable[str], limit: int) -> Iterator[list[int]]:
        """Token ids up to one past the limit: enough to tell that a text is too long."""
        for chunk in batches(texts, 1024):
            marked = with_markers(self._tokenizer, chunk)
            yield from self._tokenizer(marked, truncation=True, max_length=limit + 1)["input_ids"]
