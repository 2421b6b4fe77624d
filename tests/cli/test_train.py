import os
import sys

import pytest

from headsel import HeadlineSelector, load_corpus

ROWS = [
    "Floods close roads,Floods closed the roads and floods ruined crops",
    "Farmers get loans,The bank gave loans to farmers",
    "Roads reopen,The roads reopened after the floods",
]


@pytest.fixture
def news(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, rows in {"news.csv": ROWS, "old.csv": ROWS[:2], "new.csv": ROWS[2:]}.items():
        (tmp_path / name).write_text("\n".join(["headline,body", *rows]))
    (tmp_path / "stop.txt").write_text("floods\n")
    return tmp_path


@pytest.fixture
def train(cli, news):
    return lambda arguments, **more: cli("train", *arguments.split(), **more)


def picks(model):
    return HeadlineSelector.load(model).select(["The floods ruined the farmers and their roads"])[0]


@pytest.mark.slow
def test_the_default_is_a_ranker_on_the_whole_corpus(train):
    result = train("--corpus telugu-sample -o m")
    model = HeadlineSelector.load("m")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "telugu-sample (model-written)" in result.stderr
    assert "scorer ranker, language te" in result.stderr
    assert model.n_articles_ == len(load_corpus("telugu-sample"))


def test_several_corpora_and_an_update_equal_one_corpus(train, news):
    train("--corpus news.csv --scorer lm -o whole")
    train("--corpus old.csv --corpus new.csv --scorer lm -o several")
    train("--corpus old.csv --scorer lm -o first")
    before = (news / "first").read_bytes()
    train("--corpus new.csv --update first -o second")
    assert (news / "first").read_bytes() == before
    assert picks("first") != picks("whole")
    result = train("--corpus new.csv --update first --scorer LM --language English")
    assert "1 article of 'new.csv', making 3 in all" in result.stderr
    assert picks("whole") == picks("several") == picks("second") == picks("first")


def test_options_reach_the_model(train):
    train("--corpus news.csv --scorer lead -k 2 -o plain")
    train("--corpus news.csv --scorer lead -k 2 --no-preprocess -o raw")
    train("--corpus news.csv --scorer lead -k 2 --stop-words stop.txt --language ta -o own")
    assert [item.word for item in picks("plain")] == ["floods", "ruined"]
    assert [item.word for item in picks("raw")] == ["The", "floods"]
    assert [item.word for item in picks("own")] == ["The", "ruined"]
    assert HeadlineSelector.load("own").language_ == "ta"


def test_an_update_keeps_k_unless_given(train):
    train("--corpus old.csv --scorer lead -k 1 -o m")
    train("--corpus new.csv --update m")
    assert len(picks("m")) == 1
    train("--corpus new.csv --update m -k auto")
    assert len(picks("m")) == 3


def test_columns_tags_and_standard_input(train):
    feed = '{"top": "Asia Cup: భారత్ గెలుపు", "copy": "భారత్ గెలిచింది"}\n'
    options = "--corpus - --input-format jsonl --headline-column top --body-column copy --scorer lm"
    train(f"{options} -o tagged", input=feed)
    train(f"{options} --strip-tags -o stripped", input=feed)
    assert [HeadlineSelector.load(name).k_ for name in ("tagged", "stripped")] == [4, 2]


@pytest.mark.parametrize(
    "option", ["--scorer nb", "--language te", "--no-preprocess", "--stop-words stop.txt"]
)
def test_an_update_refuses_to_contradict_the_model(train, news, option):
    train("--corpus old.csv --scorer lm -o m")
    before = (news / "m").read_bytes()
    result = train(f"--corpus new.csv --update m {option}")
    assert result.exit_code == 1
    assert f"{option.removesuffix(' stop.txt')} contradicts m" in result.stderr
    assert (news / "m").read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "with -o MODEL"),
        ("-o ./news.csv", "would be lost"),
        ("-o stop.txt --stop-words stop.txt", "would be lost"),
        ("-o .", "is a folder"),
        ("-o -", "standard output"),
        ("-o nowhere/m", "cannot write nowhere"),
        ("-o m --scorer best", "there is no scorer 'best'"),
        ("-o m -k 0", "whole number"),
        ("-o m --language 12", "not a language code"),
        ("-o m --jobs 0", "jobs must be"),
        ("-o m --no-preprocess --stop-words stop.txt", "can't take --stop-words"),
        ("-o m --corpus absent.csv", "no file, folder or named corpus 'absent.csv'"),
        ("--update old.csv", "not a headsel model"),
    ],
)
def test_mistakes_are_refused_before_any_counting(train, news, arguments, message):
    (news / "late.jsonl").write_text('{"title": "Rain", "body": "Rain"}\n{an error, if read\n')
    before = {path: path.read_bytes() for path in news.iterdir()}
    result = train(f"--corpus news.csv --corpus late.jsonl {arguments}")
    [line] = result.stderr.splitlines()
    assert result.exit_code in (1, 2)
    assert message in line
    assert {path: path.read_bytes() for path in news.iterdir()} == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and named pipes")
def test_a_link_to_the_input_or_a_pipe_is_no_output(train, news):
    (news / "link").symlink_to("news.csv")
    os.mkfifo("pipe")
    assert "would be lost" in train("--corpus news.csv -o link").stderr
    assert "not an ordinary file" in train("--corpus news.csv -o pipe").stderr


def test_there_is_no_fallback_to_the_sample(train, news, monkeypatch):
    monkeypatch.setenv("HEADSEL_DATA", str(news / "empty"))
    result = train("--corpus telugu --scorer lm -o m")
    assert result.exit_code == 1
    assert "could not be downloaded" in result.stderr
    assert not (news / "m").exists()


def test_a_cluster_without_the_extra_says_what_to_install(train, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = train("--corpus news.csv --scorer lm -o m --cluster tcp://127.0.0.1:9")
    assert 'pip install ".[dask]"' in result.stderr
