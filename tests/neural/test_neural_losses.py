from functools import partial

import numpy as np
import ot
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from plain_losses import plain_losses
from scipy.optimize import linear_sum_assignment, linprog
from torch.nn.functional import cross_entropy, one_hot

from headsel import HeadselError
from headsel.neural.divhsk.training.losses import OutputLayer, headline_losses, transport_costs

LABELS = torch.tensor([[2, 3, 4, 1], [5, 2, 1, -100]])
END = 1


def randoms(*shape, seed=0):
    return torch.randn(*shape, dtype=torch.float64, generator=torch.Generator().manual_seed(seed))


def losses_of(logits, labels, embeddings, weight, end, **options):
    """The loss for given logits: the states are those that the output layer turns into them."""
    states = logits @ torch.linalg.pinv(embeddings.detach()).T
    layer, is_text = OutputLayer(embeddings), labels > end
    return headline_losses(states, labels, layer, weight, is_text, **options)


def gradient(weight):
    logits = randoms(2, 4, 6).requires_grad_()
    losses_of(logits, LABELS, randoms(6, 8, seed=1), weight, END).sum().backward()
    return logits.grad


def test_without_wmd_the_loss_is_each_headlines_mean_cross_entropy():
    logits = randoms(2, 4, 6)
    expected = torch.stack([cross_entropy(logits[i], LABELS[i]) for i in range(2)])
    torch.testing.assert_close(losses_of(logits, LABELS, randoms(6, 8), 0.0, END), expected)


def test_the_paper_sums_where_we_take_the_mean():
    given = randoms(2, 4, 6), LABELS, randoms(6, 8), 0.0, END
    summed = losses_of(*given, summed=True)
    torch.testing.assert_close(summed, losses_of(*given) * torch.tensor([4, 3]))


@given(st.integers(1, 9), st.sampled_from([0.0, 0.5, 1.0]), st.integers(0, 1000))
def test_chunks_of_any_size_give_the_plain_loss_and_gradients(tokens, weight, seed):
    def run(losses):
        states, table = randoms(2, 4, 3, seed=seed), randoms(6, 3, seed=seed + 1)
        layer = OutputLayer(table.requires_grad_(), randoms(6))
        found = losses(states.requires_grad_(), LABELS, layer, weight, LABELS > END)
        return found, *torch.autograd.grad(found.sum(), (states, table))

    torch.testing.assert_close(run(partial(headline_losses, cells=6 * tokens)), run(plain_losses))


def test_the_gradient_of_wmd_is_real_and_scales_with_its_weight():
    assert gradient(1.0).abs().max() > 1e-3
    torch.testing.assert_close(gradient(0.5) - 0.5 * gradient(0.0), 0.5 * gradient(1.0))
    assert not gradient(1.0)[1, 2:].any()  # the end mark and padding are not words


@pytest.mark.parametrize("weight", [1.0, 0.5])
def test_the_gradient_matches_finite_differences(weight):
    def loss(logits):
        return losses_of(logits, LABELS, randoms(6, 8, seed=1), weight, END)

    assert torch.autograd.gradcheck(loss, randoms(2, 4, 6).requires_grad_())


def test_wmd_ignores_order_and_leaves_the_embeddings_alone():
    embeddings = randoms(6, 8).requires_grad_()
    reordered = (one_hot(torch.tensor([[4, 2, 3, 1]]), 6) * 200.0).double().requires_grad_()
    loss = losses_of(reordered, LABELS[:1], embeddings, 1.0, END)
    loss.backward()
    assert loss.item() == pytest.approx(0, abs=1e-6)
    assert reordered.grad.isfinite().all()
    assert embeddings.grad.abs().max() < 1e-6


def test_a_headline_of_special_tokens_alone_costs_nothing():
    labels = torch.tensor([[1, -100]])
    assert losses_of(randoms(1, 2, 6), labels, randoms(6, 8), 1.0, END).item() == 0


def test_bfloat16_logits_are_scored_in_float32():
    given = randoms(2, 4, 3).float(), LABELS, OutputLayer(randoms(6, 3).float()), 0.5
    with torch.autocast("cpu", torch.bfloat16):
        found = headline_losses(*given)
    torch.testing.assert_close(found, headline_losses(*given), rtol=0.02, atol=0)


@given(st.integers(1, 5), st.integers(0, 1000))
def test_the_cost_is_that_of_the_best_transport_plan(size, seed):
    """As a linear programme, in which mass may be split. One more token is padding."""
    costs = randoms(1, size + 1, size + 1, seed=seed).abs()
    sums = np.vstack([np.kron(np.eye(size), np.ones(size)), np.kron(np.ones(size), np.eye(size))])
    best = linprog(
        costs[0, :size, :size].numpy().ravel(), A_eq=sums, b_eq=np.full(2 * size, 1 / size)
    )
    is_text = torch.arange(size + 1)[None] < size
    assert transport_costs(costs, is_text).item() == pytest.approx(best.fun)
    assert transport_costs(costs.float(), is_text).dtype == torch.float32


@given(st.integers(1, 32), st.integers(0, 1000))
def test_the_cost_and_its_gradient_are_those_of_the_best_matching(size, seed):
    costs = randoms(1, size, size, seed=seed).abs().requires_grad_()
    best = costs[0][linear_sum_assignment(costs[0].detach())].mean()
    found = transport_costs(costs, torch.ones(1, size) > 0)[0]
    torch.testing.assert_close(*((own, *torch.autograd.grad(own, costs)) for own in (found, best)))


@pytest.mark.parametrize("broken", [torch.nan, torch.inf])
def test_costs_that_cannot_be_solved_give_a_loss_that_stops_training(broken):
    costs = randoms(2, 3, 3).abs()
    costs[0, 0, 1] = broken
    assert transport_costs(costs, torch.ones(2, 3) > 0).isfinite().tolist() == [False, True]


@pytest.mark.filterwarnings("ignore:numItermax")
def test_a_solve_that_stops_short_raises(monkeypatch):
    monkeypatch.setattr(ot, "emd", partial(ot.emd, numItermax=1))
    with pytest.raises(HeadselError, match="could not solve"):
        transport_costs(randoms(1, 9, 9).abs(), torch.ones(1, 9) > 0)
