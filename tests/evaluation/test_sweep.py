import importlib
import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel import compare, load_corpus
from headsel.errors import HeadselError
from headsel.experiment import sweep
from headsel.experiment.points import PointFile
from headsel.scorers import LanguageModel
from headsel.text import Analyzer

PARTS = ["train"] * 18 + ["dev"] * 6 + ["test"] * 6
CORPUS = replace(load_corpus("telugu-sample").take(range(30)), parts=PARTS)
ALPHAS = {"alpha": [1, 64]}


FITTED = []  # the terms that each Spy was trained on


class Spy(LanguageModel):
    def fit(self, counts, *rest):
        FITTED.append(set(counts.lexicon.terms))
        return super().fit(counts, *rest)


@pytest.fixture
def runs():
    FITTED.clear()
    return FITTED


@pytest.mark.parametrize("split", ["dev", "test"])
def test_a_point_is_what_compare_gives(split):
    parts = CORPUS.split() if split == "test" else CORPUS.split_with_dev()[:2]
    wanted = compare(*parts, scorers=["lm(alpha=2)"], k=3).rows[1]
    result = sweep("lm", CORPUS, {"alpha": np.array([2]), "k": [3]}, split=split)
    assert result.best[1:4] == pytest.approx(
        (wanted.exact_f1, wanted.exact_f1_low, wanted.exact_f1_high)
    )
    for output_format in ("table", "markdown", "latex"):
        assert ("TEST" in result.render(output_format)) == (split == "test")
    assert f",{split}," in result.render("csv")
    assert json.loads(result.render("json"))["rows"] == result.to_frame().to_dict("records")


@pytest.mark.parametrize(("parts", "folds", "n"), [(PARTS, None, 1), (PARTS, 2, 2), ([], None, 5)])
def test_the_test_part_is_left_alone(runs, parts, folds, n):
    corpus = replace(CORPUS, parts=parts)
    held = corpus.split()[1].ids
    bodies = [f"x{i}" if i in held else b for i, b in zip(corpus.ids, corpus.bodies, strict=True)]
    result = sweep(Spy(), corpus, {"k": [3]}, folds=folds)
    assert len(runs) == n
    assert sweep("lm", replace(corpus, bodies=bodies), {"k": [3]}, folds=folds).rows == result.rows


def test_each_training_sample_holds_the_smaller_ones(runs):
    result = sweep(Spy(), CORPUS, {"size": [4, 0.5, 1]})
    assert [row.settings["size"] for row in result.rows] == [4, 9, 18]
    assert runs[0] < runs[1] < runs[2]


def test_k_is_that_of_compare_even_with_a_body_in_a_headlines_place():
    corpus = replace(CORPUS, headlines=["rain " * 500, *CORPUS.headlines[1:]], references=[])
    k = compare(corpus, scorers=["lead"]).k
    assert f" k:{k} " in sweep("lm", corpus, {"alpha": [1]}, split="test").signature


def test_it_resumes_after_a_half_written_line(runs, tmp_path):
    path = tmp_path / "points"
    first = sweep(Spy(), CORPUS, ALPHAS, points=path)
    path.write_bytes(path.read_bytes()[:-9])
    assert sweep(Spy(), CORPUS, ALPHAS, points=path).rows == first.rows
    assert len(runs) == 3
    sweep(Spy(), CORPUS, {"alpha": [64, 8, 1]}, points=path)
    assert len(runs) == 4


@given(st.integers(0, 80))
def test_a_file_cut_anywhere_keeps_its_whole_points(tmp_path_factory, size):
    path = tmp_path_factory.mktemp("cut") / "points"
    for key in "ab":
        PointFile(path).add(key, [0.25])
    path.write_bytes(kept := path.read_bytes()[:size])
    PointFile(path).add("c", [0.25])
    assert PointFile(path).finished == {key: [0.25] for key in "ab"[: kept.count(b"}")] + "c"}


@pytest.mark.parametrize(
    "change",
    [
        {"system": Spy(iterations=2)},
        {"corpus": replace(CORPUS, bodies=[CORPUS.bodies[0] + " వర్షం", *CORPUS.bodies[1:]])},
        {"k": 2},
        {"split": "test"},
        {"limit": 3},
        {"analyzer": Analyzer(stop_words=["వర్షం"])},
    ],
    ids=lambda change: next(iter(change)),
)
def test_no_stale_point_is_used(runs, tmp_path, change):
    usual = {"system": Spy(), "corpus": CORPUS, "vary": {"alpha": [8]}, "points": tmp_path / "p"}
    sweep(**usual)
    sweep(**usual | change)
    assert len(runs) == 2


def test_editing_a_users_class_runs_it_again(tmp_path, monkeypatch, caplog):
    monkeypatch.syspath_prepend(tmp_path)
    for ending in ("", "", "# edited"):
        code = f"from headsel.scorers import TfIdf\nclass Mine(TfIdf): ...\n{ending}"
        if ending or not (tmp_path / "points").exists():
            (tmp_path / "swept_class.py").write_text(code)
        mine = importlib.import_module("swept_class").Mine()
        sweep(mine, CORPUS, {"k": [3]}, points=tmp_path / "points")
    assert caplog.text.count("resuming") == 1


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ({"beta": [1]}, "no setting 'beta'.*alpha"),
        ({"k": [3, 0]}, "k must"),
        ({"size": [2, 19]}, "of the 18 articles"),
        ({"alpha": []}, "a value for each"),
        ({"alpha": 8}, "list of values"),
    ],
)
def test_a_mistake_is_found_before_any_work(runs, vary, message):
    with pytest.raises(HeadselError, match=message):
        sweep(Spy(), CORPUS, vary)
    assert not runs


@pytest.mark.slow
def test_the_command(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command = "sweep --corpus telugu-sample --scorer lm --folds 2 --vary alpha=auto,8".split()  # noqa: SIM905
    first, second = cli(*command, "--plot", "alpha.svg"), cli(*command)
    assert first.stdout == second.stdout
    assert "2 of 2 points" in second.stderr
    assert ">auto<" in (tmp_path / "alpha.svg").read_text("utf-8")
    drawn = (tmp_path / "alpha.svg").read_bytes()
    assert "not a sweep's file" in cli(*command, "--points", "alpha.svg").stderr
    assert (tmp_path / "alpha.svg").read_bytes() == drawn
    for wrong in (["--vary", "alpha=1"], ["--set", "n=3"], ["--split", "test"]):
        assert cli(*command, *wrong).exit_code
