import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel import HeadlineSelector, HeadselError
from headsel.scorers.registry import make_scorer, split_scorers

MODULE = """
from headsel.scorers import Scorer, register_scorer

class Mine(Scorer):
    def __init__(self, power=1):
        self.power = power

    def score(self, batch):
        return batch.scores(batch.tf ** float(self.power))

register_scorer("desk_scorers:mine", Mine)
"""
literals = st.none() | st.booleans() | st.integers() | st.text("a,()= '") | st.tuples(st.integers())


@pytest.fixture
def own_module(tmp_path, monkeypatch):
    (tmp_path / "desk_scorers.py").write_text(MODULE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("desk_scorers", None)


@given(literals, literals)
def test_any_literal_survives_a_list(first, second):
    texts = split_scorers(f"tfidf, LM (alpha={first!r}, iterations={second!r}) nn,")
    _, scorer, _ = map(make_scorer, texts)
    assert (scorer.alpha, scorer.iterations) == (first, second)


def test_bare_words_mean_what_they_say():
    assert make_scorer("lm(alpha=auto)").alpha == "auto"
    assert make_scorer("ranker(neighbours=false)").neighbours is False
    assert make_scorer("lm(alpha=/runs/2026-06/t5.small)").alpha == "/runs/2026-06/t5.small"
    assert make_scorer("lm(alpha=1e-3)").alpha == 0.001


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *((f"lm({bad}", "can't read") for bad in ["64)", "alpha=1", "alpha=len('a'))", "**{})"]),
        *(
            (f"lm({bad}", "can't read")
            for bad in ["alpha=1,alpha=2)", ")()", ").x", "alpha=2 * 2)"]
        ),
        ("lm(alfa=1)", "no setting 'alfa'; it has alpha, "),
        ("tfidf(a=1)", "it has none"),
        ("no_such_module:Mine", "No module named"),
        ("mine.py/:Mine", "write mine:Mine"),
        ("json:JSONDecoder", "not a subclass"),
        ("headsel.scorers:Scorer", "that defines score"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(HeadselError, match=message):
        make_scorer(text)


def test_a_class_in_the_current_folder_gets_a_row(cli, own_module):
    scorers = "tfidf,desk_scorers:Mine(power=2)"
    result = cli("compare", "--corpus", "telugu-sample", "--scorers", scorers)
    assert "desk_scorers:mine(power=2)" in result.stdout


@pytest.mark.slow
def test_a_model_file_imports_nothing(own_module):
    HeadlineSelector("desk_scorers:Mine").fit(["rain fell"], ["rain"]).save("own.headsel")
    command = [sys.executable, "-m", "headsel", "select", "--model", "own.headsel"]
    opened = subprocess.run(command, input="rain fell", capture_output=True, text=True)
    assert opened.returncode and "register_scorer" in opened.stderr
