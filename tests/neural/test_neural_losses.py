from itertools import permutations

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn.functional import cross_entropy, one_hot

from headsel import HeadselError
from headsel.neural._losses import headline_losses, transport_costs

LABELS = torch.tensor([[2, 3, 4, 1], [5, 2, 1, -100]])
END = [1]


def randoms(*shape, seed=0):
    return torch.randn(*shape, dtype=torch.float64, generator=torch.Generator().manual_seed(seed))


def gradient(weight):
    logits = randoms(2, 4, 6).requires_grad_()
    headline_losses(logits, LABELS, randoms(6, 3, seed=1), weight, END).sum().backward()
    return logits.grad


def test_without_wmd_the_loss_is_each_headlines_mean_cross_entropy():
    logits = randoms(2, 4, 6)
    expected = torch.stack([cross_entropy(logits[i], LABELS[i]) for i in range(2)])
    torch.testing.assert_close(headline_losses(logits, LABELS, randoms(6, 3), 0.0, END), expected)


def test_the_gradient_of_wmd_is_real_and_scales_with_its_weight():
    assert gradient(1.0).abs().max() > 1e-3
    torch.testing.assert_close(gradient(0.5) - 0.5 * gradient(0.0), 0.5 * gradient(1.0))
    assert not gradient(1.0)[1, 2:].any()  # the end mark and padding are not words


@pytest.mark.parametrize("weight", [1.0, 0.5])
def test_the_gradient_matches_finite_differences(weight):
    def loss(logits):
        return headline_losses(logits, LABELS, randoms(6, 3, seed=1), weight, END)

    assert torch.autograd.gradcheck(loss, randoms(2, 4, 6).requires_grad_())


def test_wmd_ignores_order_and_leaves_the_embeddings_alone():
    embeddings = randoms(6, 3).requires_grad_()
    reordered = (one_hot(torch.tensor([[4, 2, 3, 1]]), 6) * 200.0).double().requires_grad_()
    loss = headline_losses(reordered, LABELS[:1], embeddings, 1.0, END)
    loss.backward()
    assert loss.item() == pytest.approx(0, abs=1e-6)
    assert reordered.grad.isfinite().all()
    assert embeddings.grad is None


def test_a_headline_of_special_tokens_alone_costs_nothing():
    labels = torch.tensor([[1, -100]])
    assert headline_losses(randoms(1, 2, 6), labels, randoms(6, 3), 1.0, END).item() == 0


def test_bfloat16_logits_are_scored_in_float32():
    logits, embeddings = randoms(2, 4, 6).bfloat16(), randoms(6, 3).float()
    with torch.autocast("cpu", torch.bfloat16):
        found = headline_losses(logits, LABELS, embeddings, 0.5, END)
    torch.testing.assert_close(found, headline_losses(logits.float(), LABELS, embeddings, 0.5, END))


@given(st.integers(1, 5), st.integers(0, 1000))
def test_equal_masses_cost_what_the_best_matching_does(size, seed):
    costs, masses = randoms(1, size, size, seed=seed).abs(), np.ones((1, size))
    best = min(costs[0, range(size), order].mean() for order in permutations(range(size)))
    assert transport_costs(costs, masses, masses).item() == pytest.approx(best.item())


def test_float32_and_float64_masses_mix():
    supply = torch.full((1, 7), 1 / 7, dtype=torch.float32)
    demand = torch.tensor([[0.1, 0.25, 0.65]], dtype=torch.float64)
    assert supply.double().sum() != demand.sum()
    costs = randoms(1, 7, 3).abs().requires_grad_()
    assert torch.autograd.gradcheck(lambda costs: transport_costs(costs, supply, demand), costs)
    single = transport_costs(costs.float(), supply, demand)
    assert single.dtype == torch.float32
    assert single.item() == pytest.approx(transport_costs(costs, supply, demand).item(), rel=1e-6)


def test_a_failed_solve_raises():
    costs, masses = randoms(1, 20, 20).abs(), np.ones((1, 20))
    with pytest.raises(HeadselError, match="solver failed"):
        transport_costs(costs, masses, masses, max_iterations=2)
    with pytest.raises(HeadselError, match="not finite"):
        transport_costs(costs * torch.nan, masses, masses)
