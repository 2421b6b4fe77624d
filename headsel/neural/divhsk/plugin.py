"""A neural model as a `Generator`."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from headsel import neural
from headsel.generation import Generator
from headsel.generation.base import Seen
from headsel.neural.divhsk.seen import seen_by_model
from headsel.neural.extra import require_extra

DECODING = ("top_k", "top_p", "temperature", "seed", "beams", "source_tokens", "target_tokens")


class Neural(Generator):
    """Takes the arguments of `HeadlineGenerator.load`. A wrong name fails before weights load."""

    libraries = "torch", "transformers"

    def __init__(self, model: str | Path, **options: Any) -> None:
        require_extra()
        from headsel.neural.backbone.pretrained import check_seq2seq

        check_seq2seq(str(model))
        self.model, self.options = model, options

    @cached_property
    def _loaded(self) -> "neural.HeadlineGenerator":
        return neural.HeadlineGenerator.load(self.model, **self.options)

    def generate(self, bodies: Sequence[str]) -> list[list[str]]:
        return [[headline.text for headline in own] for own in self._loaded.generate(bodies)]

    def describe(self) -> dict[str, object]:
        return {name: getattr(self._loaded.settings, name) for name in DECODING}

    def seen(self, bodies: Sequence[str]) -> Seen:
        return seen_by_model(Path(self.model), bodies)
