"""SeqGen's inputs and targets: `theme [SEP] general [SEP] article`, and a headline."""

from collections.abc import Sequence
from typing import Any

import torch

from headsel.errors import HeadselError
from headsel.neural.backbone.pretrained import longest_input
from headsel.neural.backbone.vocabulary import SEPARATOR, blank_reserved, check_readable, report_cut
from headsel.neural.divhsk.keywords.picking import Keywords
from headsel.neural.divhsk.settings import Settings
from headsel.neural.divhsk.tokenizer import check_round_trip, with_markers

IGNORED = -100  # the label of padding, throughout transformers
_MULTILINGUAL = "google/mt5-small"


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
        batch = self._tokenizer(
            with_markers(self._tokenizer, texts),
            truncation=True,
            max_length=self._settings.source_tokens,
            padding=True,
            return_tensors="pt",
        )
        return {name: batch[name] for name in ("input_ids", "attention_mask")}

    def labels(self, headlines: Sequence[str]) -> torch.Tensor:
        batch = self._tokenizer(
            text_target=with_markers(self._tokenizer, blank_reserved(self._tokenizer, headlines)),
            truncation=True,
            max_length=self._settings.target_tokens,
            padding=True,
            return_tensors="pt",
        )
        return batch["input_ids"].masked_fill(batch["attention_mask"] == 0, IGNORED)

    def is_cut(self, texts: list[str]) -> bool:
        """Whether any of an article's inputs passes the source limit."""
        limit = self._settings.source_tokens
        return any(len(row) > limit for row in self._rows(texts, limit))

    def check_articles(self, bodies: Sequence[str]) -> None:
        rows = self._rows(blank_reserved(self._tokenizer, bodies), self._settings.source_tokens)
        check_readable(self._tokenizer, rows, "articles", _MULTILINGUAL)

    def check_headlines(self, headlines: Sequence[str]) -> None:
        limit = self._settings.target_tokens
        rows = self._rows(blank_reserved(self._tokenizer, headlines), limit)
        check_readable(self._tokenizer, rows, "headlines", _MULTILINGUAL)
        distinct = blank_reserved(self._tokenizer, dict.fromkeys(headlines))
        check_round_trip(self._tokenizer, distinct, _MULTILINGUAL)
        cut = sum(len(row) > limit for row in rows)
        report_cut(cut, len(rows), "headlines", limit, "target_tokens")

    def _rows(self, texts: list[str], limit: int) -> list[list[int]]:
        """Token ids up to one past the limit: enough to tell that a text is too long."""
        rows = []
        for start in range(0, len(texts), 1024):
            chunk = with_markers(self._tokenizer, texts[start : start + 1024])
            rows += self._tokenizer(chunk, truncation=True, max_length=limit + 1)["input_ids"]
        return rows
