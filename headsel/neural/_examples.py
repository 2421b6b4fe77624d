"""What each system learns from an article: the only place where the four differ, besides λ."""

from collections.abc import Sequence

import torch

from headsel.neural._inputs import Inputs
from headsel.neural._keywords import Keywords, KeywordSource
from headsel.neural._settings import Settings
from headsel.neural._vocabulary import report_cut


def targets(references: Sequence[str], settings: Settings) -> list[tuple[str, float]]:
    """The headlines that an article is trained on, each with its weight in the article's loss."""
    if settings.system == "divhsk":  # with too few references, the clusters go round again
        return [(references[i % len(references)], 1.0) for i in range(settings.clusters)]
    if settings.system == "t5-avg":
        return [(reference, 1 / len(references)) for reference in references]
    return [(references[0], 1.0)]


class Examples:
    """Builds a batch from article numbers at the moment it is needed.

    A shared KeySelect thus picks with the current weights, each time that an article comes round,
    and a short run pays only for the keywords of the articles that it reaches.
    """

    def __init__(
        self,
        bodies: Sequence[str],
        references: Sequence[Sequence[str]],
        inputs: Inputs,
        source: KeywordSource | None,
        settings: Settings,
        first_keywords: Sequence[Keywords] = (),
    ) -> None:
        self._bodies, self._references = bodies, references
        self._inputs, self._source, self._settings = inputs, source, settings
        self._keywords = dict(enumerate(first_keywords))
        self._was_cut: dict[int, bool] = {}
        self._reported = False

    def batch(self, articles: list[int]) -> dict[str, torch.Tensor]:
        """The model's arguments, and `weights`, which turn headline losses into the batch's."""
        self._pick_keywords(articles)
        texts, headlines, weights = [], [], []
        for article in articles:
            own = self._inputs.texts(self._bodies[article], self._keywords.get(article))
            if article not in self._was_cut:
                self._was_cut[article] = self._inputs.is_cut(own)
            for i, (headline, weight) in enumerate(
                targets(self._references[article], self._settings)
            ):
                texts.append(own[i % len(own)])
                headlines.append(headline)
                weights.append(weight / len(articles))
        if len(self._was_cut) == len(self._bodies):
            self.report_cut()
        return {
            **self._inputs.sources(texts),
            "labels": self._inputs.labels(headlines),
            "weights": torch.tensor(weights),
        }

    def report_cut(self) -> None:
        """Say once how many of the articles seen so far were too long, with their keywords."""
        if not self._reported:
            cut, limit = self._was_cut, self._settings.source_tokens
            report_cut(sum(cut.values()), len(cut), "articles", limit, "source_tokens")
        self._reported = True

    def _pick_keywords(self, articles: list[int]) -> None:
        again = self._settings.keyselect == "shared"
        due = [article for article in articles if again or article not in self._keywords]
        if self._source and due:
            picked = self._source.select([self._bodies[article] for article in due])
            self._keywords.update(zip(due, picked, strict=True))
