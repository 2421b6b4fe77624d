"""Learn how to choose among draft headlines, from the corpora in HEADSEL_DATA.

    python tools/build_chooser.py

Each training pair gives every candidate of the article its ROUGE-L against the headline. Words get
their chances from a ranker fitted on other articles (though the base trees have seen most of
those that are not Telugu). No test part is read.
"""

import json
import math
from collections.abc import Iterator

import numpy as np
from build_bundled import matched_pairs, read, training_parts, written_pairs

from headsel import Corpus, HeadlineSelector, load_corpus
from headsel.counting import Batch
from headsel.evaluation import rouge_l
from headsel.generation.drafts.chooser import describe
from headsel.generation.drafts.generator import shortlist, statements_of
from headsel.languages import FOLDER, UNDETERMINED
from headsel.text.story import read_story
from headsel.text.tokens import Tokens
from headsel.text.words import folded_words

# A language's weights are drawn towards those of all, with the weight of this many articles.
PULL = 60
# Overlap overrates background and fragments, which share a headline's words and miss its news.
BEYOND_OVERLAP = {"place": -0.008, "scene": -0.04, "teaser": -0.04, "verbless": -0.03}
BEYOND_OVERLAP |= {"stands_alone": 0.015}
MOST = {"ta": 1000, "en": 700, "ml": 400, "bn": 300, "hi": 158, "mr": 119}  # articles a half


def held_out() -> Iterator[tuple[str, Corpus, Corpus]]:
    """A language, articles to fit a ranker on, and others to learn the choice from."""
    written, matched = written_pairs(), matched_pairs()
    taken = set(written.bodies)
    matched = matched.take([row for row, body in enumerate(matched.bodies) if body not in taken])
    corpora = load_corpus("telugu").split()[0], written, matched
    halves = [[own.take(range(start, len(own), 2)) for own in corpora] for start in (0, 1)]
    for fitted, others in halves, halves[::-1]:
        train = Corpus(
            headlines=[headline for own in fitted for headline in own.headlines],
            bodies=[body for own in fitted for body in own.bodies],
        )
        yield from (("te", train, dev) for dev in others)
    for code, corpus in (training_parts() | {"mr": read("marathi", "train")}).items():
        yield code, corpus.take(range(MOST[code])), corpus.take(range(MOST[code], 2 * MOST[code]))


def examples(selector: HeadlineSelector, corpus: Corpus) -> Iterator[list[dict]]:
    """For each article, its candidates' features with their ROUGE-L as "target"."""
    stories = map(read_story, corpus.bodies, corpus.headlines)
    batch = Batch(Tokens([story.text for story in stories]), selector.model_.lexicon)
    length = round(np.mean([len(folded_words(headline)) for headline in corpus.headlines]))
    found = statements_of(batch, selector.model_.scorer, length)
    for statements, headline in zip(found, corpus.headlines, strict=True):
        if own := shortlist(statements, length):
            yield [describe(c, length) | {"target": rouge_l(c.text(), headline)} for c in own]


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


def save(by_language: dict[str, list[list[dict]]]) -> None:
    for code, own in learn(by_language).items():
        weights = {name: round(own[name] + BEYOND_OVERLAP.get(name, 0), 4) for name in own}
        (FOLDER / code / "drafts.json").write_text(json.dumps(weights, indent=0) + "\n", "utf-8")


def gather() -> dict[str, list[list[dict]]]:
    by_language, fitted = {}, None
    for code, train, dev in held_out():
        if train is not fitted:
            selector, fitted = HeadlineSelector().fit(train.bodies, train.headlines), train
        by_language.setdefault(code, []).extend(examples(selector, dev))
    return by_language


if __name__ == "__main__":
    save(gather())
