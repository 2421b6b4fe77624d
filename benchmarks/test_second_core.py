"""What a second core gains, from a JSON Lines file to a saved model or to printed words."""

import subprocess
import sys
from pathlib import Path
from time import perf_counter

import joblib
import pytest
import synthetic

HEADSEL = Path(sys.executable).with_name("headsel")
pytestmark = pytest.mark.skipif(joblib.cpu_count() < 2, reason="needs two cores")


@pytest.fixture
def gain(benchmark, capsys, monkeypatch):
    """How many times as fast a command is with --jobs 2, start-up included."""
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # or XGBoost would use both cores with one job too

    def seconds(*arguments):
        start = perf_counter()
        subprocess.run([HEADSEL, *arguments], check=True, stdout=subprocess.DEVNULL)
        return perf_counter() - start

    def run(*arguments):
        one = seconds(*arguments, "--jobs", "1")
        two = benchmark.pedantic(seconds, (*arguments, "--jobs", "2"))
        benchmark.extra_info.update(one_job_seconds=one, gain=one / two)
        with capsys.disabled():
            print(f"\n{arguments[0]}: {one:.1f} s with one job, {two:.1f} s with two")
        return one / two

    return run


def test_training_lm_on_100_000(gain, tmp_path):
    corpus = synthetic.write(tmp_path / "articles.jsonl", 100_000)
    try:
        assert gain("train", "--corpus", corpus, "--scorer", "lm", "-o", tmp_path / "model") > 1
    finally:
        corpus.unlink()  # half a gigabyte, which pytest would keep


def test_selecting_for_10_000_with_the_bundled_model(gain, tmp_path):
    articles = synthetic.write(tmp_path / "articles.jsonl", 10_000)
    assert gain("select", "--format", "jsonl", articles) > 1
