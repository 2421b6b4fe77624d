import json
import sys
from statistics import fmean, stdev

import pandas
import pytest

from headsel import HeadlineSelector, HeadselError, load_corpus
from headsel.corpora import Corpus
from headsel.evaluation import Predictions, score_headlines
from headsel.experiment import compare_generators, evaluate
from headsel.generation import make_generator

TOWNS = "Guntur", "Eluru", "Kadapa", "Nellore", "Ongole", "Tenali", "Kurnool", "Tirupati"
REFERENCES = [(f"Rain shuts schools in {t}", f"{t} pupils stay home after rain") for t in TOWNS]
NEWS = Corpus(
    headlines=[own[0] for own in REFERENCES],
    bodies=[f"Officials said that rain fell on {town} all night." for town in TOWNS],
    references=REFERENCES,
)
SHORT = [[f"{town} rain", "Schools shut"] for town in TOWNS]


@pytest.fixture(scope="module")
def result():
    seeds = [Predictions(REFERENCES), Predictions(SHORT)]
    return compare_generators(
        {"perfect": seeds[0], "short": seeds[1], "mixed": seeds}, NEWS, all_pairs=True, outputs=1
    )


def test_each_row_is_score_headlines_and_seeds_give_a_mean_and_spread(result):
    opening, perfect, short, mixed = result.rows
    assert opening["system"] == "opening"
    alone = score_headlines(SHORT, REFERENCES)
    for key in ("positions", "mean", "bleu", "rouge_l", "p_bleu", "hmean"):
        assert short[key] == alone[key]
    for key in ("bleu", "chrf", "rouge_l", "exact_f1"):
        both = perfect[key], short[key]
        assert [run[key] for run in mixed["runs"]] == pytest.approx(both)
        assert (mixed[key], mixed[f"{key}_sd"]) == pytest.approx((fmean(both), stdev(both)))
        assert mixed[f"{key}_low"] - 1e-9 <= mixed[key] <= mixed[f"{key}_high"] + 1e-9
    assert result.references["p_bleu"] == pytest.approx(perfect["p_bleu"])


def test_tests_are_against_the_baseline_or_between_all_pairs(result):
    assert [test["against"] for test in result.tests] == ["opening"] * 3
    assert result.tests[0]["p"]["bleu"] == pytest.approx(3 * 2 / 2**8, abs=0.01)  # Holm's three
    assert len(json.loads(result.render("json"))["pairs"]) == 6


def test_the_table_explains_itself(result):
    table = " ".join(result.render().split())
    for text in ("ignores quality", "references", "position", "±"):
        assert text in table
    assert REFERENCES[0][1] in table and REFERENCES[1][1] not in table
    first = result.render("latex").split(r"\midrule")[1].split(r"\bottomrule")[0]
    assert len(first.strip().splitlines()) == 5


def test_per_article_scores_average_to_the_rows(result, tmp_path):
    result.save_per_article(tmp_path / "scores.jsonl")
    lines = (tmp_path / "scores.jsonl").read_text().splitlines()
    assert list(map(json.loads, lines)) == result.by_article()
    means = result.per_article().groupby("system", sort=False)["rouge_l"].mean()
    assert means.tolist() == pytest.approx(result.to_frame()["rouge_l"].tolist())


def test_absent_headlines_are_not_scored_but_an_article_with_none_is():
    texts = [[], [NEWS.headlines[1]], *([h, "Schools shut"] for h in NEWS.headlines[2:])]
    result = evaluate({"gaps": Predictions(texts)}, NEWS)
    assert result.summary()["exact_f1"] == 7 / 8
    assert [own["articles"] for own in result.rows[1]["positions"]] == [8, 6]
    assert "gaps gave nothing 1 of 8 times" in result.render()


def test_hmean_follows_from_its_own_row(result):
    for row in result.rows[1:]:
        quality, diversity = row["bleu"] / 100, 1 - row["p_bleu"]
        assert row["hmean"] == pytest.approx(2 * quality * diversity / (quality + diversity))
        quality, diversity = row["bleu"], 1 - row["p_bleu_characters"]
        paper = 2 * quality * diversity / (quality + diversity)
        assert row["hmean_paper_characters"] == pytest.approx(paper)


def test_bleu_is_called_near_zero_only_where_it_is():
    fair = Predictions([[f"Rain shuts schools near {town}"] for town in TOWNS])
    result = evaluate({"opening": fair, "far": Predictions([["Markets rise"]] * 8)}, NEWS)
    assert result.rows[0]["bleu"] > 10
    assert "BLEU is near zero for far." in result.render()


def test_every_headline_goes_through_the_check():
    texts = [[f"Rain fell on {town}", f"Rain kills 12 in {town}"] for town in TOWNS]
    texts[0] = [f"Rain fell on {TOWNS[0]}" + " " * 2000 + "all night"]
    result = evaluate(Predictions(texts), NEWS)
    assert result.summary()["warned"] == 7 / 15
    assert "46.7%" in result.render()


@pytest.mark.parametrize("split", ["all", "train", "dev", "test"])
def test_rows_with_one_body_are_one_article_in_any_part(split):
    rows = [(h, b) for own, b in zip(REFERENCES, NEWS.bodies, strict=True) for h in own]
    repeated = Corpus(headlines=[h for h, _ in rows], bodies=[b for _, b in rows])
    one, other = (evaluate("opening", corpus, split=split) for corpus in (repeated, NEWS))
    assert (one.summary(), one.signature) == (other.summary(), other.signature)


@pytest.mark.parametrize(
    ("systems", "options", "message"),
    [
        ("drafts", {}, "must be a list"),
        ([Predictions(SHORT)], {}, "a label"),
        ({"a": []}, {}, "must be a selector"),
        ({"a": ["opening", Predictions(SHORT, are_headlines=False)]}, {}, "all give words"),
        ({"a": Predictions(SHORT[:2])}, {}, "2 predictions for 8"),
        (["opening(word=2)"], {}, "no setting 'word'"),
        (["json:dumps"], {}, "not a subclass"),
        (["json:Nothing"], {}, "can't import"),
        ([], {"baseline": "best"}, "one of the rows, opening"),
    ],
)
def test_mistakes_are_refused(systems, options, message):
    with pytest.raises(HeadselError, match=message):
        compare_generators(systems, NEWS, **options)


def test_the_command(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    files = {
        "news.jsonl": [
            {"body": b, "references": r} for b, r in zip(NEWS.bodies, REFERENCES, strict=True)
        ],
        "lr=1.jsonl": [{"headlines": own} for own in SHORT],
    }
    for name, records in files.items():
        (tmp_path / name).write_text("\n".join(map(json.dumps, records)))
    (tmp_path / "b.txt").write_text("\n".join(NEWS.headlines))
    (tmp_path / "own_writer.py").write_text(
        "from headsel.generation.opening import Opening\nclass Mine(Opening): pass"
    )
    run = (
        "evaluate --corpus news.jsonl --split all --limit 6 --predictions lr=1.jsonl "
        "--predictions x=b.txt --predictions x=lr=1.jsonl --generator own_writer:Mine(words=3) "
        "--baseline x --format json --per-article"
    )
    done = cli(*run.split(), "scores.csv")
    assert done.exit_code == 0, done.stderr
    found = json.loads(done.stdout)
    runs = {row["system"]: len(row["runs"]) for row in found["rows"]}
    assert runs == {"own_writer:Mine(words=3)": 1, "lr=1.jsonl": 1, "x": 2}
    assert {test["against"] for test in found["tests"]} == {"x"}
    assert (found["opening"]["articles"], found["references"]["articles"]) == (6, 6)
    assert len(pandas.read_csv("scores.csv")) == 5 * 6
    assert "write over" in cli(*run.split(), "news.jsonl").stderr


@pytest.mark.slow
def test_drafts_report_their_selectors_training_articles():
    sample = load_corpus("telugu-sample").take(range(6))
    selector = HeadlineSelector("tfidf").fit(sample.bodies[:4], sample.headlines[:4])
    result = compare_generators({"ours": make_generator("drafts", selector=selector)}, sample)
    assert result.rows[1]["seen"]["training"] == sample.ids[:4]
    assert "Leak in ours: it was trained on 4" in result.render()
    assert " xgboost:" in result.signature


def test_evaluate_shows_the_opening_words_beside_headlines():
    summary = evaluate(Predictions(SHORT), NEWS).summary()
    assert summary["opening_rouge_l"] == evaluate("opening", NEWS).summary()["rouge_l"]
    assert summary["rouge_l_low"] - 1e-9 <= summary["rouge_l"] <= summary["rouge_l_high"] + 1e-9


@pytest.mark.slow
def test_the_bundled_model_can_be_scored(cli):
    done = cli("evaluate", "--corpus", "telugu-sample", "--split", "test", "--model", "bundled")
    assert (done.exit_code, "xgboost:" in done.stdout, "Leak" in done.stdout) == (0, True, False)


@pytest.mark.slow
def test_what_headsel_ships_is_reported_on_its_own_training_articles(data):
    train, test = load_corpus("telugu").split()
    for articles, count in ((train.take(range(3)), 3), (test.take(range(3)), 0)):
        result = evaluate("drafts", articles)
        assert len(json.loads(result.render("json"))["seen"]["bundled"]) == count
        assert ("the bundled model was trained on 3" in result.render()) == bool(count)


@pytest.mark.slow
def test_mrheads_references_are_mended_and_its_base_trees_leak_is_named(data):
    corpus = load_corpus("mrhead")
    assert not [text for own in corpus.references for text in own if {"â", "Â"} & set(text)]
    assert corpus.references[corpus.ids.index("1015")][2].endswith("record £7m")
    train = corpus.split_with_dev()[0].take(range(2))
    assert evaluate(HeadlineSelector.pretrained(), train).seen["base-trees"] == train.ids


def test_later_headlines_are_tested_too_and_shown_by_position():
    first = [[own[0], "Markets rise"] for own in REFERENCES]
    systems = {"both": Predictions(REFERENCES), "first": Predictions(first)}
    result = evaluate(systems, NEWS, baseline="first", bartscore=lambda texts, _: [-1] * len(texts))
    (opening, both), row = result.tests, result.rows[1]
    assert (both["p"]["rouge_l"], opening["p"]["mean_rouge_l"]) == (1, None)
    assert both["p"]["mean_rouge_l"] == pytest.approx(2 / 2**8, abs=0.004)
    assert row["mean_rouge_l_low"] <= row["mean_rouge_l_high"]
    assert row["mean_rouge_l"] == pytest.approx(fmean(own["rouge_l"] for own in row["positions"]))
    table = result.render().split("by position")[1].split("Words")[0]
    assert all(name in table for name in ("BARTScore", "P-BLEU", "warned", " all "))
