"""From raw text to chosen words, as a ratio to what a user would otherwise run."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import peers
import pytest

from headsel import Analyzer, HeadlineSelector, compare, load_corpus

K = 7
SIX_METHODS = ["tfidf", "bwm", "nb", "nn", "rir", "lm"]


def test_tfidf_against_scikit_learn(race, tamil):
    train, extra, test = tamil["train"], tamil["extra"], tamil["test"].bodies
    bodies, headlines = train.bodies + extra.bodies, train.headlines + extra.headlines
    share = race(
        lambda: HeadlineSelector("tfidf").fit(bodies, headlines).select(test, K),
        lambda: peers.sklearn_tfidf(bodies, test, K),
    )
    assert share <= 1 / 3.5


@pytest.mark.parametrize("stemmer", [None, lambda word: word[:6]], ids=["default", "stemmed"])
def test_six_methods_cost_three_tfidfs(race, tamil, stemmer):
    """The whole of `compare`, so ours also pays for scoring, intervals and significance.

    Tamil has no stemmer, so by default "after" is "before" and runs once. A stand-in forces both.
    """
    train, test, analyzer = tamil["train"], tamil["test"], Analyzer(stemmer=stemmer)
    share = race(
        lambda: compare(train, test, scorers=SIX_METHODS, k=K, analyzer=analyzer),
        lambda: peers.sklearn_tfidf(train.bodies, test.bodies, K),
    )
    assert share <= 3


def test_ranker_against_yake(race, tamil, tmp_path):
    """The model is loaded afresh each round, so its indexes and trees are built on the clock."""
    pytest.importorskip("yake")
    train, test, model = tamil["train"], tamil["test"].bodies, tmp_path / "ranker.headsel"
    HeadlineSelector("ranker").fit(train.bodies, train.headlines).save(model)
    share = race(
        lambda selector: selector.select(test, K),
        lambda: peers.yake_words(test, K, "ta"),
        prepare=lambda: (HeadlineSelector.load(model),),
        rounds=3,
    )
    assert share <= 1 / 12


def test_explaining_at_most_doubles_the_time(race, tamil):
    train, test = tamil["train"], tamil["test"].bodies
    select = partial(HeadlineSelector("ranker").fit(train.bodies, train.headlines).select, test, K)
    assert race(partial(select, explain=True), select) <= 2


def process(*command):
    return partial(subprocess.run, command, check=True, capture_output=True)


HEADSEL = Path(sys.executable).with_name("headsel")
IMPORT_SKLEARN = process(sys.executable, "-c", "import sklearn.feature_extraction.text")


def test_help_starts_in_half_an_import(race):
    assert race(process(HEADSEL, "--help"), IMPORT_SKLEARN) <= 0.5


def test_one_article_takes_less_than_an_import(race, tmp_path):
    article = tmp_path / "article.txt"
    article.write_text(load_corpus("telugu-sample").bodies[0], encoding="utf-8")
    assert race(process(HEADSEL, "select", article), IMPORT_SKLEARN, rounds=7) <= 0.7
