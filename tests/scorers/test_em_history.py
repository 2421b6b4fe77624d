"""The EM scorers keep a true record of their iterations."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel import Analyzer, HeadselError, load_corpus
from headsel.scorers import Counts, LanguageModel, LiteralLanguageModel, TranslationModel

each_em_scorer = pytest.mark.parametrize(
    "kind", [LanguageModel, LiteralLanguageModel, TranslationModel]
)


@pytest.fixture(scope="module")
def counts():
    sample = load_corpus("telugu-sample")
    return Counts.from_texts(sample.bodies, sample.headlines)


def assert_never_falls(history):
    objectives = [step.objective for step in history]
    assert np.isfinite(objectives).all()
    assert all(later >= earlier - 1e-9 for earlier, later in pairwise(objectives))


@each_em_scorer
def test_one_iteration_against_twenty(kind, counts):
    one, twenty = (kind(iterations=n, tolerance=0).fit(counts) for n in (1, 20))
    assert [step.iteration for step in one.history_] == [1]
    assert [step.iteration for step in twenty.history_] == list(range(1, 21))
    assert twenty.history_[0][:3] == one.history_[0][:3]
    assert twenty.history_[-1].objective > one.history_[0].objective
    assert all(step.seconds >= 0 for step in twenty.history_)
    assert_never_falls(twenty.history_)


@each_em_scorer
def test_convergence_is_not_declared_at_once(kind, counts):
    assert not kind(iterations=1).fit(counts).converged_
    assert len(kind(iterations=20).fit(counts).history_) > 2


@each_em_scorer
def test_it_stops_at_the_first_change_within_the_tolerance(kind, counts):
    scorer = kind(iterations=500, tolerance=0.02).fit(counts)
    *earlier, last = (step.change for step in scorer.history_)
    assert scorer.converged_
    assert last < 0.02 <= min(earlier)


def test_the_change_is_the_largest_in_any_importance(counts):
    two, three = (LanguageModel(iterations=n).fit(counts) for n in (2, 3))
    assert three.history_[-1].change == np.abs(three.importance_ - two.importance_).max()


@each_em_scorer
def test_the_callback_sees_each_iteration_ready_to_score(kind, counts):
    batch, seen = counts.batch(load_corpus("telugu-sample").bodies[:1]), []
    scorer = kind(iterations=2)
    scorer.fit(counts, lambda step: seen.append((step, scorer.score(batch).sum())))
    assert [step for step, _ in seen] == scorer.history_
    assert seen[0][1] == kind(iterations=1).fit(counts).score(batch).sum()


texts = st.lists(st.sampled_from("abcde"), min_size=1, max_size=5).map(" ".join)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "scorer",
    [LanguageModel(30), LanguageModel(30, alpha=0), LiteralLanguageModel(30), TranslationModel(30)],
    ids=repr,
)
@given(st.lists(st.tuples(texts.map("{}.".format), texts), min_size=1, max_size=5))
def test_the_objective_never_falls_on_any_corpus(scorer, pairs):
    counts = Counts.from_texts(*zip(*pairs, strict=True), Analyzer(preprocess=False))
    assert_never_falls(scorer.fit(counts).history_)


@pytest.mark.parametrize(
    ("option", "value"),
    [
        *[("iterations", value) for value in (0, 2.5, "4", None)],
        *[("tolerance", value) for value in (-1, float("nan"), "0.1", None)],
        *[("alpha", value) for value in (-1, float("inf"), "8", None)],
    ],
)
def test_a_bad_option_is_named(option, value, counts):
    with pytest.raises(HeadselError, match=option):
        LanguageModel(**{option: value}).fit(counts)
