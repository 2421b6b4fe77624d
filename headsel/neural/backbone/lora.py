"""Low-rank adaptation (Hu et al. 2022): a frozen model learns a small change to its layers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from headsel.common.batches import by_length
from headsel.common.files import replacing
from headsel.common.progress import track
from headsel.errors import HeadselError
from headsel.neural.backbone.adapter import Adapter

_WARM_UP = 0.05  # of the steps


class AdaptedLinear(nn.Module):
    """A frozen linear layer, plus a learned change of low rank."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Parameter(
            torch.randn(base.in_features, rank) / (3 * base.in_features) ** 0.5
        )
        self.up = nn.Parameter(torch.zeros(rank, base.out_features))

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        flat = states.flatten(0, -2)
        changed = self.base(flat).addmm(flat @ self.down.to(flat), self.up.to(flat))
        return changed.unflatten(0, states.shape[:-1])


def adapt(layers: Iterable[nn.Module], rank: int) -> None:
    """Give each linear layer inside these a change to learn."""
    for layer in layers:
        for name, module in list(layer.named_modules()):
            if isinstance(module, nn.Linear):
                layer.set_submodule(name, AdaptedLinear(module, rank))


def merge(model: nn.Module) -> None:
    """Add each learned change to its layer's own weights. That is quicker, but ends learning."""
    for name, module in list(model.named_modules()):
        if isinstance(module, AdaptedLinear):
            module.base.weight.data.addmm_(module.up.data.T, module.down.data.T)
            model.set_submodule(name, module.base)


class AdaptedModel(nn.Module):
    """A model whose weights are frozen, but for those that an `Adapter` holds."""

    shape: tuple[Any, ...]

    @property
    def learned(self) -> dict[str, nn.Parameter]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}

    def adapter(self) -> Adapter:
        halves = {name: value.detach().half().cpu().numpy() for name, value in self.learned.items()}
        return Adapter(self.shape, halves)

    def load_adapter(self, adapter: Adapter, source: str) -> None:
        """One with no weights starts afresh. `source` is where the frozen weights came from."""
        if adapter.weights and _sizes(adapter.weights) != _sizes(self.learned):
            raise HeadselError(f"this adapter is for {adapter.shape[0]}, and not for {source}")
        self.shape = adapter.shape
        self.load_state_dict({n: torch.tensor(w) for n, w in adapter.weights.items()}, strict=False)

    def fit(
        self,
        steps: Sequence[list[int]],
        loss: Callable[[list[int]], torch.Tensor],
        rate: float,
        checkpoint: Path | None = None,
        save_steps: int = 100,
    ) -> None:
        """Lower the `loss` of each step's rows. The rate rises, and then falls to nothing.

        A run that finds its `checkpoint` goes on from there.
        """
        weights, done = self.learned, 0
        optimiser = torch.optim.AdamW(weights.values(), betas=(0.9, 0.98))
        if checkpoint and checkpoint.exists():
            done, saved, moments = torch.load(checkpoint, "cpu", weights_only=True)
            self.load_state_dict(saved, strict=False)
            optimiser.load_state_dict(moments)
        for step in track(range(done, len(steps)), "Adapting the model"):
            rise, fall = (step + 1) / (_WARM_UP * len(steps)), 1 - step / len(steps)
            optimiser.param_groups[0]["lr"] = rate * min(rise, fall)
            loss(steps[step]).backward()
            if not nn.utils.clip_grad_norm_(weights.values(), 1.0).isfinite():
                raise HeadselError(f"the gradient broke at step {step + 1}; lower the rate")
            optimiser.step()
            optimiser.zero_grad()
            if checkpoint and ((step + 1) % save_steps == 0 or step + 1 == len(steps)):
                with replacing(checkpoint) as file:
                    torch.save((step + 1, weights, optimiser.state_dict()), file)


def shuffled_steps(
    lengths: Sequence[int], budget: float, epochs: int, seed: int, most: float = inf
) -> list[list[int]]:
    """Each step's rows: of like length, and at `most` so many or `budget` padded pieces."""
    generator, steps = np.random.default_rng(seed), []
    for _ in range(epochs):
        rows = generator.permutation(len(lengths))
        groups = list(by_length([lengths[row] for row in rows], most, budget))
        steps += [rows[groups[place]].tolist() for place in generator.permutation(len(groups))]
    return steps


def _sizes(weights: Mapping[str, Any]) -> dict[str, tuple[int, ...]]:
    return {name: tuple(value.shape) for name, value in weights.items()}
