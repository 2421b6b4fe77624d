"""What a second core gains, from a JSON Lines file to a saved model or to printed words.

The main process's share of the CPU time can't spread, and bounds what more cores would gain.
"""

import resource
import subprocess
import sys
from statistics import median
from time import perf_counter

import joblib
import pytest
import synthetic

pytestmark = pytest.mark.skipif(joblib.cpu_count() < 2, reason="needs two cores")
# The command, which also says how much CPU time its main process took.
HEADSEL = """
import atexit, sys, time
from headsel.cli import main
atexit.register(lambda: print(time.process_time(), file=sys.stderr))
main()
"""


def seconds(*arguments):
    """By the clock, of the main process's CPU, and of all its processes'."""
    start, before = perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [sys.executable, "-c", HEADSEL, *arguments]
    done = subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    total = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return perf_counter() - start, float(done.stderr.split()[-1]), total


@pytest.fixture
def gain(capsys, monkeypatch):
    """How many times as fast a command is with --jobs 2, start-up included; medians of three."""
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # or XGBoost would use both cores with one job too

    def run(*arguments):
        rounds = [
            (seconds(*arguments, "--jobs", "1")[0], *seconds(*arguments, "--jobs", "2"))
            for _ in range(3)
        ]
        one, two, serial, total = map(median, zip(*rounds, strict=True))
        more = (f"{one / (serial + (total - serial) / n):.1f}× on {n}" for n in (16, 64))
        with capsys.disabled():
            print(
                f"\n{arguments[0]}: {one:.1f} s with one job, {two:.1f} s with two, "
                f"{one / two:.2f}×; {serial / total:.0%} is serial, so expect {' and '.join(more)}"
            )
        return one / two

    return run


def test_training_lm_on_100_000(gain, tmp_path):
    corpus = synthetic.write(tmp_path / "articles.jsonl", 100_000)
    try:
        assert gain("train", "--corpus", corpus, "--scorer", "lm", "-o", tmp_path / "model") >= 1.6
    finally:
        corpus.unlink()  # half a gigabyte, which pytest would keep


def test_selecting_for_10_000_with_the_bundled_model(gain, tmp_path):
    articles = synthetic.write(tmp_path / "articles.jsonl", 10_000)
    assert gain("select", "--format", "jsonl", articles) >= 1.7
