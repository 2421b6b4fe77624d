"""Cross-entropy, and a Word Mover's Distance that has a gradient."""

from typing import NamedTuple

import numpy as np
import torch
from scipy.optimize import linear_sum_assignment
from torch.nn.functional import linear, nll_loss
from torch.utils.checkpoint import checkpoint

from headsel.neural.divhsk.inputs import IGNORED

CHUNK_CELLS = {"cpu": 2**24, "cuda": 2**27}  # tokens × vocabulary, of the logits held at once


class OutputLayer(NamedTuple):
    """logits = states · weightᵀ + bias. A row of `weight` is a token's embedding."""

    weight: torch.Tensor
    bias: torch.Tensor | None = None


def headline_losses(
    states: torch.Tensor,
    labels: torch.Tensor,
    layer: OutputLayer,
    wmd_weight: float = 0.0,
    is_text: torch.Tensor | None = None,
    summed: bool = False,
) -> torch.Tensor:
    """(1 − λ) CE + λ WMD for each headline, from the decoder's last states.

    CE is the mean over a headline's tokens, or their sum. WMD, from 0 to 2, is the cost of moving
    the predicted tokens onto the reference's, where `is_text`. A predicted token is its expected
    embedding, Σ p(v) e(v), which is what makes the distance differentiable. Embeddings have unit
    length and get no gradient from it: otherwise the cheapest way to lower it would be to make all
    tokens alike.
    """
    table = layer.weight.detach()
    lengths = table.norm(dim=1).clamp(min=1e-12) if wmd_weight else None
    size = max(1, CHUNK_CELLS.get(states.device.type, CHUNK_CELLS["cpu"]) // len(table))
    chunks = list(zip(states.flatten(0, 1).split(size), labels.flatten().split(size), strict=True))
    # A chunk's logits are thrown away, and worked out again when its gradient is due.
    parts = [
        checkpoint(_read, *chunk, layer, lengths, use_reentrant=False, preserve_rng_state=False)
        for chunk in chunks[:-1]
    ] + [_read(*chunks[-1], layer, lengths)]
    surprise, predicted = (
        torch.cat(own).unflatten(0, labels.shape) for own in zip(*parts, strict=True)
    )
    entropy = surprise.sum(dim=1) / (1 if summed else (labels != IGNORED).sum(dim=1))
    if lengths is None:
        return entropy

    tokens = labels.clamp(min=0)
    with torch.autocast(table.device.type, enabled=False):
        costs = torch.cdist(predicted, table[tokens] / lengths[tokens, None])
    distance = transport_costs(costs, labels != IGNORED if is_text is None else is_text)
    return (1 - wmd_weight) * entropy + wmd_weight * distance


def cross_entropy(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """Each headline's cross-entropy, as the mean over its tokens."""
    surprise = _surprise(_log_softmax(logits).flatten(0, 1), labels.flatten())
    return surprise.view_as(labels).sum(dim=1) / (labels != IGNORED).sum(dim=1)


def _read(
    states: torch.Tensor, labels: torch.Tensor, layer: OutputLayer, lengths: torch.Tensor | None
) -> tuple[torch.Tensor, torch.Tensor]:
    """Each token's surprise, and given the embeddings' lengths, its expected unit embedding."""
    log_probabilities = _log_softmax(linear(states, *layer))
    surprise = _surprise(log_probabilities, labels)
    if lengths is None:
        return surprise, surprise
    # Dividing the probabilities spares a normalised copy of the whole table.
    expected = (log_probabilities - lengths.log()).exp() @ layer.weight.detach()
    return surprise, expected.to(surprise)


def transport_costs(costs: torch.Tensor, is_text: torch.Tensor) -> torch.Tensor:
    """The least mean cost of moving each headline's predicted tokens onto its reference's.

    Both sides have as many tokens, all of one mass, so the best plan is a matching. It is found on
    the CPU, which is the one place where a step waits for a GPU. The optimum's gradient with
    respect to the costs is the plan itself, so autograd needs only Σ plan · cost.
    """
    matrices = costs.detach().cpu().numpy()
    plans = np.zeros_like(matrices)
    for plan, matrix, places in zip(
        plans, matrices, map(np.flatnonzero, is_text.cpu().numpy()), strict=True
    ):
        if not np.isfinite(own := matrix[np.ix_(places, places)]).all():
            plan[:] = np.nan  # which stops the training, as any broken loss does
        elif len(places):
            plan[places, places[linear_sum_assignment(own)[1]]] = 1 / len(places)
    return (torch.from_numpy(plans).to(costs) * costs).sum(dim=(1, 2))


def _log_softmax(logits: torch.Tensor) -> torch.Tensor:
    return logits.log_softmax(dim=-1, dtype=torch.promote_types(logits.dtype, torch.float32))


def _surprise(log_probabilities: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    return nll_loss(log_probabilities, labels, ignore_index=IGNORED, reduction="none")
