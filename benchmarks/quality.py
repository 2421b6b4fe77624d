"""The ranker's exact F1 beside YAKE and scikit-learn's TF-IDF, its calibration, and an ablation.

Usage: HEADSEL_DATA=FOLDER python benchmarks/quality.py [REPORT]...

The reports are peers, spread, bundled, tagger and ablation.

`ablation` guides design, so it keeps to dev data. The others report on the test splits.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from peers import sklearn_tfidf, yake_words
from scipy.special import expit

from headsel import Corpus, HeadlineSelector, load_corpus
from headsel.counting import Batch, Counts
from headsel.evaluation import score_words
from headsel.scorers import Ranker
from headsel.scorers.picking import pick, to_words
from headsel.scorers.ranker.examples import join, out_of_fold
from headsel.scorers.ranker.features import describe
from headsel.scorers.ranker.history import Families, History, count_words
from headsel.scorers.ranker.neighbours import Neighbours
from headsel.scorers.ranker.trees import USUAL_LOG_ODDS, Forest, Trees, base_trees
from headsel.text.words import fold, folded_words

K = {"telugu": 7, "tamil": 7, "telugu-translated": 9}
BANDS = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1]


def splits(name: str, part: str) -> list[tuple[Corpus, Corpus]]:
    if name == "telugu":
        whole = load_corpus(name)
        return list((whole if part == "test" else whole.split()[0]).folds(5))
    folder = Path(os.environ["HEADSEL_DATA"], name)
    return [(load_corpus(folder / "train.jsonl.gz"), load_corpus(folder / f"{part}.jsonl.gz"))]


def print_table(columns: dict[str, dict[str, str]]) -> None:
    print("| | " + " | ".join(columns) + " |\n" + "| --- " * (len(columns) + 1) + "|")
    for row in dict.fromkeys(row for cells in columns.values() for row in cells):
        print(f"| {row} | " + " | ".join(cells.get(row, "") for cells in columns.values()) + " |")
    print(flush=True)


def exact_f1(picks: dict[str, list[list[str]]], headlines: list[str]) -> dict[str, str]:
    return {system: f"{score_words(words, headlines).f1:.3f}" for system, words in picks.items()}


def calibration(picks: list[tuple[float, bool]]) -> dict[str, str]:
    """For each band of scores: mean score → share of hits (number of picks)."""
    scores, hits = np.array(picks).T
    bands = np.digitize(scores, BANDS) - 1
    return {
        f"{BANDS[band]} to {BANDS[band + 1]}": (
            f"{scores[bands == band].mean():.2f} → {hits[bands == band].mean():.2f} "
            f"({np.sum(bands == band):,})"
        )
        for band in np.unique(bands)
    }


def peers() -> None:
    runs = {name: (name, splits(name, "test")) for name in K}
    runs["telugu, fixed split"] = "telugu", [load_corpus("telugu").split()]
    f1, calibrated = {}, {}
    for title, (name, pairs) in runs.items():
        picks, headlines, scored, k = {}, [], [], K[name]
        for train, test in pairs:
            ranked = HeadlineSelector().fit(train.bodies, train.headlines).select(test.bodies, k)
            lm = HeadlineSelector("lm", k=k).fit(train.bodies, train.headlines)
            systems = {
                "`ranker`": [[item.word for item in words] for words in ranked],
                "`lm`": lm.predict(test.bodies),
                "YAKE, single words": yake_words(test.bodies, k, lm.language_),
                "scikit-learn's TF-IDF": sklearn_tfidf(train.bodies, test.bodies, k),
            }
            for system, words in systems.items():
                picks.setdefault(system, []).extend(words)
            headlines += test.headlines
            for words, headline in zip(ranked, test.headlines, strict=True):
                scored += [(w.score, fold(w.word) in folded_words(headline)) for w in words]
        f1[title] = exact_f1(picks, headlines)
        if title in K:
            calibrated[title] = calibration(scored)
    print_table(f1)
    print_table(calibrated)


def spread() -> None:
    """How far chance moves exact F1 on `telugu`: by the seed, and by the articles' order."""
    train, test = load_corpus("telugu").split()

    def f1(seed: int, corpus: Corpus, pretrained: bool = True) -> str:
        selector = HeadlineSelector(Ranker(seed=seed, pretrained=pretrained))
        selector.fit(corpus.bodies, corpus.headlines)
        return f"{selector.score(test.bodies, test.headlines):.4f}"

    orders = (np.random.default_rng(n).permutation(len(train)).tolist() for n in range(4))
    seeded = {str(seed): f1(seed, train) for seed in range(4)}
    shuffled = {str(seed): f1(seed, train.take(rows)) for seed, rows in enumerate(orders)}
    alone = {str(seed): f1(seed, train, pretrained=False) for seed in range(4)}
    print_table({"seed": seeded, "and the articles shuffled": shuffled, "not pretrained": alone})


def bundled() -> None:
    """Each bundled model beside a ranker and TF-IDF fitted on its corpus's training part."""
    english = load_corpus("mrhead").split_with_dev()
    pairs = {"te": load_corpus("telugu").split(), "en": (english[0], english[2])}
    names = {"ta": "tamil", "ml": "malayalam", "bn": "bengali", "hi": "hindi", "mr": "marathi"}
    for code, name in names.items():
        [pairs[code]] = splits(name, "test")
    f1 = {}
    for code, (train, test) in pairs.items():
        models = {"bundled": HeadlineSelector.pretrained(code)}
        for scorer in "ranker", "tfidf":
            models[scorer] = HeadlineSelector(scorer).fit(train.bodies, train.headlines)
        picks = {name: model.predict(test.bodies) for name, model in models.items()}
        f1[code] = {"k": str(models["bundled"].k_), **exact_f1(picks, test.headlines)}
    print_table(f1)


def tagger() -> None:
    """The bundled tagger, which needs the `neural` extra, on Telugu's test articles."""
    test = load_corpus("telugu").split()[1]
    picked = HeadlineSelector.pretrained(scorer="tagger").select(test.bodies)
    pairs = zip(picked, map(folded_words, test.headlines), strict=True)
    scored = [(item.score, fold(item.word) in wanted) for words, wanted in pairs for item in words]
    f1 = exact_f1({"exact F1": [[item.word for item in words] for words in picked]}, test.headlines)
    print_table({"telugu": f1 | calibration(scored)})


class Given(Ranker):
    """Picks as the ranker does, from probabilities that are already known."""

    def __init__(self, probabilities: np.ndarray) -> None:
        self.probabilities = probabilities

    def score_forms(self, batch: Batch) -> np.ndarray:
        return self.probabilities


def variants(train: Corpus, test: Corpus, k: int) -> Iterator[tuple[str, list[list[str]]]]:
    """Groups are left out of trees grown from nothing, since the base trees use them all."""
    counts = Counts.from_texts(train.bodies, train.headlines)
    seen = count_words(counts.tally.bodies, counts.tally.headlines)
    history = History.of(Families(counts.lexicon), counts.n_articles, seen)
    neighbours = Neighbours.of(counts)
    examples = join(out_of_fold(counts, neighbours))
    batch = counts.batch(test.bodies, k)
    features = describe(batch, history, neighbours, base_trees().names)

    def words(probabilities: np.ndarray) -> list[list[str]]:
        picked = to_words(batch, pick(Given(probabilities), batch))
        return [[item.word for item in items] for items in picked]

    def alone(*left_out: str) -> list[list[str]]:
        start = np.full(len(examples.labels), USUAL_LOG_ODDS)
        names = [name for name in examples.features if name.partition(".")[0] not in left_out]
        kept = examples._replace(features={name: examples.features[name] for name in names})
        trees = Trees.grow(kept, start, 120, eta=0.08, max_depth=4 if len(train) < 1000 else 6)
        return words(expit(trees.log_odds(features)))

    forest = Forest.continued(base_trees(), examples, len(train), seed=0)
    ranker = HeadlineSelector(k=k).fit(train.bodies, train.headlines)
    yield "the ranker", ranker.predict(test.bodies)
    yield "… without its shortlist", words(forest.probabilities(features))
    yield "base trees alone", words(expit(forest.base.log_odds(features)))
    yield "own trees alone", alone()
    for group in dict.fromkeys(name.partition(".")[0] for name in examples.features):
        yield f"… without {group}", alone(group)
    for pair in (["position", "repetition"], ["history", "weight"], ["context", "sentence"]):
        yield f"… without {' and '.join(pair)}", alone(*pair)


def ablation() -> None:
    f1 = {}
    for name, k in K.items():
        picks, headlines = {}, []
        for train, dev in splits(name, "dev"):
            for variant, words in variants(train, dev, k):
                picks.setdefault(variant, []).extend(words)
            headlines += dev.headlines
        f1[name] = exact_f1(picks, headlines)
    print_table(f1)


if __name__ == "__main__":
    reports = {
        "peers": peers,
        "spread": spread,
        "bundled": bundled,
        "tagger": tagger,
        "ablation": ablation,
    }
    for report in sys.argv[1:] or reports:
        reports[report]()
