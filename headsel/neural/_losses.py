"""Cross-entropy, and a Word Mover's Distance that has a gradient."""

import warnings
from collections.abc import Sequence

import numpy as np
import ot
import torch
from numpy.typing import ArrayLike
from torch.nn.functional import nll_loss, normalize

from headsel.errors import HeadselError
from headsel.neural._inputs import IGNORED


def headline_losses(
    logits: torch.Tensor,
    labels: torch.Tensor,
    embeddings: torch.Tensor,
    wmd_weight: float,
    special_ids: Sequence[int] = (),
) -> torch.Tensor:
    """(1 − λ) CE + λ WMD for each headline of a batch."""
    log_probabilities = _log_softmax(logits)
    entropy = _mean_surprise(log_probabilities, labels)
    # A loss that is already broken is the caller's to report, and must not reach the solver.
    if not wmd_weight or not entropy.isfinite().all():
        return entropy
    is_text = ~torch.isin(labels, labels.new_tensor([IGNORED, *special_ids]))
    distance = word_movers_distance(log_probabilities, labels, is_text, embeddings)
    return (1 - wmd_weight) * entropy + wmd_weight * distance


def cross_entropy(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """Each headline's cross-entropy, as the mean over its tokens."""
    return _mean_surprise(_log_softmax(logits), labels)


def word_movers_distance(
    log_probabilities: torch.Tensor,
    labels: torch.Tensor,
    is_text: torch.Tensor,
    embeddings: torch.Tensor,
) -> torch.Tensor:
    """The cost of moving each predicted headline onto its reference, from 0 to 2.

    A predicted token is its expected embedding, Σ p(v) e(v), which is what makes the distance
    differentiable. Embeddings have unit length and get no gradient: otherwise the cheapest way to
    lower the distance would be to make all tokens alike.
    """
    table = normalize(embeddings.detach().to(log_probabilities.dtype), dim=1)
    predicted = table.new_zeros(*labels.shape, table.shape[1])
    with torch.autocast(table.device.type, enabled=False):
        predicted[is_text] = log_probabilities[is_text].exp() @ table
        costs = torch.cdist(predicted, table[labels.clamp(min=0)])
    masses = is_text.cpu().numpy()
    return transport_costs(costs, masses, masses)


def transport_costs(
    costs: torch.Tensor, supplies: ArrayLike, demands: ArrayLike, max_iterations: int = 100_000
) -> torch.Tensor:
    """The least cost of moving each supply onto its demand, both scaled to sum to 1.

    POT finds the plans on the CPU, with one copy each way for the whole batch. The optimum's
    gradient with respect to the costs is the plan itself, so autograd needs only Σ plan · cost.
    """
    matrices = costs.detach().cpu().double().numpy()
    if not np.isfinite(matrices).all():
        raise HeadselError("The WMD solver was given costs that are not finite")
    plans = np.zeros_like(matrices)
    # Scaled in float64: masses rounded in float32 don't sum to the same total.
    sources, targets = np.asarray(supplies, np.float64), np.asarray(demands, np.float64)
    for plan, matrix, supply, demand in zip(plans, matrices, sources, targets, strict=True):
        if not supply.any() and not demand.any():
            continue
        cells = np.ix_(supply > 0, demand > 0)
        supply, demand = supply[supply > 0], demand[demand > 0]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # raised as an error below
            plan[cells], log = ot.emd(
                supply / supply.sum(),
                demand / demand.sum(),
                matrix[cells],
                numItermax=max_iterations,
                log=True,
                center_dual=False,
            )
        if log["warning"]:
            raise HeadselError(f"The WMD solver failed: {log['warning']}")
    return (torch.from_numpy(plans).to(costs) * costs).sum(dim=(1, 2))


def _log_softmax(logits: torch.Tensor) -> torch.Tensor:
    return logits.log_softmax(dim=-1, dtype=torch.promote_types(logits.dtype, torch.float32))


def _mean_surprise(log_probabilities: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    per_token = nll_loss(
        log_probabilities.flatten(0, 1), labels.flatten(), ignore_index=IGNORED, reduction="none"
    )
    return per_token.view_as(labels).sum(dim=1) / (labels != IGNORED).sum(dim=1)
