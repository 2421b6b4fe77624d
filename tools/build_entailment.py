"""Rebuild the meaning check's adapter and calibration from HEADSEL_DATA. No test part is read.

    python tools/build_entailment.py [FOLDER]

Training takes about 90 minutes of one core that has bfloat16. FOLDER keeps its progress, so a
stopped run goes on where it was. With no FOLDER, the bundled adapter is only calibrated again,
which a change to the word checks calls for. docs/check.md gives the method.
"""

import json
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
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
EXAMPLES_A_STEP = 12
SMOOTHING = 0.02  # some published headlines do say what their article doesn't
# The share of real dev headlines that words and meaning together may warn on. The aims are 6% and
# 10% on unseen ones, and the dev parts are small: Telugu's has a standard error of 0.02.
WARNED_IN_TELUGU, WARNED_ELSEWHERE, WARNED_IN_A_SCRIPT = 0.04, 0.08, 0.09
DEV_HEADLINES = 80  # of each other language


def by_article(examples: Iterable[Example]) -> list[list[Example]]:
    """An article's right and wrong headlines are learned from in one step."""
    groups = defaultdict(list)
    for example in examples:
        groups[example.body].append(example)
    return list(groups.values())


def with_edits(*sources: str) -> Iterator[list[Example]]:
    for source in sources:
        yield from by_article(published(source, "train") + edited(source, "train"))


def swaps(chance: random.Random, source: str, count: int, seed: int = 0) -> list[list[Example]]:
    every = list(swapped(source, real(source, "train"), seed))
    return list(map(list, chance.sample(every, min(count, len(every)))))


def plain(chance: random.Random, source: str, count: int) -> list[list[Example]]:
    return [[each] for each in chance.sample(published(source, "train"), count)]


def summaries(chance: random.Random, further: int = 0) -> Iterator[list[Example]]:
    """Most are unfaithful. An article gives as many of those as of the others, and some further."""
    for group in by_article(judged("train")):
        right = [example for example in group if example.kind == "ok"]
        wrong = [example for example in group if example.kind != "ok"]
        yield right + chance.sample(wrong, min(len(right) + further, len(wrong)))


def first_stage(chance: random.Random) -> Iterator[list[Example]]:
    """Telugu's examples are seen twice, and the others once."""
    telugu, others = [*by_article(written("train")), *with_edits("telugu", "matched")], []
    for source in ("telugu", "matched", "mrhead", *FOLDERS):
        others += swaps(chance, source, 130)
        others += [] if source in ("telugu", "matched") else plain(chance, source, 70)
    others += summaries(chance)
    chance.shuffle(others)
    for half in (others[::2], others[1::2]):
        yield from chance.sample(telugu + half, len(telugu + half))


def second_stage(chance: random.Random) -> list[list[Example]]:
    """More of what the first leaves weakest: events, roles, swapped names and summaries."""
    groups = [*with_edits("written", "telugu", "matched"), *summaries(chance, further=2)]
    groups += by_article(written("train")) + swaps(chance, "written", 350)
    for source in ("mrhead", *FOLDERS):
        groups += swaps(chance, source, 80, seed=1) + plain(chance, source, 90)
    return chance.sample(groups, len(groups))


def read(network: Network, examples: list[Example]) -> list[list[int]]:
    return [network.pieces(best_sentences(e.body, e.headline), e.headline) for e in examples]


def learn(network: Network, groups: Iterable[list[Example]], rate: float, checkpoint: Path) -> None:
    steps = [list(chain(*own)) for own in batches(groups, budget=EXAMPLES_A_STEP - 1, size=len)]
    print(sum(map(len, steps)), "examples in", len(steps), "steps", flush=True)

    def loss(rows: list[int]) -> torch.Tensor:
        step = steps[rows[0]]
        wrong = torch.tensor([abs((e.kind != "ok") - SMOOTHING) for e in step])
        return binary_cross_entropy_with_logits(
            network(read(network, step)), wrong.to(network.device)
        )

    network.fit([[row] for row in range(len(steps))], loss, rate, checkpoint, save_steps=20)


def train(folder: Path) -> Adapter:
    network = Network(Adapter(Shape(), {}))
    learn(network, first_stage(random.Random(0)), 5e-4, folder / "first-stage.pt")
    learn(network, second_stage(random.Random(1)), 3e-4, folder / "second-stage.pt")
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
