"""What every registered scorer promises. `attention` needs an encoder, so tests/neural has it."""

import copy
import math
import pickle

import numpy as np
import pytest
from scipy.sparse import issparse
from sklearn.base import clone

from headsel import Analyzer, HeadlineSelector, load_corpus
from headsel.scorers import Counts, Scorer, register_scorer
from headsel.scorers.registry import REGISTRY, scorer_class
from headsel.text.words import fold

SAMPLE = load_corpus("telugu-sample")
TRAIN, ARTICLES = SAMPLE.take(range(60)), SAMPLE.bodies[60:68]
NAMES = [name for name in REGISTRY if name not in ("attention", "tagger")]


@pytest.fixture(scope="module", params=NAMES)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def selector(name):
    return HeadlineSelector(name).fit(TRAIN.bodies, TRAIN.headlines)


@pytest.fixture(scope="module")
def selected(selector):
    return selector.select(ARTICLES, k=5)


def test_up_to_k_distinct_words_best_first(selected):
    assert len(selected) == len(ARTICLES)
    for words in selected:
        scores = [item.score for item in words]
        assert 1 <= len(words) == len({fold(item.word) for item in words}) <= 5
        assert scores == sorted(scores, reverse=True)
        assert all(type(score) is float and math.isfinite(score) for score in scores)


def test_words_are_spelt_as_in_the_article_or_else_as_in_a_headline(selected):
    for article, words in zip(ARTICLES, selected, strict=True):
        for item in words:
            assert all(article[start:end] == item.word for start, end in item.spans)
            assert item.spans or any(item.word in headline for headline in TRAIN.headlines)


def test_a_smaller_k_gives_the_start_of_a_larger_one(selector, selected):
    assert selector.select(ARTICLES, k=2) == [words[:2] for words in selected]


def test_an_article_gets_the_same_result_in_any_batch(selector, selected):
    assert [selector.select([article], k=5)[0] for article in ARTICLES] == selected
    assert selector.select(ARTICLES[::-1], k=5) == selected[::-1]
    assert selector.select(["", ARTICLES[0], "!!!", "zzz qqq"], k=5)[1] == selected[0]


@pytest.mark.parametrize("together", [True, False])
def test_articles_with_nothing_to_go_on_still_get_a_record(selector, together):
    texts = ["", "!!!", "ఝఝఝ ఢఢఢ ఝఝఝ"]
    found = selector.select(texts) if together else [selector.select([t])[0] for t in texts]
    assert found[:2] == [[], []]
    assert all(math.isfinite(item.score) for item in found[2])


def test_no_articles_give_no_records(selector):
    assert selector.select([]) == []


def test_unseen_words_stay_selectable(name, selector):
    expected = set() if name in {"nb", "nn", "rir", "lm-translation"} else {"ఝఝఝ", "ఢఢఢ"}
    assert set(selector.predict(["ఝఝఝ ఢఢఢ"])[0]) == expected


def test_a_huge_k_gives_no_word_twice(selector):
    (words,) = selector.select(ARTICLES[:1], k=10**30)
    assert 0 < len(words) == len({fold(item.word) for item in words})


def test_two_training_articles_are_enough(name):
    selector = HeadlineSelector(name).fit(TRAIN.bodies[:2], TRAIN.headlines[:2])
    assert selector.select(TRAIN.bodies[:1])[0]


def test_select_gives_the_best_of_score(selector, selected):
    counts = Counts.from_texts(TRAIN.bodies, TRAIN.headlines)
    scores = selector.scorer_.score(counts.batch(ARTICLES))
    for row, words in enumerate(selected):
        best = sorted(scores[[row]].data, reverse=True)[:5]
        assert [item.score for item in words] == best


@pytest.mark.slow
def test_overriding_score_changes_the_picks(name, selected):
    class Reversed(scorer_class(name)):
        def score(self, batch):
            return -super().score(batch)

    selector = HeadlineSelector(Reversed()).fit(TRAIN.bodies, TRAIN.headlines)
    for usual, words in zip(selected, selector.select(ARTICLES, k=5), strict=True):
        assert usual[0].score > 0 >= words[0].score


class Holder(Scorer):
    """Passes every call of the protocol on."""

    def __init__(self, inner):
        self.inner = inner

    def fit(self, counts):
        self.inner_ = clone(self.inner).fit(counts)
        return self

    def update(self, counts):
        self.inner_.update(counts)
        return self

    def score(self, batch):
        return self.inner_.score(batch)

    def score_forms(self, batch):
        return self.inner_.score_forms(batch)

    def explain(self, batch, picks):
        return self.inner_.explain(batch, picks)


@pytest.mark.slow
def test_a_scorer_that_holds_it_loses_nothing(name, selector, tmp_path):
    register_scorer("holder", Holder)
    held = HeadlineSelector(Holder(scorer_class(name)())).fit(TRAIN.bodies, TRAIN.headlines)
    held.save(tmp_path / "model")
    held, plain = HeadlineSelector.load(tmp_path / "model"), copy.copy(selector)
    assert held.select(ARTICLES, explain=True) == plain.select(ARTICLES, explain=True)
    for each in held, plain:
        each.partial_fit(SAMPLE.bodies[70:80], SAMPLE.headlines[70:80])
    assert held.select(ARTICLES) == plain.select(ARTICLES)


def test_explaining_adds_reasons_and_changes_nothing_else(selector, selected):
    explained = selector.select([*ARTICLES, ""], k=5, explain=True)
    assert explained.pop() == []
    for plain, words in zip(selected, explained, strict=True):
        assert [(w.word, w.score, w.spans) for w in words] == [
            (w.word, w.score, w.spans) for w in plain
        ]
        assert all(w.reasons for w in words)
        assert not any(w.reasons for w in plain)


def test_a_clone_is_unfitted_and_fits_to_the_same_model(selector, selected):
    fresh = clone(selector)
    assert not hasattr(fresh, "scorer_")
    assert fresh.fit(TRAIN.bodies, TRAIN.headlines).select(ARTICLES, k=5) == selected


@pytest.mark.slow
def test_pickling(selector, selected):
    assert pickle.loads(pickle.dumps(selector)).select(ARTICLES, k=5) == selected


@pytest.mark.slow
def test_saving_and_loading(selector, tmp_path):
    selector.save(tmp_path / "model")
    loaded = HeadlineSelector.load(tmp_path / "model")
    assert loaded.select(ARTICLES, explain=True) == selector.select(ARTICLES, explain=True)
    assert loaded.scorer_.get_params() == selector.scorer_.get_params()


@pytest.mark.slow
def test_updating_a_saved_model_gives_the_counts_of_one_fit(name, selector, selected, tmp_path):
    HeadlineSelector(name).fit(TRAIN.bodies[:40], TRAIN.headlines[:40]).save(tmp_path / "model")
    updated = HeadlineSelector.load(tmp_path / "model")
    updated.partial_fit(TRAIN.bodies[40:], TRAIN.headlines[40:])
    ours, whole = updated.model_.lexicon, selector.model_.lexicon
    assert (updated.n_articles_, updated.k_, ours.terms) == (60, selector.k_, whole.terms)
    np.testing.assert_array_equal(ours.frequencies, whole.frequencies)
    if name == "ranker":  # it keeps the trees of its first 40 articles
        assert all(updated.select(ARTICLES))
    else:
        assert updated.select(ARTICLES, k=5) == selected


def test_usable_without_a_selector_and_leaves_its_inputs_alone(name):
    counts = Counts.from_texts(TRAIN.bodies, TRAIN.headlines, Analyzer(preprocess=False))
    batch = counts.batch(ARTICLES)
    inputs = counts.bodies, counts.headlines, batch.counts
    before = [table.toarray() for table in inputs]
    scorer = scorer_class(name)()
    parameters = scorer.get_params()

    assert scorer.fit(counts) is scorer
    scores = scorer.score(batch)

    assert issparse(scores)
    assert scores.shape[0] == len(ARTICLES)
    assert scores.max() > 0
    assert scorer.get_params() == parameters
    for table, old in zip(inputs, before, strict=True):
        np.testing.assert_array_equal(table.toarray(), old)
