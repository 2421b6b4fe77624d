"""Peak memory of the neural loss at mT5's vocabulary size, in chunks and all at once.

    python benchmarks/loss_memory.py [HEADLINES [DEVICE]]

Each has a fresh process. The default is a step of the Telugu defaults, 96 headlines of 64 tokens,
for which the plain loss needs 24 GB.
"""

import multiprocessing
import resource
import sys
from pathlib import Path

import torch

from headsel.neural.divhsk.training.losses import OutputLayer, headline_losses

sys.path.append(str(Path(__file__).parents[1] / "tests" / "neural"))
from plain_losses import plain_losses

VOCABULARY, WIDTH, TOKENS = 250_112, 512, 64


def peak(device: str) -> float:
    if device == "cuda":
        return torch.cuda.max_memory_allocated() / 2**30
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**30


def run(losses, headlines: int, device: str):
    """The GiB that the loss and its gradients add, and a sample of those gradients."""
    torch.manual_seed(0)
    with torch.device(device):
        states = torch.randn(headlines, TOKENS, WIDTH, requires_grad=True)
        table = torch.empty(VOCABULARY, WIDTH).normal_(0, 0.05).requires_grad_()
        labels = torch.randint(VOCABULARY, (headlines, TOKENS))
    before = peak(device)
    losses(states, labels, OutputLayer(table), 0.5, labels >= 0).sum().backward()
    return peak(device) - before, states.grad.cpu().numpy(), table.grad[labels[0]].cpu().numpy()


def main(headlines: str = "96", device: str = "cpu") -> None:
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        (plain, *expected), (ours, *found) = (
            pool.apply(run, (losses, int(headlines), device))
            for losses in (plain_losses, headline_losses)
        )
    gap = max(abs(a - b).max() / abs(b).max() for a, b in zip(found, expected, strict=True))
    print(f"{headlines} headlines on {device}: {plain:.2f} GiB at once, {ours:.2f} GiB in chunks")
    print(f"{plain / ours:.1f} times less; the gradients differ by {gap:.0e} of their greatest")


if __name__ == "__main__":
    main(*sys.argv[1:])
