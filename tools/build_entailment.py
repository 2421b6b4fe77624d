"""Rebuild the meaning check's adapter and calibration from HEADSEL_DATA. No test part is read.

    python tools/build_entailment.py [FOLDER]

Training takes about 50 minutes of one core that has bfloat16. FOLDER keeps its progress, so a
stopped run goes on where it was. With no FOLDER, the bundled adapter is only calibrated again,
which a change to the word checks calls for. docs/check.md gives the method.
"""

import json
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import inf
from pathlib import Path

import numpy as np
import torch
from entailment_examples import (
    FOLDERS,
    OTHERS,
    Example,
    edited,
    judged,
    published,
    real,
    swapped,
    written,
)
from scipy.stats.mstats import hdquantiles
from sklearn.linear_model import LogisticRegression
from torch.nn.functional import binary_cross_entropy_with_logits

from headsel import HeadlineSelector
from headsel.checking.findings import has_warning
from headsel.common.batches import batches
from headsel.neural.backbone.adapter import Adapter
from headsel.neural.entailment.check import (
    ADAPTER_FILE,
    CALIBRATION_FILE,
    Calibration,
    MeaningCheck,
)
from headsel.neural.entailment.network import Network, Shape
from headsel.neural.entailment.premise import best_sentences
from headsel.text.tokens import Tokens

DATA = Path(__file__).parents[1] / "headsel" / "data"
RATE, EXAMPLES_A_STEP = 5e-4, 12
SWAPS, PLAIN = 130, 70  # of each other corpus: swapped headlines, and further right ones
SMOOTHING = 0.02  # some published headlines do say what their article doesn't
# The share of real dev headlines that words and meaning together may warn on. The aims are 6% and
# 10% on unseen ones, and the dev parts are small.
WARNED_IN_TELUGU, WARNED_ELSEWHERE, WARNED_IN_A_SCRIPT = 0.055, 0.08, 0.09
DEV_HEADLINES = 80  # of each other language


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


def read(network: Network, examples: list[Example]) -> list[list[int]]:
    return [network.pieces(best_sentences(e.body, e.headline), e.headline) for e in examples]


def train(folder: Path) -> Adapter:
    network, steps = Network(Adapter(Shape(), {})), lessons()
    print(sum(map(len, steps)), "examples in", len(steps), "steps", flush=True)

    def loss(rows: list[int]) -> torch.Tensor:
        step = steps[rows[0]]
        wrong = torch.tensor([abs((e.kind != "ok") - SMOOTHING) for e in step])
        return binary_cross_entropy_with_logits(
            network(read(network, step)), wrong.to(network.device)
        )

    rows = [[row] for row in range(len(steps))]
    network.fit(rows, loss, RATE, folder / "entailment.pt", save_steps=20)
    return network.adapter()


def threshold(check: MeaningCheck, examples: list[Example], share: float) -> float:
    """The log-odds above which this share of right headlines is warned of, by words or meaning."""
    bodies, headlines = [e.body for e in examples], [e.headline for e in examples]
    findings = HeadlineSelector.pretrained("auto").check(bodies, headlines, meaning=check)
    rest = [e for e, own in zip(examples, findings, strict=True) if not has_warning(own)]
    passing = (1 - share) * len(examples) / len(rest)
    if passing >= 1:
        sys.exit(f"the word checks alone warn on over {share:.1%} of real headlines")
    # This estimate weighs several neighbours, where a plain quantile would rest on one headline.
    odds = check.network.log_odds(read(check.network, rest))
    return round(float(hdquantiles(odds, [passing])[0]), 2)


def calibrate(adapter: Adapter) -> Calibration:
    silent = {"other": inf}  # it only arbitrates, so that what is left to warn of can be counted
    check = MeaningCheck(adapter, Calibration(1, 0, silent))
    telugu = published("telugu", "dev") + published("matched", "dev")
    examples = telugu + written("dev") + edited("telugu", "dev") + edited("matched", "dev")
    odds = np.array(check.network.log_odds(read(check.network, examples)))
    line = LogisticRegression(class_weight="balanced")
    line.fit(odds[:, None], [example.kind != "ok" for example in examples])
    slope, intercept = round(line.coef_.item(), 3), round(line.intercept_.item(), 3)
    check.calibration = Calibration(slope, intercept, silent)

    others = [each for source in OTHERS for each in published(source, "dev", DEV_HEADLINES)]
    thresholds = {
        "TELUGU": threshold(check, telugu, WARNED_IN_TELUGU),
        "other": threshold(check, others, WARNED_ELSEWHERE),
    }
    scripts = Tokens([example.body for example in others]).scripts
    for script, count in Counter(scripts).items():
        own = [each for each, its in zip(others, scripts, strict=True) if its == script]
        if count >= DEV_HEADLINES / 2:  # it gets its own only where the shared one is too low
            needed = threshold(check, own, WARNED_IN_A_SCRIPT)
            thresholds |= {script: needed} if needed > thresholds["other"] else {}
    return Calibration(slope, intercept, thresholds)


def main(folder: Path | None = None) -> None:
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        (DATA / ADAPTER_FILE).write_bytes(train(folder).to_bytes())
    calibration = calibrate(Adapter.from_bytes((DATA / ADAPTER_FILE).read_bytes()))
    (DATA / CALIBRATION_FILE).write_text(json.dumps(calibration._asdict()) + "\n")
    print(calibration)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:2]))
