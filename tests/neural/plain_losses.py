"""The loss as its formula reads, with every logit in memory at once."""

import torch
from torch.nn.functional import linear, nll_loss, normalize

from headsel.neural.divhsk.training.losses import transport_costs


def plain_losses(states, labels, layer, wmd_weight, is_text):
    log_probabilities = linear(states, *layer).log_softmax(dim=2)
    surprise = nll_loss(log_probabilities.flatten(0, 1), labels.flatten(), reduction="none")
    entropy = surprise.view_as(labels).sum(dim=1) / (labels >= 0).sum(dim=1)
    table = normalize(layer.weight.detach(), dim=1)
    costs = torch.cdist(log_probabilities.exp() @ table, table[labels.clamp(min=0)])
    return (1 - wmd_weight) * entropy + wmd_weight * transport_costs(costs, is_text)
