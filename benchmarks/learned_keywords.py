"""Whether a cluster's general keywords belong to its own reference, on `mrhead`'s dev articles.

    python benchmarks/learned_keywords.py runs/frozen runs/divhsk

A keyword counts if the reference has its stem. There are two controls: the frozen heads under the
rule by which learned ones pick, and the other references, where heads that only learn what any
headline likes gain as much.
"""

import sys

import numpy as np

from headsel import load_corpus
from headsel.neural import HeadlineGenerator
from headsel.neural.divhsk.keywords.words import marks_of


def shares(folder: str, articles, **changes) -> np.ndarray:
    """For each article, the share found in their own reference, and in another."""
    rows = []
    picked = HeadlineGenerator.load(folder, **changes)._system.select(articles.bodies)
    for keywords, references in zip(picked, articles.references, strict=True):
        marks = marks_of(keywords.general, [references] * len(references), "en")["marks"]
        table = marks.mean(dim=2).numpy()
        own = np.eye(len(table), dtype=bool)
        rows.append((table[own].mean(), table[~own].mean()))
    return np.array(rows)


if __name__ == "__main__":
    dev = load_corpus("mrhead").split_with_dev()[1]
    frozen, learned = sys.argv[1:]
    found = {
        "frozen": shares(frozen, dev),
        "frozen, every word offered": shares(frozen, dev, per_head=10_000),
        "learned": shares(learned, dev),
    }
    for name, own in found.items():
        gain = found["learned"][:, 0] - own[:, 0]
        print(
            f"{name}: own reference {own[:, 0].mean():.3f}, another {own[:, 1].mean():.3f}; "
            f"learned gains {gain.mean():.3f} ± {gain.std(ddof=1) / len(gain) ** 0.5:.3f}"
        )
