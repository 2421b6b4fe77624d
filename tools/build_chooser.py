"""Learn how to choose among draft headlines, from the corpora in HEADSEL_DATA.

    python tools/build_chooser.py

Each training pair gives every candidate of the article its ROUGE-L against the headline. Words get
their chances from a ranker fitted on other articles (though the base trees have seen the Tamil and
English ones). No test part is read.
"""

import gzip
import json
import math
import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from headsel import Corpus, HeadlineSelector, load_corpus
from headsel.corpora.tags import strip_tag
from headsel.counting import Batch
from headsel.evaluation import rouge_l
from headsel.generation.drafts.chooser import ENDING, describe
from headsel.generation.drafts.generator import shortlists
from headsel.languages import FOLDER, UNDETERMINED
from headsel.text.tokens import Tokens
from headsel.text.words import folded_words

DATA = Path(os.environ["HEADSEL_DATA"])
# A language's weights are drawn towards those of all, with the weight of this many articles.
PULL = 60
# Overlap overrates a late statement, which often shares the headline's words and misses its news.
LATE = 0.02


def unpaired(name: str, key: str) -> list[str]:
    with gzip.open(DATA / "telugu-unpaired" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as file:
        return [json.loads(line)[key] for line in file]


def edges() -> dict[str, dict[str, float]]:
    """The log odds that a word's ending opens or closes a headline, against running text."""
    headlines = [folded_words(strip_tag(text)) for text in unpaired("headlines", "headline")]
    usual = Counter(w[-ENDING:] for text in unpaired("bodies", "body") for w in folded_words(text))
    found, scale = {}, len(headlines) / usual.total()
    for edge, place in ("opening", 0), ("closing", -1):
        seen = Counter(words[place][-ENDING:] for words in headlines if words)
        odds = {e: math.log((seen[e] + 3) / (scale * usual[e] + 3)) for e in sorted(usual)}
        found[edge] = {
            ending: round(value, 2) for ending, value in odds.items() if abs(value) > 0.4
        }
    return found


def held_out() -> Iterator[tuple[str, Corpus, Corpus]]:
    """A language, articles to fit a ranker on, and others to learn the choice from."""
    for train, dev in load_corpus("telugu").split()[0].folds(4):
        yield "te", train, dev
    tamil = load_corpus(DATA / "tamil" / "train.jsonl.gz")
    yield "ta", tamil.take(range(1000)), tamil.take(range(1000, 2000))
    english = load_corpus("mrhead").split_with_dev()[0]
    yield "en", english.take(range(800)), english.take(range(800, 1400))


def examples(selector: HeadlineSelector, corpus: Corpus, table: dict) -> Iterator[list[dict]]:
    """For each article, its candidates' features with their ROUGE-L as "target"."""
    model = selector.model_
    batch, length = Batch(Tokens(corpus.bodies), model.lexicon), model.style.usual_length
    for found, headline in zip(
        shortlists(batch, model.scorer, length), corpus.headlines, strict=True
    ):
        if found:
            yield [
                describe(c, length, table.get(c.language.code, {}))
                | {"target": target(rouge_l(c.text(), headline), c.statement.place)}
                for c in found
            ]


def target(rouge: float, place: int) -> float:
    return rouge - LATE * math.log1p(place)


def fit(articles: list[list[dict]], prior: dict[str, float], pull: float) -> dict[str, float]:
    """Ridge regression, mostly within articles: what matters is which of its candidates is best."""
    names = [name for name in articles[0][0] if name != "target"]
    rows = []
    for candidates in articles:
        table = np.array([[c[name] for name in [*names, "target"]] for c in candidates], float)
        mean = table.mean(axis=0)
        rows += [(table - mean) / math.sqrt(len(table)), 0.3 * mean[None]]
    table, start = np.vstack(rows), np.array([prior.get(name, 0) for name in names])
    features, target = table[:, :-1], table[:, -1]
    penalty = pull * np.diag((features**2).sum(axis=0) / len(articles) + 1e-6)
    change = np.linalg.solve(
        features.T @ features + penalty, features.T @ (target - features @ start)
    )
    return dict(zip(names, (start + change).round(4).tolist(), strict=True))


def learn(by_language: dict[str, list[list[dict]]]) -> dict[str, dict[str, float]]:
    shared = fit([article for own in by_language.values() for article in own], {}, 3)
    return {language: fit(own, shared, PULL) for language, own in by_language.items()} | {
        UNDETERMINED: shared
    }


def main() -> None:
    table, by_language = {"te": edges()}, {}
    for language, train, dev in held_out():
        selector = HeadlineSelector().fit(train.bodies, train.headlines)
        by_language.setdefault(language, []).extend(examples(selector, dev, table))
    for code, weights in learn(by_language).items():
        learned = {"weights": weights} | ({"edges": table[code]} if code in table else {})
        text = json.dumps(learned, ensure_ascii=False, indent=0)
        (FOLDER / code / "drafts.json").write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
