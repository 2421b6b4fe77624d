"""Training batches, made in the data loader from article numbers."""

import json
from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path

import torch

from headsel.neural.backbone.vocabulary import report_cut
from headsel.neural.divhsk.inputs import IGNORED, Inputs
from headsel.neural.divhsk.keywords.picking import Keywords
from headsel.neural.divhsk.systems.base import System, Tensors

_KEYWORDS_FILE = "keywords.json"


class Examples:
    """Keywords may need the model, so they are picked between epochs, and `batch` only reads them.

    Args:
        known: the first articles' keywords, where the system has already given them.
    """

    def __init__(
        self,
        bodies: Sequence[str],
        references: Sequence[Sequence[str]],
        inputs: Inputs,
        system: System,
        known: Sequence[Keywords] = (),
    ) -> None:
        self._bodies, self._inputs, self._system = bodies, inputs, system
        self._targets = list(map(system.targets, references))
        self.headlines = [[headline for headline, _ in own] for own in self._targets]
        self._keywords: dict[int, Keywords | None] = dict(enumerate(known))
        self._special = torch.tensor([IGNORED, *system.tokenizer.all_special_ids])

    def pick_keywords(self, articles: Sequence[int]) -> None:
        """Where they have none, or again if the system has learned since."""
        if due := [a for a in articles if self._system.relearns or a not in self._keywords]:
            picked = self._system.select_to_learn(*self._texts(due))
            self._keywords.update(zip(due, picked, strict=True))

    def batch(self, articles: list[int]) -> Tensors:
        """Row i of `labels` is written from row `sources[i]` of `input_ids`."""
        texts: list[str] = []
        sources, weights = [], []
        for article in articles:
            own = self._inputs.texts(self._bodies[article], self._keywords[article])
            for i, (_, weight) in enumerate(self._targets[article]):
                sources.append(len(texts) + i % len(own))
                weights.append(weight / len(articles))
            texts += own
        bodies, headlines = self._texts(articles)
        labels = self._inputs.labels([headline for own in headlines for headline in own])
        return {
            "articles": torch.tensor(articles),
            **self._inputs.sources(texts),
            "sources": torch.tensor(sources),
            "labels": labels,
            "is_text": ~torch.isin(labels, self._special),
            "weights": torch.tensor(weights),
            **self._system.extras(bodies, headlines),
        }

    def report_cut(self) -> None:
        """Say how many of the articles are too long, with their keywords."""
        texts = (self._inputs.texts(self._bodies[a], own) for a, own in self._keywords.items())
        cut, limit = sum(map(self._inputs.is_cut, texts)), self._system.settings.source_tokens
        report_cut(cut, len(self._keywords), "articles", limit, "source_tokens")

    def save_keywords(self, checkpoint: Path) -> None:
        """A run that resumes inside an epoch no longer has the weights that picked them."""
        if self._system.relearns:
            saved = {article: astuple(own) for article, own in self._keywords.items() if own}
            (checkpoint / _KEYWORDS_FILE).write_text(json.dumps(saved), encoding="utf-8")

    def load_keywords(self, checkpoint: Path) -> bool:
        try:
            saved = json.loads((checkpoint / _KEYWORDS_FILE).read_bytes())
        except (OSError, ValueError):
            return False
        for article, (theme, general) in saved.items():
            self._keywords[int(article)] = Keywords(tuple(theme), tuple(map(tuple, general)))
        return True

    def _texts(self, articles: Sequence[int]) -> tuple[list[str], list[list[str]]]:
        return [self._bodies[a] for a in articles], [self.headlines[a] for a in articles]
