"""A model loses no update, counts nothing twice in silence, and replaces no other file."""

import builtins
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest

from headsel import HeadlineSelector, HeadselError, load_corpus

SAMPLE = load_corpus("telugu-sample")
HEADSEL = [sys.executable, "-m", "headsel"]


def fitted(rows):
    return HeadlineSelector("tfidf").fit(SAMPLE.bodies[rows], SAMPLE.headlines[rows])


def write(path, rows):
    pairs = zip(SAMPLE.headlines[rows], SAMPLE.bodies[rows], strict=True)
    path.write_text("".join(json.dumps({"headline": h, "body": b}) + "\n" for h, b in pairs))
    return path


@pytest.fixture
def model(tmp_path):
    fitted(slice(20)).save(tmp_path / "desk.headsel")
    return tmp_path / "desk.headsel"


def test_a_file_that_is_no_model_is_never_replaced(cli, tmp_path):
    (tmp_path / "june.csv").write_text("precious")
    with ZipFile(tmp_path / "addon.zip", "w") as packed:
        packed.writestr("manifest.json", "{}")
    for path in tmp_path / "june.csv", tmp_path / "addon.zip":
        before = path.read_bytes()
        result = cli("train", "--corpus", "telugu-sample", "-o", path)
        assert (result.exit_code, "is not a headsel model" in result.stderr) == (1, True)
        with pytest.raises(HeadselError, match="is not a headsel model"):
            fitted(slice(2)).save(path)
        assert path.read_bytes() == before


@pytest.mark.parametrize("kept", [0, 500])
def test_an_empty_file_or_a_damaged_model_is_replaced(model, kept):
    model.write_bytes(model.read_bytes()[:kept])
    fitted(slice(3)).save(model)
    assert HeadlineSelector.load(model).n_articles_ == 3


@pytest.mark.slow
def test_two_commands_at_once_both_count(model, tmp_path):
    files = write(tmp_path / "a.jsonl", slice(20, 30)), write(tmp_path / "b.jsonl", slice(30, 35))
    runs = [subprocess.Popen([*HEADSEL, "train", "--update", model, "--corpus", f]) for f in files]
    assert [run.wait() for run in runs] == [0, 0]
    assert HeadlineSelector.load(model).n_articles_ == 35


def test_the_second_of_two_updates_of_one_file_is_refused(model):
    first, second = HeadlineSelector.load(model), HeadlineSelector.load(model)
    for body in "వరద", "వర్షం":
        first.partial_fit([body], [body]).save(model)
    with pytest.raises(HeadselError, match="would be lost; load it again"):
        second.partial_fit(["కరవు"], ["కరవు"]).save(model)
    assert HeadlineSelector.load(model).n_articles_ == 22


@pytest.mark.slow
def test_threads_all_count():
    selector = fitted(slice(20))
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: selector.partial_fit([f"వరద {n}"], ["వరద"]), range(16)))
    assert selector.n_articles_ == 36


@pytest.mark.slow
def test_an_update_skips_the_articles_that_it_knows(cli, model, tmp_path):
    update = "train", "--update", model, "--corpus", write(tmp_path / "a.jsonl", slice(15, 25))
    for known in 5, 10:
        assert f"{known} of the 10 articles are in the model already" in cli(*update).stderr
    bodies = SAMPLE.bodies[40:44]
    assert HeadlineSelector.load(model).select(bodies) == fitted(slice(25)).select(bodies)


@pytest.mark.slow
def test_a_ranker_fits_on_what_is_left_of_a_doubled_corpus():
    bodies, headlines = SAMPLE.bodies[:8], SAMPLE.headlines[:8]
    doubled = HeadlineSelector().fit(bodies * 2, headlines * 2, skip_repeats=True)
    assert doubled.select(bodies) == HeadlineSelector().fit(bodies, headlines).select(bodies)


def test_a_swapped_row_leaves_k_alone_and_is_named(caplog):
    bodies, headlines = SAMPLE.bodies[:61], SAMPLE.headlines[:61]
    bodies[60], headlines[60] = headlines[60], bodies[60] * 3
    assert HeadlineSelector("tfidf").fit(bodies, headlines).k_ == fitted(slice(60)).k_
    assert "training row 61 has a headline of" in caplog.text


def test_training_on_markup_gets_a_notice(caplog):
    HeadlineSelector("tfidf").fit(["<p>మిర్చి ధర</p>"], ["ధర"])
    assert "to_plain_text" in caplog.text


def test_a_missing_openmp_runtime_is_one_line(cli, monkeypatch):
    def failing(name, *arguments, usual=builtins.__import__, **options):
        if name == "xgboost":
            raise ValueError("XGBoost Library could not be loaded.\n libomp.dylib for Mac OSX")
        return usual(name, *arguments, **options)

    monkeypatch.setattr(builtins, "__import__", failing)
    (line,) = cli("select", input="మిర్చి ధర").stderr.splitlines()
    assert "brew install libomp" in line


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix" or os.cpu_count() < 2, reason="needs signals and two cores")
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_their_command(model, tmp_path, ending):
    (tmp_path / "many.jsonl").write_text('{"body": "పంట నష్టం"}\n' * 50_000, "utf-8")
    (scratch := tmp_path / "scratch").mkdir()
    command = [*HEADSEL, "select", "--model", model, "--jobs", "2", tmp_path / "many.jsonl"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}, **pipes) as process:
        process.stdout.readline()
        process.send_signal(getattr(signal, ending))
        process.communicate(timeout=60)  # which returns only when no worker holds the pipes
    assert process.returncode != 0
    assert not list(scratch.iterdir())
