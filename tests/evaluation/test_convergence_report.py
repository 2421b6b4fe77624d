import csv
import json

import pytest

from headsel import Analyzer, Corpus, compare
from headsel.experiment import convergence
from headsel.scorers import LanguageModel, Lead, TranslationModel


@pytest.mark.parametrize("kind", [LanguageModel, TranslationModel])
def test_each_step_scores_as_a_model_stopped_there(kind):
    for step in convergence("telugu-sample", scorers=[kind()], iterations=3).rows:
        stopped = compare("telugu-sample", scorers=[kind(iterations=step.iteration)]).rows[1]
        assert (step.f1, step.exact_f1) == (stopped.f1, stopped.exact_f1)


@pytest.mark.slow
def test_json_has_a_rising_objective_and_a_verdict_for_each_scorer(cli, tmp_path):
    options = "--iterations", 6, "--format", "json", "--plot", tmp_path / "em.svg"
    result = json.loads(cli("convergence", "--corpus", "telugu-sample", *options).stdout)
    assert [v["scorer"] for v in result["verdicts"]] == ["lm", "lm-literal", "lm-translation"]
    for verdict in result["verdicts"]:
        objectives = [r["objective"] for r in result["rows"] if r["scorer"] == verdict["scorer"]]
        assert len(objectives) == 6
        assert objectives == sorted(objectives)
    assert "lm-translation" in (tmp_path / "em.svg").read_text("utf-8")


def test_the_tolerance_stops_it_and_negative_numbers_stay_numbers(cli):
    command = "convergence", "--corpus", "telugu-sample", "--scorers", "lm", "--tolerance", "0.2"
    rows = list(csv.DictReader(cli(*command, "--format", "csv").stdout.splitlines()))
    assert [row["iteration"] for row in rows] == ["1", "2"]
    assert float(rows[0]["objective"]) < 0
    assert "are enough. It converged at iteration 2." in cli(*command).stdout


class Late(LanguageModel):
    """Reads an article forwards, and after four iterations backwards."""

    def score(self, batch):
        forwards = Lead().score(batch)
        if len(self.history_) > 4:
            forwards.data = 1 / forwards.data
        return forwards


@pytest.mark.parametrize(
    ("headlines", "iterations", "enough"),
    [
        (["storm"] * 20, 6, False),
        (["rain"] * 20, 6, True),
        (["hail"] * 20, 6, True),
        (["storm"] + ["hail"] * 19, 6, True),
        (["storm"] * 20, 3, None),
    ],
)
def test_only_a_real_later_gain_makes_four_too_few(headlines, iterations, enough):
    test = Corpus(headlines=headlines, bodies=["rain wind storm"] * 20)
    options = {"iterations": iterations, "tolerance": 0, "k": 1, "analyzer": Analyzer("en")}
    (verdict,) = convergence("telugu-sample", test, scorers=[Late()], **options).verdicts
    assert verdict.four_are_enough is enough


def test_a_scorer_without_em_is_refused(cli):
    result = cli("convergence", "--corpus", "telugu-sample", "--scorers", "tfidf")
    assert result.exit_code == 1
    assert "not fitted by EM" in result.stderr


@pytest.mark.slow
def test_folds_pool_as_in_compare_even_when_some_stop_early(cli):
    options = "--scorers", "lm(alpha=1)", "--folds", 3, "--tolerance", 0.01, "--format", "json"
    steps = json.loads(cli("convergence", "--corpus", "telugu-sample", *options).stdout)["rows"]
    for step in steps[0], steps[-1]:
        scorer = LanguageModel(step["iteration"], tolerance=0.01, alpha=1)
        stopped = compare("telugu-sample", scorers=[scorer], folds=3).rows[1]
        assert (step["f1"], step["exact_f1"]) == (stopped.f1, stopped.exact_f1)


def test_latex_opens_with_one_row_a_scorer():
    summary, steps = convergence("telugu-sample", iterations=2).render("latex").split("\n\n")
    assert (summary.count("\nlm & "), steps.count("\nlm & ")) == (1, 2)
