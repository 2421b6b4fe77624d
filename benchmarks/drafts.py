"""ROUGE-L of the first draft, beside the article's opening words cut to the same length.

Usage: HEADSEL_DATA=FOLDER python benchmarks/drafts.py [--split dev|test] [--scorer NAME|bundled]

`dev` is tamil's dev part and four folds of telugu's training articles. `test` is each test part.
The bundled models are scored in every language that has one, on up to 200 test articles each.
"""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from time import process_time

import numpy as np

from headsel import HeadlineSelector, load_corpus
from headsel.corpora import Corpus
from headsel.evaluation import rouge_l
from headsel.text.words import folded_words

CODES = {"telugu": "te", "tamil": "ta", "mrhead": "en", "hindi": "hi"}
CODES |= {"marathi": "mr", "bengali": "bn", "malayalam": "ml"}
MOST = 200


def splits(name: str, split: str) -> Iterator[tuple[Corpus, Corpus]]:
    if name == "telugu":
        train, test = load_corpus(name).split()
        yield from train.folds(4) if split == "dev" else [(train, test)]
    elif name == "mrhead":
        yield load_corpus(name).split_with_dev()[::2]
    else:
        folder = Path(os.environ["HEADSEL_DATA"], name)
        yield load_corpus(folder / "train.jsonl.gz"), load_corpus(folder / f"{split}.jsonl.gz")


def measure(drafts: list[str], body: str, headline: str) -> tuple[float, ...]:
    draft = drafts[0] if drafts else ""
    words, length, real_length = folded_words(body), *map(len, map(folded_words, (draft, headline)))
    texts = draft, " ".join(words[:length]), " ".join(words[:real_length])
    return *(rouge_l(text, headline) for text in texts), length, real_length


def report(name: str, split: str, scorer: str) -> str:
    rows, selecting, drafting = [], 0.0, 0.0
    for train, test in splits(name, split):
        bundled = scorer == "bundled"
        selector = HeadlineSelector.pretrained(CODES[name]) if bundled else HeadlineSelector(scorer)
        if bundled:
            test = test.take(range(len(test))[:MOST])
        else:
            selector.fit(train.bodies, train.headlines)
        selector.suggest(train.bodies[:2])  # so that neither call is timed while it loads
        start = process_time()
        selector.select(test.bodies)
        middle = process_time()
        drafts = selector.suggest(test.bodies, 1)
        selecting, drafting = selecting + middle - start, drafting + process_time() - middle
        rows += map(measure, drafts, test.bodies, test.headlines)
    table = np.array(rows)
    draft, opening, other_opening, length, real_length = table.mean(axis=0)
    resampled = table[np.random.default_rng(0).integers(len(rows), size=(2000, len(rows))), :2]
    low, high = np.percentile(np.divide(*resampled.mean(axis=1).T), [2.5, 97.5])
    return (
        f"{name} ({split}, {len(rows):,} articles, {scorer})\n"
        f"  ROUGE-L: first draft {draft:.3f}, opening words {opening:.3f}\n"
        f"  ratio: {draft / opening:.2f} (95% interval {low:.2f} to {high:.2f})\n"
        f"  ratio to the opening cut to the real headline's length: {draft / other_opening:.2f}\n"
        f"  words: draft {length:.1f}, real headline {real_length:.1f}\n"
        f"  time: {1000 * drafting / len(rows):.0f} ms an article, "
        f"{drafting / selecting:.1f} times select's"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--scorer", default="ranker")
    arguments = parser.parse_args()
    if "HEADSEL_DATA" not in os.environ:
        sys.exit("Set HEADSEL_DATA to the folder that holds the corpora.")
    if arguments.scorer == "bundled" and arguments.split == "dev":
        sys.exit("The bundled models have learned from dev articles; use --split test.")
    for name in CODES if arguments.scorer == "bundled" else ["telugu", "tamil"]:
        print(report(name, arguments.split, arguments.scorer), flush=True)


if __name__ == "__main__":
    main()
