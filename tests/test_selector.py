"""`HeadlineSelector`: what its user sees, and how it fits in with scikit-learn and pandas."""

import pickle
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from headsel import Analyzer, HeadlineSelector, HeadselError, Word, compare, load_corpus
from headsel.common import limits
from headsel.scorers import LanguageModel, Scorer

SAMPLE = load_corpus("telugu-sample")
TRAIN, TEST = SAMPLE.take(range(40)), SAMPLE.take(range(40, 46))


@pytest.fixture(scope="module")
def selector():
    return HeadlineSelector("tfidf").fit(TRAIN.bodies, TRAIN.headlines)


def test_a_repeated_word_is_picked_once(selector):
    (words,) = selector.select(["పంట పంట పంట నష్టం"], k=3)
    assert [(item.word, item.spans) for item in words] == [
        ("పంట", ((0, 3), (4, 7), (8, 11))),
        ("నష్టం", ((12, 17),)),
    ]


def test_spellings_with_and_without_zwnj_match_and_the_article_s_is_shown():
    selector = HeadlineSelector("bwm").fit(["మంటలు బస్\u200cలో"], ["బస్లో"])
    assert selector.select(["మంటలు బస్\u200cలో"], k=1) == [[Word("బస్\u200cలో", 1.0, ((6, 12),))]]
    assert selector.score(["మంటలు బస్\u200cలో"], ["బస్లో"]) == 1


@pytest.mark.parametrize(
    ("article", "shown"),
    [
        ("రైతులకు రైతులు రైతులు", "రైతులు"),
        ("రైతులకు రైతులు", "రైతులకు"),
        ("ISRO Isro Isro", "Isro"),
        ("ISRO Isro", "ISRO"),
    ],
)
def test_the_commonest_form_is_shown_and_the_earliest_on_a_tie(selector, article, shown):
    assert selector.predict([article]) == [[shown]]


def test_a_word_from_outside_is_shown_as_headlines_most_often_write_it():
    headlines = ["flooding", "Floods", "Floods", "floods"]
    selector = HeadlineSelector("nb").fit(["rain"] * 4, headlines)
    assert selector.select(["rain"]) == [[Word("Floods", 1.0, ())]]


def test_ties_go_to_the_earlier_word(selector):
    assert selector.predict(["ఢఢఢ ఝఝఝ", "ఝఝఝ ఢఢఢ"]) == [["ఢఢఢ", "ఝఝఝ"], ["ఝఝఝ", "ఢఢఢ"]]


def test_spans_count_code_points_of_the_text_as_given(selector):
    assert selector.select(["😀 ర\u0c46\u0c56తు\r\nఝఝఝ"], k=1)[0][0].spans == ((9, 12),)


def test_reasons_are_the_counts():
    selector = HeadlineSelector("lead").fit(["rain", "rain", "fair"], ["rain", "storm", "rain"])
    rain, hail = selector.select(["The rain, rains and hail"], k=2, explain=True)[0]
    assert rain.reasons == (
        "used 2 times, first as word 2",
        "of 3 training articles, the body has it in 2, the headline in 2 and both in 1",
    )
    assert hail.reasons == ("used once, as word 5", "new: no training article has it")


def test_auto_k_is_the_mean_headline_length_before_preprocessing():
    bodies, headlines = ["rain", "fair"], ["The rain of the year", "Fair"]
    assert HeadlineSelector("lead").fit(bodies, headlines).k_ == 3
    fixed = HeadlineSelector("lead", k=1).fit(bodies, headlines)
    counts = [len(fixed.select(["red green blue pink grey"], k)[0]) for k in (None, 2, "auto")]
    assert counts == [1, 2, 3]


@pytest.mark.parametrize("k", [0, -1, 2.0, "3", True])
def test_a_bad_k(selector, k):
    with pytest.raises(HeadselError, match="k must be a whole number"):
        selector.select(["పంట"], k=k)
    with pytest.raises(HeadselError, match="k must be a whole number"):
        HeadlineSelector("lead", k=k).fit(["rain"], ["rain"])


@pytest.mark.parametrize(
    "wrong", ["పంట నష్టం", b"rain", None, {"body": "rain"}, pd.DataFrame({"body": ["rain"]})]
)
def test_anything_but_a_list_of_texts_raises(selector, wrong):
    with pytest.raises(HeadselError, match="bodies must be a list of texts"):
        selector.select(wrong)
    with pytest.raises(HeadselError, match="bodies must be a list of texts"):
        clone(selector).fit(wrong, ["rain"])
    with pytest.raises(HeadselError, match="headlines must be a list of texts"):
        clone(selector).fit(["rain"], wrong)


@pytest.mark.parametrize(
    ("bodies", "headlines", "message"),
    [
        (["rain", "fair", "hail"], ["rain"], "3 bodies but 1 headline"),
        (["rain", 7], ["rain", "fair"], r"bodies\[1\] is 7"),
        ([], [], "at least one article"),
        (["!!!"], ["rain"], "bodies hold no words"),
        (["rain"], ["the"], "headlines hold no words, or only stop words"),
    ],
)
def test_articles_that_cannot_be_learned_from(bodies, headlines, message):
    with pytest.raises(HeadselError, match=message):
        HeadlineSelector("lm").fit(bodies, headlines)


def test_an_article_past_the_limit(selector):
    with pytest.raises(HeadselError, match=r"bodies\[1\] has 2,000,001 characters"):
        selector.select(["", "a" * (limits.MAX_ARTICLE_CHARACTERS + 1)])


def test_articles_with_no_headline_or_body_are_skipped_in_one_notice(caplog):
    selector = HeadlineSelector("lm").fit(["rain", " ", "fair"], ["rain", "hail", ""])
    assert selector.n_articles_ == 1
    assert caplog.messages == ["skipped 2 of 3 articles for having no headline or no body"]


def test_an_unknown_scorer_lists_the_known_ones():
    with pytest.raises(HeadselError, match=r"no scorer 'bm25'.*tfidf"):
        HeadlineSelector("bm25").fit(["rain"], ["rain"])


def test_it_must_be_fitted_first(tmp_path):
    with pytest.raises(NotFittedError):
        HeadlineSelector("lm").select(["rain"])
    with pytest.raises(NotFittedError):
        HeadlineSelector("lm").save(tmp_path / "model")


def test_another_script_gets_one_notice(caplog):
    selector = HeadlineSelector("lead").fit(TRAIN.bodies, TRAIN.headlines)
    selector.select(["ISRO ప్రయోగం విజయవంతం", "2024", ""])
    assert not caplog.messages
    assert selector.predict(["சென்னையில் மழை"] * 2) == [["சென்னையில்", "மழை"]] * 2
    selector.select(["மழை"])
    (notice,) = caplog.messages
    assert "Tamil script" in notice


@pytest.mark.parametrize(
    "container",
    [
        tuple,
        iter,
        np.array,
        lambda texts: pd.Series(texts, index=range(len(texts), 0, -1)),
        lambda texts: pd.Series(texts, dtype="string[pyarrow]"),
    ],
    ids=["tuple", "iterator", "array", "series", "arrow series"],
)
def test_any_sequence_of_texts(selector, container):
    other = clone(selector).fit(container(TRAIN.bodies), container(TRAIN.headlines))
    assert other.select(container(TEST.bodies)) == selector.select(TEST.bodies)


def test_a_clone_has_the_parameters_and_none_of_the_state():
    scorer = LanguageModel(iterations=2)
    original = HeadlineSelector(scorer, Analyzer(stop_words=["ఈ"]), k=3)
    copy = clone(original.fit(TRAIN.bodies, TRAIN.headlines))
    parameters = copy.get_params()
    assert (parameters["scorer__iterations"], parameters["analyzer__stop_words"]) == (2, ["ఈ"])
    assert not hasattr(copy, "scorer_")
    assert not hasattr(scorer, "history_")
    assert len(original.scorer_.history_) == 2


@pytest.mark.slow
def test_grid_search():
    frame = pd.DataFrame({"body": TRAIN.bodies, "headline": TRAIN.headlines})
    grid = {"scorer__alpha": [0.5, 8], "analyzer__preprocess": [False, True], "k": [1, 6]}
    search = GridSearchCV(HeadlineSelector(LanguageModel(), Analyzer()), grid, cv=2)
    search.set_params(error_score="raise").fit(frame.body, frame.headline)
    assert len(set(search.cv_results_["mean_test_score"])) > 4
    assert search.best_estimator_.scorer_.alpha == search.best_params_["scorer__alpha"]
    assert {len(words) for words in search.predict(TEST.bodies)} == {search.best_params_["k"]}


def test_a_search_reaches_a_named_scorer_and_its_best_can_be_compared():
    grid = {"scorer__alpha": [0.5, 64], "analyzer__stop_words": [["ఈ"]]}
    named = HeadlineSelector("lm(iterations=2)")
    search = GridSearchCV(named, grid, cv=2, error_score="raise").fit(TRAIN.bodies, TRAIN.headlines)
    best = search.best_estimator_
    assert len(set(search.cv_results_["mean_test_score"])) == 2
    assert (best.scorer_.alpha, best.scorer_.iterations) == (
        search.best_params_["scorer__alpha"],
        2,
    )
    assert (named.scorer, named.analyzer) == ("lm(iterations=2)", None)
    assert "HeadlineSelector" in search._repr_html_()
    assert f"alpha={best.scorer_.alpha}" in str(compare(SAMPLE, scorers=[best]))


def test_cross_validation_scores_each_fold():
    folds = cross_val_score(HeadlineSelector("tfidf"), TRAIN.bodies, TRAIN.headlines, cv=2)
    by_hand = HeadlineSelector("tfidf").fit(TRAIN.bodies[20:], TRAIN.headlines[20:])
    assert folds[0] == by_hand.score(TRAIN.bodies[:20], TRAIN.headlines[:20])


@pytest.mark.parametrize("name", ["kk", "k__alpha", "scorer__alfa"])
def test_an_unknown_parameter_is_named(name):
    with pytest.raises(HeadselError, match=f"no parameter '{name.removeprefix('scorer__')}'"):
        HeadlineSelector("lm").set_params(**{name: 1})


def test_score_is_the_mean_exact_f1():
    selector = HeadlineSelector("lead", k=2).fit(["rain"], ["rain"])
    # One word of two is right in the first; in the second, floods is not flood.
    assert selector.score(["rain falls", "floods"], ["Rain stops", "flood"]) == (0.5 + 0) / 2


def test_a_pickled_selector_selects_and_updates_alike(selector):
    copy = pickle.loads(pickle.dumps(selector))
    assert copy.select(TEST.bodies) == selector.select(TEST.bodies)
    assert copy.partial_fit(TEST.bodies, TEST.headlines).n_articles_ == 46


def test_fit_forgets_what_came_before(selector):
    refitted = HeadlineSelector("tfidf").fit(["rain"], ["rain"]).fit(TRAIN.bodies, TRAIN.headlines)
    assert refitted.select(TEST.bodies) == selector.select(TEST.bodies)


words = st.sampled_from(["రైతు", "రైతులకు", "బస్\u200cలో", "బస్లో", "వర్షం", "ISRO", "Isro", "2.5"])
texts = st.lists(words, min_size=1, max_size=5).map(" ".join)


def bags(pair):
    """An update skips an article whose words the model has counted, in whatever order."""
    return tuple(" ".join(sorted(text.lower().replace("\u200c", "").split())) for text in pair)


@pytest.mark.slow
@given(
    st.sampled_from(["tfidf", "nb", "nn", "lm"]),
    st.lists(st.tuples(texts, texts), min_size=1, max_size=8, unique_by=bags),
    st.sets(st.integers(1, 8)),
    texts,
)
def test_fitting_in_pieces_equals_fitting_at_once(scorer, pairs, cuts, article):
    bodies, headlines = zip(*pairs, strict=True)
    whole = HeadlineSelector(scorer, Analyzer("te")).fit(bodies, headlines)
    pieces = clone(whole)
    for start, end in pairwise([0, *sorted(cuts), len(pairs)]):  # the last may be empty
        pieces.partial_fit(bodies[start:end], headlines[start:end])
    assert (pieces.n_articles_, pieces.k_) == (whole.n_articles_, whole.k_)
    articles = [article, *bodies]
    assert pieces.select(articles, explain=True) == whole.select(articles, explain=True)


class Given(Scorer):
    """A user's own scorer, which returns whatever its function makes of the batch."""

    def __init__(self, function):
        self.function = function

    def score(self, batch):
        return self.function(batch)


def pick_with(function):
    selector = HeadlineSelector(Given(function), k=2).fit(["rains fell"], ["storm"])  # a to z
    return selector.predict(["hail wind wind"])[0]


def test_an_own_scorer_may_use_negative_scores_and_any_training_word():
    assert pick_with(lambda batch: batch.scores(-batch.tf)) == ["hail", "wind"]
    assert pick_with(lambda batch: csr_array([[0, 2, 1]])) == ["rains", "storm"]


def test_an_own_scorer_s_repeated_entries_add_up():
    repeated = csr_array(([1, 1, 1.5], [1, 1, 2], [0, 3]), shape=(1, 3))
    assert pick_with(lambda batch: repeated) == ["rains", "storm"]


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda batch: batch.tf, "Given.score must return a sparse matrix"),
        (lambda batch: csr_array((2, 3)), "a row for each article"),
        (lambda batch: csr_array(np.ones((1, 50))), "a column for each term"),
        (lambda batch: batch.scores(batch.tf * np.nan), "not a finite number"),
    ],
)
def test_an_own_scorer_s_mistake_is_named(function, message):
    with pytest.raises(HeadselError, match=message):
        pick_with(function)


def test_a_pipeline_reaches_a_scorers_parameters():
    lower = FunctionTransformer(lambda texts: [text.lower() for text in texts])
    pipeline = make_pipeline(lower, HeadlineSelector(LanguageModel()))
    pipeline = clone(pipeline).set_params(headlineselector__scorer__alpha=2)
    assert pipeline.fit(["Rain wind", "Wind"], ["rain", "gale"]).predict(["Rain"]) == [["rain"]]
    assert repr(pipeline[-1].scorer_) == "LanguageModel(alpha=2)"
