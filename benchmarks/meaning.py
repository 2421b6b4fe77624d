"""What the word checks and the meaning check catch, and how often they warn on real headlines.

    HEADSEL_DATA=FOLDER OMP_NUM_THREADS=1 python benchmarks/meaning.py [--show]

It reads only test parts, in about ten minutes of one core. `--show` prints the warnings on real
Telugu headlines. The written and edited mistakes are model-written, and the swaps are seeded.
"""

import random
import sys
from collections import defaultdict
from pathlib import Path
from time import process_time

from sklearn.metrics import roc_auc_score

from headsel import HeadlineSelector
from headsel.checking import Pair, load_meaning
from headsel.checking.findings import has_warning
from headsel.corpora import Article

sys.path.append(str(Path(__file__).parents[1] / "tools"))
from entailment_examples import OTHERS, Example, edited, judged, published, real, swapped, written

REAL, SWAPS, SUMMARIES, TIMED = 100, 30, 300, 20  # of each language, where there are so many


def checked(examples, meaning=True):
    articles = [Article(str(n), e.headline, e.body) for n, e in enumerate(examples)]
    return list(HeadlineSelector.pretrained("auto").stream(articles, check=True, meaning=meaning))


def table(title: str, rows: dict[str, list[Example]]) -> None:
    print(f"\n| {title} | n | words | meaning | both |\n| --- | ---: | ---: | ---: | ---: |")
    for name, examples in rows.items():
        kinds = [{f.kind for f in a.findings if f.level == "warning"} for a in checked(examples)]
        counts = [
            sum(bool(own - {"meaning"}) for own in kinds),
            sum("meaning" in own for own in kinds),
            sum(map(bool, kinds)),
        ]
        cells = " | ".join(f"{count} ({count / len(kinds):.1%})" for count in counts)
        print(f"| {name} | {len(kinds)} | {cells} |", flush=True)


def by_kind(examples: list[Example]) -> dict[str, list[Example]]:
    kinds = defaultdict(list)
    for example in sorted(examples):
        kinds[example.kind].append(example)
    return {**kinds, "all": examples}


def auc(name: str, examples: list[Example], withheld: bool = True) -> None:
    check, wrong = load_meaning(), [example.kind != "ok" for example in examples]
    scores = {
        "words": [answer.risk for answer in checked(examples, meaning=False)],
        "meaning": [v.doubt for v in check.check([Pair(e.body, e.headline) for e in examples])],
        "both": [answer.risk for answer in checked(examples)],
    }
    if withheld:
        alone = [check.network.pieces([], example.headline) for example in examples]
        scores["article withheld"] = check.network.log_odds(alone)
    found = ", ".join(f"{key} {roc_auc_score(wrong, own):.3f}" for key, own in scores.items())
    print(f"AUC on {name} ({sum(wrong)} wrong of {len(wrong)}): {found}", flush=True)


def remember_scores() -> None:
    """A pair that is in several tables is read once."""
    network, known = load_meaning().network, {}
    read = network.log_odds

    def log_odds(pairs):
        new = [own for own in dict.fromkeys(map(tuple, pairs)) if own not in known]
        known.update(zip(new, read(list(map(list, new))), strict=True))
        return [known[tuple(own)] for own in pairs]

    network.log_odds = log_odds


def cost(source: str) -> None:
    """Turn by turn, so that both meet the same load. The first turn only warms them up."""
    tagger, check = HeadlineSelector.pretrained("auto", scorer="tagger"), load_meaning()
    turns = []
    for headline, body in real(source, "test")[: TIMED + 1]:
        start = process_time()
        tagger.select([body])
        middle = process_time()
        check.check([Pair(body, headline)])
        turns.append((middle - start, process_time() - middle))
    theirs, ours = (sum(times) / TIMED for times in zip(*turns[1:], strict=True))
    print(f"{source}: meaning {ours:.3f} s, tagger {theirs:.3f} s, ratio {ours / theirs:.2f}")


def accuracy(show: bool) -> None:
    remember_scores()
    right = [example for example in written("test") if example.kind == "ok"]
    wrong = [example for example in written("test") if example.kind != "ok"]
    changed, telugu = edited("telugu", "test"), published("telugu", "test")
    matched = published("matched", "test")
    table("written mistakes caught", by_kind(wrong))
    table("edited mistakes caught", by_kind(changed))
    rows = {"telugu": telugu, "matched": matched, "both of those": telugu + matched}
    rows |= {source: published(source, "test", REAL) for source in OTHERS}
    table("right headlines warned", rows | {"model-written": right})
    summaries = random.Random(0).sample(judged("test"), SUMMARIES)
    auc("faithfulness", summaries)
    auc("written headlines", right + wrong)
    swaps = {s: swapped(s, real(s, "test")[: 3 * REAL]) for s in ("telugu", *OTHERS)}
    table("swaps caught", {s: [each for _, each in own][:SWAPS] for s, own in swaps.items()})
    for answer in checked(telugu + matched) if show else ():
        if has_warning(answer.findings):
            warnings = [each.message for each in answer.findings if each.level == "warning"]
            print("", answer.article.headline, *warnings, sep="\n")


if __name__ == "__main__":
    for source in ("telugu", "tamil", "mrhead"):
        cost(source)
    accuracy("--show" in sys.argv)
