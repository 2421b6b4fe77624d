"""Train the meaning check's bundled adapter on the corpora in HEADSEL_DATA. No test part is read.

    python tools/build_entailment.py FOLDER

It takes about 50 minutes of one core that has bfloat16. FOLDER keeps its progress, so a stopped run
goes on where it was. docs/check.md gives the method.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import torch
from entailment_examples import FOLDERS, Example, edited, judged, real, swapped, written
from torch.nn.functional import binary_cross_entropy_with_logits

from headsel.common.batches import batches
from headsel.neural.backbone.adapter import Adapter
from headsel.neural.entailment.network import Network, Shape
from headsel.neural.entailment.premise import best_sentences

RATE, EXAMPLES_A_STEP = 5e-4, 12
SWAPS, PLAIN = 130, 70  # of each other corpus: swapped headlines, and further right ones
SMOOTHING = 0.02  # some published headlines do say what their article doesn't


def telugu_groups() -> Iterator[list[Example]]:
    """An article's right and wrong headlines, which are learned from in one step."""
    groups = defaultdict(list)
    for example in written("train"):
        groups[example.body].append(example)
    yield from groups.values()
    for source in ("telugu", "matched"):
        wrong = defaultdict(list)
        for example in edited(source, "train"):
            wrong[example.body].append(example)
        for headline, body in real(source, "train"):
            yield [Example(source, "ok", headline, body), *wrong[body]]


def other_groups(chance: random.Random) -> Iterator[list[Example]]:
    for source in ("telugu", "matched", "mrhead", *FOLDERS):
        pairs = real(source, "train")
        swaps = list(swapped(source, pairs))
        yield from map(list, chance.sample(swaps, min(SWAPS, len(swaps))))
        if source not in ("telugu", "matched"):
            yield from ([Example(source, "ok", *pair)] for pair in chance.sample(pairs, PLAIN))
    groups = defaultdict(list)
    for example in judged("train"):
        groups[example.body].append(example)
    for group in groups.values():  # most summaries are unfaithful: keep the two kinds in balance
        right = [example for example in group if example.kind == "ok"]
        wrong = [example for example in group if example.kind != "ok"]
        yield right + chance.sample(wrong, min(len(right), len(wrong)))


def lessons() -> list[list[Example]]:
    """Each step's examples. Telugu's are seen twice, and the others once."""
    chance, telugu = random.Random(0), list(telugu_groups())
    others = list(other_groups(chance))
    chance.shuffle(others)
    groups = []
    for half in (others[::2], others[1::2]):
        groups += chance.sample(telugu + half, len(telugu + half))
    steps = batches(groups, budget=EXAMPLES_A_STEP - 1, size=len)
    return [[example for group in step for example in group] for step in steps]


def train(folder: Path) -> Adapter:
    network, steps = Network(Adapter(Shape(), {})), lessons()
    print(sum(map(len, steps)), "examples in", len(steps), "steps", flush=True)

    def loss(rows: list[int]) -> torch.Tensor:
        step = steps[rows[0]]
        pieces = [network.pieces(best_sentences(e.body, e.headline), e.headline) for e in step]
        wrong = torch.tensor([abs((e.kind != "ok") - SMOOTHING) for e in step])
        return binary_cross_entropy_with_logits(network(pieces), wrong.to(network.device))

    rows = [[row] for row in range(len(steps))]
    network.fit(rows, loss, RATE, folder / "entailment.pt", save_steps=20)
    return network.adapter()


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "entailment.npz").write_bytes(train(folder).to_bytes())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
