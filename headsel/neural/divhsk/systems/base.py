"""What the training loop and the generator ask of a system."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open

from headsel.errors import HeadselError
from headsel.neural.divhsk.inputs import Inputs
from headsel.neural.divhsk.keywords.picking import Keywords
from headsel.neural.divhsk.settings import Settings

Headlines = Sequence[Sequence[str]]  # each article's targets
Batch = dict[str, Any]
_OWN = "headsel"  # the name under which a system's own weights hang on the model


class System:
    """By default, headline i is learned from reference i and the bare article.

    That is all of the three T5 baselines: T5+DSA and T5+WMD learn only the first reference, and
    T5+Avg-Loss every one.

    Args:
        saved: the folder that it is loaded from; None for a run that is about to train.
    """

    decoders = 1
    takes_keywords = False  # whether its inputs open with keywords, and so need a separator
    relearns = False  # whether its keywords change as it learns, and so come from `choose`

    def __init__(
        self, model: Any, tokenizer: Any, settings: Settings, saved: Path | None = None
    ) -> None:
        self.model, self.tokenizer, self.settings = model, tokenizer, settings
        self.inputs = Inputs(model, tokenizer, settings)
        self.open(saved)
        if saved:
            self.load_weights(saved)

    def open(self, saved: Path | None) -> None:
        """Make or load whatever it has besides the model."""

    def save(self, folder: Path) -> None:
        """Write what `open` needs, other than weights."""

    def targets(self, references: Sequence[str]) -> list[tuple[str, float]]:
        """An article's headlines, each with its weight. Too few references go round again."""
        system = self.settings.system
        count = {"t5-dsa": 1, "t5-wmd": 1, "t5-avg": len(references)}.get(
            system, self.settings.clusters
        )
        weight = 1.0 if system == "divhsk" else 1 / count
        return [(references[i % len(references)], weight) for i in range(count)]

    def select(self, bodies: Sequence[str]) -> Sequence[Keywords | None]:
        """The keywords that lead each article's headlines."""
        return [None] * len(bodies)

    def prepare(
        self, bodies: Sequence[str], headlines: Headlines, count: int
    ) -> Sequence[Keywords | None]:
        """The keywords to learn from, once for all. Articles past `count` only validate."""
        return self.select(bodies)

    def extras(self, bodies: Sequence[str], headlines: Headlines) -> Batch:
        """What `choose` reads. This runs in the data loader, so it must leave the GPU alone."""
        return {}

    def choose(self, batch: Batch) -> tuple[torch.Tensor | float, Sequence[Keywords]]:
        """The mean loss of choosing keywords, and if it `relearns`, those that it chose."""
        return 0.0, ()

    def decoder(self, number: int) -> AbstractContextManager[None]:
        """While this is open, the model writes with that one of its `decoders`."""
        return nullcontext()

    def attach(self, weights: torch.nn.Module) -> None:
        """As a part of the model, its own weights are trained, moved and saved with the rest."""
        self.model.add_module(_OWN, weights.to(self.model.device))

    def load_weights(self, saved: Path) -> None:
        """Those that it attached, which transformers passes over when it loads a folder."""
        if (weights := getattr(self.model, _OWN, None)) is None:
            return
        found: dict[str, torch.Tensor] = {}
        for path in saved.glob("model*.safetensors"):
            with safe_open(path, "pt") as file:
                names = [name for name in file.keys() if name.startswith(f"{_OWN}.")]  # noqa: SIM118
                found |= {name.partition(".")[2]: file.get_tensor(name) for name in names}
        try:
            weights.load_state_dict(found)
        except RuntimeError as error:
            raise HeadselError(
                f"{saved} lacks the weights of {self.settings.system} with these settings"
            ) from error
