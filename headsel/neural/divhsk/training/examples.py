"""Training batches, made in the data loader from article numbers."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import inf

import torch

from headsel.neural.backbone.lora import shuffled_steps
from headsel.neural.backbone.vocabulary import IGNORED
from headsel.neural.divhsk.keywords.picking import Keywords
from headsel.neural.divhsk.systems.base import Batch, Headlines, System


class Examples:
    """Articles with their targets, of which the first `count` train and the rest validate."""

    def __init__(
        self, bodies: Sequence[str], references: Headlines, system: System, count: int
    ) -> None:
        self.bodies, self.system = bodies, system
        self._targets = list(map(system.targets, references))
        self._headlines = [[headline for headline, _ in own] for own in self._targets]
        self._special = torch.tensor([IGNORED, *system.tokenizer.all_special_ids])
        self.keywords = system.prepare(bodies, self._headlines, count)

    def batch(self, articles: list[int]) -> Batch:
        """It lacks its `sources` if the system chooses keywords as it learns."""
        system, headlines = self.system, [self._headlines[a] for a in articles]
        labels = system.inputs.labels(list(chain(*headlines)))
        weights = [weight / len(articles) for a in articles for _, weight in self._targets[a]]
        keywords = [self.keywords[a] for a in articles]
        return {
            "articles": torch.tensor(articles),
            "labels": labels,
            "is_text": ~torch.isin(labels, self._special),
            "weights": torch.tensor(weights),
            **system.extras([self.bodies[a] for a in articles], headlines),
            **({} if system.relearns else self.sources(articles, keywords)),
        }

    def sources(self, articles: list[int], keywords: Sequence[Keywords | None]) -> Batch:
        """Row i of `labels` is written from row `sources[i]` of `input_ids`."""
        texts: list[str] = []
        sources = []
        for article, picked in zip(articles, keywords, strict=True):
            own = self.system.inputs.texts(self.bodies[article], picked)
            sources += [len(texts) + i % len(own) for i in range(len(self._targets[article]))]
            texts += own
        return {**self.system.inputs.sources(texts), "sources": torch.tensor(sources)}


class LikeLengths(torch.utils.data.Sampler[int]):
    """Each epoch's order of articles: a batch has those of like length, which saves padding."""

    def __init__(self, lengths: list[int], size: int, seed: int) -> None:
        self._lengths, self._size, self._seed, self._epoch = lengths, size, seed, 0

    def set_epoch(self, epoch: int) -> None:
        self._epoch = epoch

    def __len__(self) -> int:
        return len(self._lengths)

    def __iter__(self) -> Iterator[int]:
        steps = shuffled_steps(self._lengths, inf, 1, self._epoch << 32 | self._seed, self._size)
        return chain(*sorted(steps, key=len, reverse=True))  # the one short batch must come last
