"""Rebuild the base trees and the bundled models from the corpora in HEADSEL_DATA.

    python tools/build_bundled.py [trees | screen | models | telugu]

No step reads a test split, and the base trees never read `telugu`.
The screen that is bundled already chooses the training rows of every step, its own too.
docs/languages.md says more.
"""

import gzip
import os
import sys
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from pathlib import Path

import numpy as np
from entailment_examples import real, records

import headsel
from headsel import Analyzer, Corpus, load_corpus
from headsel.counting import Counts
from headsel.counting.shards import tally_texts
from headsel.counting.style import HeadlineStyle
from headsel.counting.tally import Tally
from headsel.languages import FOLDER
from headsel.model import Model
from headsel.scorers import Ranker
from headsel.scorers.ranker.examples import join, out_of_fold
from headsel.scorers.ranker.neighbours import Neighbours
from headsel.scorers.ranker.trees import BASE_TREES, SCREEN_TREES, USUAL_LOG_ODDS, Examples, Trees
from headsel.storage.model_file import save_model
from headsel.text.analyzer import preprocessing_for

TARGET = Path(headsel.__file__).parent / "data"
WITH_DEV = {"bn": "bengali", "hi": "hindi"}  # so small that their models learn from dev too
OWN_WEIGHT = 4  # so that `telugu`'s three outlets weigh about as much as the other pairs' one
SCREENED_BY = """
    position.first position.sentence position.in_story position.to_sentence_end
    repetition.word_early repetition.prefix4_early repetition.prefix6_early_rank
    history.blend_lift history.word_hf history.word_idf history.prefix4_idf history.stem_headlines
    weight.salience weight.salience_share weight.salience_rank
    form.letters form.ending2_lift form.other_script form.prefix6_salience_share
    punctuation.in_dateline punctuation.quoted
""".split()  # noqa: SIM905


def read(name: str, *splits: str) -> Corpus:
    folder = Path(os.environ["HEADSEL_DATA"]) / name
    parts = [load_corpus(folder / f"{split}.jsonl.gz") for split in splits]
    return Corpus(
        headlines=[headline for part in parts for headline in part.headlines],
        bodies=[body for part in parts for body in part.bodies],
    )


def training_parts() -> dict[str, Corpus]:
    """For each language but Telugu, its training part."""
    folders = {"ta": "tamil", "ml": "malayalam", "bn": "bengali", "hi": "hindi"}
    english = load_corpus("mrhead").split_with_dev()[0]
    return {code: read(name, "train") for code, name in folders.items()} | {"en": english}


def written_pairs() -> Corpus:
    """Bodies of `telugu-unpaired`, with model-written headlines."""
    bodies = {row["id"]: row["body"] for row in records("telugu-unpaired/bodies.jsonl.gz")}
    rows = records("telugu-written/headlines.jsonl")
    return Corpus(
        headlines=[row["headline"] for row in rows], bodies=[bodies[row["id"]] for row in rows]
    )


def matched_pairs() -> Corpus:
    """Bodies of `telugu-unpaired`, with the published headlines that word overlap gives them."""
    pairs = [pair for part in ("train", "dev", "test") for pair in real("matched", part)]
    return Corpus(headlines=[pair[0] for pair in pairs], bodies=[pair[1] for pair in pairs])


def cut(corpus: Corpus, *sizes: int) -> Iterator[Corpus]:
    """Consecutive pieces of these sizes, and then the rest."""
    for rows in np.split(np.arange(len(corpus)), np.cumsum(sizes)):
        yield corpus.take(rows.tolist())


def examples_of(corpus: Corpus, *, neighbours: bool, preprocess: bool) -> list[Examples]:
    counts = Counts.from_texts(corpus.bodies, corpus.headlines, Analyzer(preprocess=preprocess))
    similar = Neighbours.of(counts) if neighbours else None
    return out_of_fold(counts, similar)


def build_trees() -> None:
    """Count each piece on its own, so that the trees meet corpora of every size and set-up."""
    pieces = [
        *cut(read("tamil", "train", "extra"), 2000, 10, 30, 100, 300, 300, 600, 1000),
        *cut(read("malayalam", "train", "extra"), 2000, 10, 30, 100, 300, 300, 600, 2000),
        *cut(read("bengali", "train"), 500, 30, 100),
        *cut(read("hindi", "train"), 200, 30),
        *cut(read("telugu-translated", "train", "extra"), 2000, 10, 30, 100, 300),
        *cut(load_corpus("mrhead").split_with_dev()[0], 1000, 10, 100, 300),
    ]
    parts = []
    for place, piece in enumerate(pieces):
        parts += examples_of(piece, neighbours=place % 3 != 1, preprocess=place % 4 != 2)
    examples = join(parts)
    start = np.full(len(examples.labels), USUAL_LOG_ODDS)
    trees = Trees.grow(
        examples, start, 300, eta=0.08, max_depth=6, min_child_weight=30, subsample=0.8, max_bin=64
    )
    (TARGET / BASE_TREES).write_bytes(gzip.compress(trees.saved, mtime=0))


def build_screen() -> None:
    """A few trees on a few features, which say roughly what the others would."""
    corpora = [*training_parts().values(), read("telugu-translated", "train")]
    pieces = [
        piece
        for corpus in corpora
        for piece in [*cut(corpus.take(range(len(corpus))[:900]), 20, 200)]
    ]
    examples = join(
        [p for piece in pieces for p in examples_of(piece, neighbours=False, preprocess=True)]
    )
    examples = examples._replace(features={name: examples.features[name] for name in SCREENED_BY})
    start = np.full(len(examples.labels), USUAL_LOG_ODDS)
    trees = Trees.grow(examples, start, 24, eta=0.3, max_depth=5, colsample_bytree=1, max_bin=64)
    (TARGET / SCREEN_TREES).write_bytes(gzip.compress(trees.saved, mtime=0))


def bundled_model(language: str, corpus: Corpus) -> Model:
    tally = tally_texts(corpus.bodies, corpus.headlines)
    counts = Counts(tally, preprocessing_for(Analyzer(), language))
    ranker = Ranker(neighbours=False).fit(counts)
    return Model(ranker, counts.lexicon, HeadlineStyle.of(tally), tally=None, k="auto")


def telugu_model(native: Corpus) -> Model:
    """Only `native` sets the usual length, and translated articles add only to the counts."""
    written, matched = written_pairs(), matched_pairs()
    # A body that came twice would find its other headline in the counts.
    taken = set(written.bodies)
    matched = matched.take([row for row, body in enumerate(matched.bodies) if body not in taken])
    corpora = native, written, matched, read("telugu-translated", "train", "extra")
    own, *more, translated = (tally_texts(corpus.bodies, corpus.headlines) for corpus in corpora)
    tally = Tally.merge([own, *more, replace(translated, sample=())])
    counts, parts = Counts(tally, preprocessing_for(Analyzer(), "te")), []
    for is_own, weight in (True, OWN_WEIGHT), (False, 1):
        sample = [each for each in counts.tally.sample if (each.row < len(own)) == is_own]
        sampled = copy(counts)
        sampled.tally = replace(counts.tally, sample=sample)
        parts += [p._replace(weights=weight * p.weights) for p in out_of_fold(sampled, None)]
    ranker = Ranker(neighbours=False).update(counts)._grow(counts, join(parts))
    return Model(ranker, counts.lexicon, HeadlineStyle.of(own), tally=None, k="auto")


def build_models() -> None:
    small = {"mr": read("marathi", "train")}  # which the base trees and the screen never read
    small |= {code: read(name, "train", "dev") for code, name in WITH_DEV.items()}
    for code, corpus in (training_parts() | small).items():
        save_model(bundled_model(code, corpus), FOLDER / code / "model.headsel", level=9)


def build_telugu() -> None:
    model = telugu_model(load_corpus("telugu").split()[0])
    save_model(model, FOLDER / "te" / "model.headsel", level=9)


if __name__ == "__main__":
    steps = {
        "trees": build_trees,
        "screen": build_screen,
        "models": build_models,
        "telugu": build_telugu,
    }
    for step in sys.argv[1:] or steps:
        steps[step]()
