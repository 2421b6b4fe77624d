"""Baselines, pairs, seeds, other systems' output, and what a comparison says of itself."""

import io
import json
from statistics import fmean, stdev

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from headsel import Corpus, HeadlineSelector, HeadselError, compare, load_corpus
from headsel.evaluation import Predictions
from headsel.evaluation.statistics import paired_p_values
from headsel.scorers import LanguageModel, Ranker, Scorer

SAMPLE = load_corpus("telugu-sample").take(range(45))
TRAIN, TEST = SAMPLE.split()


class Noise(Scorer):
    def __init__(self, seed=0):
        self.seed = seed

    def score(self, batch):
        return batch.scores(np.random.RandomState(self.seed).rand(len(batch.tf)))


class Holder(Scorer):
    def fit(self, counts):
        self.ranker_ = Ranker().fit(counts)
        return self

    def score(self, batch):
        return self.ranker_.score(batch)


def perfect(corpus, ids=None):
    return Predictions([[headline] for headline in corpus.headlines], ids)


def cells(result, name):
    return next(line for line in str(result).splitlines() if line.startswith(f"{name} ")).split()


def test_the_one_p_column_tests_the_exact_figures_shown():
    result = compare(SAMPLE, scorers=["tfidf", "lead"])
    after = result.per_article().query("preprocessing == 'after'")
    scores = after.pivot(index="id", columns="scorer", values="exact_f1").loc[TEST.ids]
    worse, best = scores.mean().sort_values().index
    (p_value,) = paired_p_values((scores[worse] - scores[best]).to_numpy()[None], 0)
    assert cells(result, "method")[-3:] == ["p", "vs", best]
    assert cells(result, "method").count("p") == 1
    assert (cells(result, best)[-1], cells(result, worse)[-1]) == ("best", f"{p_value:.3f}")
    assert result.to_dict()["differences"][0]["p_value"] == p_value
    in_csv = pd.read_csv(io.StringIO(result.render("csv")))
    for frame in in_csv, result.to_frame():
        assert frame.p_value.dropna().tolist() == pytest.approx([p_value])
    assert "p" not in cells(compare(SAMPLE, scorers=["lead"]), "method")


def test_a_baseline_is_matched_by_preprocessing_and_leaves_the_old_keys():
    scorers = ["lead", "lm(alpha=2)", "nn"]
    plain, result = (
        compare(SAMPLE, scorers=scorers),
        compare(SAMPLE, scorers=scorers, baseline="LM"),
    )
    rows = json.loads(result.render("json"))["rows"]
    assert [row._replace(note="") for row in plain.rows[:2]] + plain.rows[2:] == result.rows
    for row, base in zip(rows, rows[2:4] * 3, strict=True):
        assert row["difference"] == pytest.approx(row["exact_f1"] - base["exact_f1"])
        assert (row["p_baseline"] is None) == (row is base)
    assert "p vs lm(alpha=2)" in result.render("latex")
    assert "lead (baseline)" not in result.render("latex")


@settings(max_examples=15)
@given(st.lists(st.lists(st.booleans(), min_size=4, max_size=4), max_size=3))
def test_every_pair_comes_once_with_the_better_first(hits):
    corpus = Corpus(headlines=["rain"] * 4, bodies=["rain", "wind", "hail", "snow"])
    systems = {str(i): Predictions([["rain" * hit] for hit in own]) for i, own in enumerate(hits)}
    pairs = compare(corpus, corpus, scorers=["lead"], predictions=systems, all_pairs=True).pairs
    assert (
        len({frozenset(pair[:2]) for pair in pairs})
        == len(pairs)
        == len(hits) * (len(hits) + 1) / 2
    )
    assert all(p.difference > -1e-12 and p.low <= p.high and 0 < p.p_value <= 1 for p in pairs)


@pytest.mark.parametrize(
    "output_format", ["table", "markdown", "latex", pytest.param("html", marks=pytest.mark.slow)]
)
def test_further_tables_follow_the_first(output_format):
    result = compare(SAMPLE, scorers=["lead", "nn"], all_pairs=True, seeds=2)
    assert "every pair" in result.render(output_format)
    assert "over the seeds 0, 1" in result.render(output_format)


def test_seeds_are_separate_runs_with_their_own_split_and_scorer_seed():
    result = compare(SAMPLE, scorers=[Noise()], seeds=3, seed=4)
    f1 = [compare(SAMPLE, scorers=[Noise(s)], seed=s).rows[1].exact_f1 for s in (4, 5, 6)]
    assert result.spread[1][2:] == (f1, fmean(f1), stdev(f1))
    assert result.to_dict()["seeds"] == [4, 5, 6] == result.per_article().seed.unique().tolist()


@pytest.mark.parametrize("options", [{}, {"folds": 4}, {"seeds": 2}, {"overlap": 0.5}])
@pytest.mark.parametrize("ids", [None, SAMPLE.ids])
def test_predictions_meet_their_own_articles_under_any_split(options, ids):
    result = compare(
        SAMPLE, scorers=["lead"], predictions={"true": perfect(SAMPLE, ids)}, **options
    )
    assert set(result.per_article().query("scorer == 'true'").exact_f1) == {1}


def test_a_scorers_own_words_score_as_it_does(cli, tmp_path):
    pd.DataFrame({"headline": SAMPLE.headlines, "body": SAMPLE.bodies}).to_csv(
        corpus := tmp_path / "all.csv", index=False
    )
    HeadlineSelector("lm").fit(TRAIN.bodies, TRAIN.headlines).save(model := tmp_path / "model")
    words = cli("select", "--model", model, "--format", "jsonl", corpus).stdout
    options = "--predictions", "Again=-", "--baseline", "again", "--format", "json"
    printed = cli("compare", "--corpus", corpus, "--scorers", "lm", *options, input=words).stdout
    own, again = json.loads(printed)["rows"][1::2]
    assert (own["f1"], own["difference"], own["p_baseline"]) == (again["f1"], 0, 1)


def test_only_a_given_k_cuts_predictions_and_the_signature_sees_it():
    whole, cut = (
        compare(TRAIN, TEST, scorers=["lead"], predictions={"true": perfect(TEST)}, k=k)
        for k in ("auto", 2)
    )
    assert (whole.rows[2].recall, cut.rows[2].precision, cut.words_given) == (1, 1, {"true": 2})
    assert len({r.signature.split("predictions:")[1] for r in (whole, cut)}) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"predictions": {"lead": perfect(TEST)}}, "another name"),
        ({"predictions": {"a": perfect(TEST)}, "seeds": 2}, "each seed tests others"),
        ({"predictions": {"a": perfect(TEST.take([0]))}}, "^a: .* each test article$"),
        ({"predictions": {"a": ["rain"]}}, "Predictions or a file"),
    ],
)
def test_predictions_that_do_not_fit_are_refused(options, message):
    with pytest.raises(HeadselError, match=message):
        compare(SAMPLE, scorers=["lead"], **options)


@pytest.mark.parametrize("name", ["scores.csv", "scores.jsonl"])
def test_per_article_scores_keep_their_ids_over_folds(tmp_path, name):
    result = compare(SAMPLE, scorers=["lead"], folds=4, k=5)
    result.save_per_article(path := tmp_path / name)
    saved = pd.read_csv(path) if name.endswith("csv") else pd.read_json(path, lines=True)
    unfolded = compare(SAMPLE, SAMPLE, scorers=["lead"], k=5).per_article()
    pd.testing.assert_frame_equal(saved.astype({"id": str}), unfolded)


@pytest.mark.slow
def test_seen_articles_are_named_for_the_scorers_that_they_touch(data):
    known = load_corpus("mrhead").split_with_dev()[0].take(range(2))
    plain, held = (compare(TRAIN, known, scorers=[scorer]) for scorer in ("lead", Holder()))
    assert "base-trees" not in plain.to_dict()["seen"]
    assert held.to_dict()["seen"]["base-trees"] == known.ids
    assert "base trees were trained on 2 of the 2 test articles" in str(held)
    assert "xgboost:" not in plain.signature
    assert f"xgboost:{pytest.importorskip('xgboost').__version__}" in held.signature


def test_the_signature_has_what_training_chose():
    signature = compare(SAMPLE, scorers=["lm", "lm-literal", LanguageModel(alpha=2)]).signature
    assert " chosen:lm.alpha=64/64,lm-literal.iterations=4/4 " in signature


def test_a_body_in_a_headlines_place_leaves_k_as_the_model_has_it():
    train = Corpus(headlines=[*TRAIN.headlines[1:], "rain " * 500], bodies=TRAIN.bodies)
    model = HeadlineSelector("lead").fit(train.bodies, train.headlines)
    assert compare(train, TEST, scorers=["lead"]).k == model.k_ < 12
