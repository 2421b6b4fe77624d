from dataclasses import replace

import pytest
from scipy.sparse import csr_array

from headsel import Analyzer, Corpus, HeadlineSelector, HeadselError, compare, load_corpus
from headsel.scorers import LanguageModel, Scorer

SAMPLE = load_corpus("telugu-sample")
TRAIN, TEST = SAMPLE.split()
NAMES = ["lead", "tfidf", "bwm", "nb", "nn", "rir", "lm", "lm-literal", "lm-translation"]


def words_of(text):
    return " ".join(text.split())


def test_every_column_by_hand():
    train = Corpus(headlines=["Rain"], bodies=["Rain fell"])
    test = Corpus(headlines=["Flood hits the farms"], bodies=["The floods ruined farms today"])
    result = compare(train, test, scorers=["lead"], k=3)
    before, after = result.rows
    assert before[2:6] == pytest.approx((1 / 3, 1 / 4, 2 / 7, 2 / 7))  # the
    assert after[2:6] == pytest.approx((2 / 3, 2 / 3, 2 / 3, 2 / 7))  # flood and farm; farms
    assert result.ceiling["before"] == pytest.approx((1, 2 / 4, 2 / 3))
    assert result.ceiling["after"] == pytest.approx((1, 2 / 3, 4 / 5))
    assert compare(train, test, scorers=["lead"], k=1).ceiling["before"].recall == 1 / 4
    picks = [("floods", "stem"), ("ruined", "miss"), ("farms", "exact")]
    assert result.examples[0].picks == {"lead": picks}


@pytest.mark.parametrize("name", [*NAMES, pytest.param("ranker", marks=pytest.mark.slow)])
def test_exact_f1_is_that_of_the_words_that_a_user_sees(name):
    for row in compare(TRAIN, TEST, scorers=[name]).rows:
        selector = HeadlineSelector(name, Analyzer(preprocess=row.preprocessing == "after"))
        selector.fit(TRAIN.bodies, TRAIN.headlines)
        assert row.exact_f1 == pytest.approx(selector.score(TEST.bodies, TEST.headlines))
        assert row.exact_f1_low <= row.exact_f1 <= row.exact_f1_high


def test_an_article_scores_alike_among_any_others():
    whole = compare(TRAIN, TEST, scorers=["nn", "lm"]).by_article()
    few = compare(TRAIN, TEST.take([1, 4]), scorers=["nn", "lm"]).by_article()
    assert few == [record for record in whole if record["id"] in TEST.take([1, 4]).ids]


def test_a_selector_stands_for_its_scorer(caplog):
    selector = HeadlineSelector(LanguageModel(alpha=2)).fit(TRAIN.bodies, TRAIN.headlines)
    assert compare(SAMPLE, scorers=[selector]) == compare(SAMPLE, scorers=[LanguageModel(alpha=2)])
    assert not caplog.text
    assert compare(SAMPLE, scorers=selector.set_params(k=2)).k > 2
    assert "give k and analyzer" in caplog.text


@pytest.mark.slow
def test_folds_pool_their_articles_under_one_k():
    pooled = compare(SAMPLE, scorers=["lm"], folds=7)
    k = HeadlineSelector("lead").fit(SAMPLE.bodies, SAMPLE.headlines).k_
    total = sum(len(b) * compare(a, b, scorers=["lm"], k=k).rows[1].f1 for a, b in SAMPLE.folds(7))
    assert pooled.rows[1].f1 == pytest.approx(total / len(SAMPLE))


def test_duplicates_go_before_the_split():
    doubled = compare(SAMPLE.take([*range(len(SAMPLE)), *range(50)]), scorers=["nn"])
    assert doubled.rows == compare(SAMPLE, scorers=["nn"]).rows
    assert doubled.near_copies == []
    assert "Duplicates dropped: 50" in str(doubled)


def test_a_given_test_set_keeps_its_copies_and_reports_them():
    assert compare(SAMPLE.take(range(30)), SAMPLE.take([3, 40]), scorers=["lead"]).near_copies == [
        SAMPLE.ids[3]
    ]


def test_overlap_helps_the_nearest_neighbour_and_not_the_lead():
    clean, leaked = (compare(SAMPLE, scorers=["nn", "lead"], overlap=x) for x in (0, 0.4))
    assert len(leaked.near_copies) == round(0.4 * len(TEST))
    assert leaked.rows[0].f1 > 0.35 > 0.15 > clean.rows[0].f1
    assert leaked.rows[2].f1 == clean.rows[2].f1
    assert "40% were leaked on purpose" in str(leaked)


def test_real_gaps_are_told_from_no_gap():
    result = compare(SAMPLE, scorers={"one": "tfidf", "same": "tfidf", "weak": "nn"}, folds=3)
    p_values = {test.scorer: test.p_value for test in result.differences}
    assert result.best.exact_f1 == max(row.exact_f1 for row in result.rows)
    assert p_values["same"] == 1
    assert p_values["weak"] == pytest.approx(2 / 10_001)  # the floor, for two tests


def test_without_preprocessing_after_repeats_before_and_says_so():
    result = compare(SAMPLE, scorers=["lm", "nn"], analyzer=Analyzer("gu"))
    assert [row[2:] for row in result.rows[::2]] == [row[2:] for row in result.rows[1::2]]
    assert "the same as before (Gujarati has no stemmer or stop list here)" in words_of(str(result))
    assert result.gains == []
    assert "stop:none stemmer:none" in result.signature


def test_tags_are_stripped_on_request():
    corpus = Corpus(headlines=["Weather: భారీ వర్షం"], bodies=["భారీ వర్షం"])
    kept, stripped = (
        compare(corpus, corpus, scorers=["lead"], strip_tags=x) for x in (False, True)
    )
    assert (kept.rows[0].f1, stripped.rows[0].f1) == (0.8, 1)


@pytest.mark.slow
def test_every_setting_shows_in_the_signature():
    changes = [
        {},
        {"seed": 1},
        {"k": 3},
        {"folds": 2},
        {"overlap": 0.1},
        {"strip_tags": True},
        {"analyzer": Analyzer(stop_words=["a"])},
        {"analyzer": Analyzer(stemmer=str.upper)},
        {"scorers": [LanguageModel(alpha=2)]},
        {"train": SAMPLE.take(range(60))},
    ]
    signatures = {compare(**{"train": SAMPLE, "scorers": ["lm"], **c}).signature for c in changes}
    assert len(signatures) == len(changes)


def test_two_settings_of_a_method_get_their_own_rows_and_stay_unfitted():
    scorer = LanguageModel(alpha=2)
    frame = compare(SAMPLE, scorers=["lm", scorer]).to_frame()
    assert frame.scorer.tolist() == ["lm", "lm", "lm(alpha=2)", "lm(alpha=2)"]
    assert not hasattr(scorer, "history_")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scorers": "lm"}, "must be a list"),
        ({"scorers": []}, "at least one"),
        ({"scorers": ["bm25"]}, "no scorer 'bm25'"),
        ({"test": TEST, "folds": 2}, "not both"),
        ({"folds": 0}, "from 2 up"),
        ({"folds": 10_000}, "no more folds than articles"),
        ({"overlap": 40}, "from 0 to 1"),
        ({"overlap": float("nan")}, "from 0 to 1"),
        ({"k": 0}, "from 1 up"),
        ({"seed": -1}, "seed"),
        ({"train": SAMPLE.take([0, 0])}, "too few"),
        ({"test": SAMPLE.take([])}, "no article"),
    ],
)
def test_mistakes_are_named(options, message):
    with pytest.raises(HeadselError, match=message):
        compare(**{"train": SAMPLE, **options})


def test_a_users_scorer_gets_a_row_under_its_class_name():
    class Frequent(Scorer):
        def fit(self, counts):
            return self

        def score(self, batch):
            return batch.scores(batch.tf * 1.0)

    after = compare(TRAIN, TEST, scorers=[Frequent()]).rows[1]
    selector = HeadlineSelector(Frequent()).fit(TRAIN.bodies, TRAIN.headlines)
    assert after.scorer == "Frequent"
    assert 0 < after.exact_f1 == pytest.approx(selector.score(TEST.bodies, TEST.headlines))


def test_a_term_that_no_headline_has_is_scored_as_it_is_shown():
    class Rain(Scorer):
        def fit(self, counts):
            return self

        def score(self, batch):
            terms = map(batch.term, range(batch.counts.shape[1]))
            return csr_array([[float(term == "rain") for term in terms]])

    train = Corpus(headlines=["Storm"], bodies=["rain"])
    test = Corpus(headlines=["Rain"], bodies=["clouds"])
    assert compare(train, test, scorers=[Rain()], k=1).best.exact_f1 == 1


def test_a_users_test_part_is_not_trained_on_beside_a_given_test_set(caplog):
    own = replace(SAMPLE.take(range(9)), name="mine", parts=["train", "dev", "test"] * 3)
    result = compare(own, own, scorers=["nn"])
    assert ("6 training and 3 test" in result.title, result.near_copies) == (True, [])
    compare(own, scorers=["nn"], folds=2)
    assert "train on its test part" in caplog.text
