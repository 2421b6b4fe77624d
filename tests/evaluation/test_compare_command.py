import csv
import json
import os
import subprocess
import sys

import pytest

from headsel import HeadselError, compare

QUICK = ["compare", "--corpus", "telugu-sample", "--scorers", "tfidf,lm"]


@pytest.fixture
def no_corpora(monkeypatch, tmp_path):
    monkeypatch.setenv("HEADSEL_DATA", str(tmp_path))


@pytest.mark.slow
def test_all_rows_fit_in_a_hundred_columns(cli):
    lines = cli("compare", "--corpus", "telugu-sample", "--scorers", "all").stdout.splitlines()
    assert max(map(len, lines)) <= 100
    assert [line.split("  ")[0] for line in lines[5:16]] == [
        *("lead (baseline)", "tfidf", "bwm", "nb", "nn", "rir", "lm (our repair)"),
        *("ranker (pretrained)", "lm-literal", "lm-translation", "ceiling"),
    ]


def test_json_and_csv_hold_the_librarys_figures(cli):
    expected = compare("telugu-sample", scorers=["tfidf", "lm"])
    result = json.loads(cli(*QUICK, "--format", "json").stdout)
    assert (result["corpus"], result["signature"]) == ("telugu-sample", expected.signature)
    assert result["rows"] == [row._asdict() for row in expected.rows]
    assert {"scorer", "preprocessing", "precision", "recall", "f1", "exact_f1"} < {
        *result["rows"][0]
    }
    rows = csv.DictReader(cli(*QUICK, "--format", "csv").stdout.splitlines())
    assert [float(row["f1"]) for row in rows] == [row.f1 for row in expected.rows]


@pytest.mark.parametrize(
    "output_format",
    ["table", "json", "csv", "markdown", "latex", pytest.param("html", marks=pytest.mark.slow)],
)
def test_an_unreachable_corpus_gives_the_sample_by_name(cli, no_corpora, output_format):
    result = cli("compare", "--corpus", "telugu", "--scorers", "lead", "--format", output_format)
    assert result.exit_code == 0
    assert "telugu-sample (model-written)" in result.stdout
    assert "HEADSEL_DATA" in result.stderr or "news_store.db" in result.stderr


def test_there_is_no_fallback_where_it_would_mislead(cli, no_corpora, tmp_path):
    assert cli("compare", "--corpus", "telugu", "--no-fallback").exit_code == 1
    assert cli("compare", "--corpus", "mrhead").exit_code == 1
    with pytest.raises(HeadselError):
        compare("telugu")
    (tmp_path / "telugu").mkdir(exist_ok=True)
    (tmp_path / "telugu" / "news_store.db").write_text("something else")
    result = cli("compare", "--corpus", "telugu")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "checksum" in result.stderr


@pytest.mark.slow
def test_two_processes_give_identical_figures_and_intervals():
    command = [sys.executable, "-m", "headsel", *QUICK, "--overlap", "0.2", "--format", "json"]
    first, second = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert first == second
    assert b"exact_f1_low" in first


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "mark"), [("a.PNG", b"PNG"), ("a.svg", b">tfidf<"), ("a.pdf", b"%PDF")]
)
def test_the_plot_is_written(cli, tmp_path, name, mark):
    assert cli(*QUICK, "--plot", tmp_path / name).exit_code == 0
    assert mark in (tmp_path / name).read_bytes()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--plot", "chart.docx"], ".png"),
        (["--plot", "no/such/chart.png"], "no folder"),
        (["-k", "many"], "whole number"),
        (["--folds", "2", "--test", "telugu-sample"], "not both"),
        (["--scorers", ","], "at least one"),
        (["--test", "absent.csv"], "absent.csv"),
        (["--baseline", "nn"], "one of the rows, tfidf, lm"),
        (["--seeds", "a,b"], "such as 0,1,2"),
        (["--seeds", "0"], "from 1 up"),
        (["--seeds", "1,1"], "different seeds"),
        (["--predictions", "-", "--predictions", "a=-"], "standard input"),
        (["--predictions", "a=absent.txt"], "absent.txt"),
        (["--per-article", "scores.docx"], ".csv or .jsonl"),
        (["--test", "a.csv", "--per-article", "a.csv"], "write over"),
    ],
)
def test_a_mistake_is_one_line_and_no_result(cli, options, message):
    result = cli(*QUICK, *options)
    assert result.exit_code in (1, 2)
    assert (result.stdout, len(result.stderr.splitlines())) == ("", 1)
    assert message in result.stderr


def test_two_files_cannot_share_a_name(cli, tmp_path):
    (path := tmp_path / "out.txt").write_text("rain")
    assert "same name" in cli(*QUICK, *["--predictions", f"a={path}"] * 2).stderr


def test_per_article_without_a_file_is_printed(cli):
    articles = json.loads(cli(*QUICK, "--per-article", "--format", "json").stdout)["articles"]
    assert articles == compare("telugu-sample", scorers=["tfidf", "lm"]).by_article()
