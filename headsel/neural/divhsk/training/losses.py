"""Cross-entropy, and a Word Mover's Distance that has a gradient."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import linear, nll_loss
from torch.utils.checkpoint import checkpoint

from headsel.errors import HeadselError
from headsel.neural.backbone.vocabulary import IGNORED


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
    cells: int = 0,
) -> torch.Tensor:
    """(1 − λ) CE + λ WMD for each headline, from the decoder's last states.

    CE is the mean over a headline's tokens, or their sum. WMD, from 0 to 2, is the cost of moving
    the predicted tokens onto the reference's, where `is_text`. A predicted token is its expected
    embedding, Σ p(v) e(v), which is what makes the distance differentiable. Embeddings have unit
    length and get no gradient from it: otherwise the cheapest way to lower it would be to make all
    tokens alike. `cells` is how many logits are held at once, and by default suits the device.
    """
    table = layer.weight.detach()
    lengths = table.norm(dim=1).clamp(min=1e-12) if wmd_weight else None
    size = max(1, (cells or 2 ** (27 if states.is_cuda else 24)) // len(table))
    # Padding needs no logits, but looking for it would make the step wait for a GPU.
    real = (labels != IGNORED).flatten() if labels.is_cpu else slice(None)
    rows, wanted = states.flatten(0, 1)[real], labels.flatten()[real]
    chunks = list(zip(rows.split(size), wanted.split(size), strict=True))
    # A chunk's logits are thrown away, and worked out again when its gradient is due.
    parts = [
        checkpoint(_read, *chunk, layer, lengths, use_reentrant=False, preserve_rng_state=False)
        for chunk in chunks[:-1]
    ] + [_read(*chunks[-1], layer, lengths)]

    def padded(own: Sequence[torch.Tensor]) -> torch.Tensor:
        whole = own[0].new_zeros(labels.numel(), *own[0].shape[1:])
        whole[real] = torch.cat(list(own))
        return whole.unflatten(0, labels.shape)

    surprise, predicted = map(padded, zip(*parts, strict=True))
    entropy = surprise.sum(dim=1) / (1 if summed else (labels != IGNORED).sum(dim=1))
    if lengths is None:
        return entropy

    tokens = labels.clamp(min=0)
    with torch.autocast(table.device.type, enabled=False):
        costs = torch.cdist(predicted, table[tokens] / lengths[tokens, None])
    distance = transport_costs(costs, labels != IGNORED if is_text is None else is_text)
    return (1 - wmd_weight) * entropy + wmd_weight * distance


def _read(
    states: torch.Tensor, labels: torch.Tensor, layer: OutputLayer, lengths: torch.Tensor | None
) -> tuple[torch.Tensor, torch.Tensor]:
    """Each token's surprise, and given the embeddings' lengths, its expected unit embedding."""
    logits = linear(states, *layer)
    log_probabilities = logits.log_softmax(1, torch.promote_types(logits.dtype, torch.float32))
    surprise = nll_loss(log_probabilities, labels, ignore_index=IGNORED, reduction="none")
    if lengths is None:
        return surprise, surprise
    # Dividing the probabilities spares a normalised copy of the whole table.
    expected = (log_probabilities - lengths.log()).exp() @ layer.weight.detach()
    return surprise, expected.to(surprise)


def transport_costs(costs: torch.Tensor, is_text: torch.Tensor) -> torch.Tensor:
    """The least mean cost of moving each headline's predicted tokens onto its reference's.

    All tokens have one mass. POT finds the exact plan on the CPU, so a step on a GPU waits here.
    The optimum's gradient with respect to the costs is the plan itself, so autograd needs only
    Σ plan · cost.
    """
    import ot  # slow to import, and only WMD needs it

    matrices = costs.detach().cpu().numpy()
    plans = np.zeros_like(matrices)
    for plan, matrix, places in zip(
        plans, matrices, map(np.flatnonzero, is_text.cpu().numpy()), strict=True
    ):
        if not np.isfinite(own := matrix[np.ix_(places, places)]).all():
            plan[:] = np.nan  # which stops the training, as any broken loss does
        elif len(places):
            mass = ot.unif(len(places))
            best, log = ot.emd(mass, mass, own, log=True, center_dual=False, check_marginals=False)
            if log["warning"]:
                raise HeadselError(f"POT could not solve a headline's WMD: {log['warning']}")
            plan[np.ix_(places, places)] = best
    return (torch.from_numpy(plans).to(costs) * costs).sum(dim=(1, 2))
