"""Teaching the adapter which words a headline has."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from headsel.common.files import replacing
from headsel.common.progress import track
from headsel.errors import HeadselError
from headsel.neural.tagger.network import Network
from headsel.neural.tagger.pieces import Article, by_length

_PIECES_A_STEP = 1536
_WARM_UP, _SAVE_STEPS = 0.05, 100


def train(
    network: Network,
    articles: Sequence[Article],
    rate: float,
    epochs: int = 1,
    seed: int = 0,
    checkpoint: Path | None = None,
) -> None:
    """The rate rises, and then falls to nothing. A run that finds its `checkpoint` goes on."""
    generator, steps = np.random.default_rng(seed), []
    for _ in range(epochs):
        rows = generator.permutation(len(articles)).tolist()
        groups = list(by_length(articles, rows, _PIECES_A_STEP))
        steps += [groups[place] for place in generator.permutation(len(groups))]
    weights = network.learned
    optimiser = torch.optim.AdamW(weights.values(), betas=(0.9, 0.98))
    done = 0
    if checkpoint and checkpoint.exists():
        done, saved, moments = torch.load(checkpoint, network.device, weights_only=True)
        network.load_state_dict(saved, strict=False)
        optimiser.load_state_dict(moments)

    shares = torch.tensor([1, 0.5], device=network.device)  # of the word's loss and its root's
    for step in track(range(done, len(steps)), "Adapting the tagger"):
        rise, fall = (step + 1) / (_WARM_UP * len(steps)), 1 - step / len(steps)
        optimiser.param_groups[0]["lr"] = rate * min(rise, fall)
        batch = [articles[row] for row in steps[step]]
        labels = torch.from_numpy(np.vstack([article.labels for article in batch]))
        binary_cross_entropy_with_logits(network(batch), labels.to(shares), shares).backward()
        if not torch.nn.utils.clip_grad_norm_(weights.values(), 1.0).isfinite():
            raise HeadselError(f"the tagger's gradient broke at step {step + 1}; lower its rate")
        optimiser.step()
        optimiser.zero_grad()
        if checkpoint and ((step + 1) % _SAVE_STEPS == 0 or step + 1 == len(steps)):
            with replacing(checkpoint) as file:
                torch.save((step + 1, weights, optimiser.state_dict()), file)
