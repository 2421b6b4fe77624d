"""What a reviewer asks of a comparison: preprocessing's test, what is pretrained, and a title."""

import io
import json
import shutil
import subprocess

import pandas as pd
import pytest
from scipy import stats

from headsel import Analyzer, Corpus, HeadlineSelector, compare, load_corpus
from headsel.experiment import evaluate, sweep
from headsel.scorers import Ranker

SAMPLE = load_corpus("telugu-sample").take(range(36))
TEXTS = ["table", "markdown", "latex", pytest.param("html", marks=pytest.mark.slow)]
TITLE = "Rain & $x_1$ at 5% #2"


def words_of(text):
    return " ".join(text.split())


@pytest.fixture(scope="module")
def stemmed():
    """Stems always match, but dropping "the" loses every other article's one exact match."""
    test = Corpus(headlines=["the flood", "a flood"] * 10, bodies=["the floods"] * 20)
    return compare(test, test, scorers=["lead"], k=2, analyzer=Analyzer("en"))


def test_a_gain_by_the_studys_measure_can_be_a_loss_in_exact_words(stemmed):
    own, exact = stemmed.gains
    assert (own[:3], exact[:3]) == (("lead", "f1", 0.75), ("lead", "exact_f1", -0.25))
    assert exact.low < -0.25 < exact.high < 0 < own.low
    assert exact.p_value == pytest.approx(2 / 2**10, abs=0.001)  # ten articles differ


def test_gains_agree_with_scipy_on_each_articles_scores():
    result = compare(SAMPLE, scorers=["tfidf"])
    for gain in result.gains:
        scores = result.per_article().pivot(
            index="id", columns="preprocessing", values=gain.measure
        )
        gaps = (scores.after - scores.before).to_numpy()
        exact = stats.permutation_test((gaps,), lambda x: x.mean(), permutation_type="samples")
        assert gain.difference == pytest.approx(gaps.mean())
        assert gain.p_value == pytest.approx(exact.pvalue, abs=0.02)


@pytest.mark.parametrize("output_format", TEXTS)
def test_gains_are_in_every_table(stemmed, output_format):
    text = stemmed.render(output_format).replace("\\+", "+").replace("$-$", "-").replace("\\-", "-")
    for gain in stemmed.gains:
        assert f"{gain.low:+.3f} to {gain.high:+.3f}" in text


def test_gains_are_in_json_and_csv(stemmed):
    assert json.loads(stemmed.render("json"))["gains"] == [g._asdict() for g in stemmed.gains]
    after = pd.read_csv(io.StringIO(stemmed.render("csv"))).iloc[1]
    assert after.filter(like="_gain").tolist() == pytest.approx(
        [figure for gain in stemmed.gains for figure in gain[2:]]
    )


@pytest.mark.parametrize("output_format", [*TEXTS, "json", "csv"])
@pytest.mark.parametrize(
    ("analyzer", "said"),
    [
        (Analyzer("ta"), "Tamil has no stemmer here"),
        (Analyzer("te", stop_words=[]), "Telugu has no stop list here"),
        (Analyzer("xx"), "this language has no stemmer or stop list here"),
    ],
)
def test_a_missing_step_is_named(analyzer, said, output_format):
    few = SAMPLE.take(range(6))
    assert said in words_of(compare(few, scorers=["lead"], analyzer=analyzer).render(output_format))
    if output_format == "table":
        assert said in words_of(str(evaluate("opening", few, analyzer=analyzer)))


@pytest.mark.slow
def test_only_what_is_pretrained_is_marked(data):
    known = load_corpus("mrhead").split_with_dev()[0].take(range(2))
    result = compare(SAMPLE, known, scorers={"given": Ranker(), "alone": Ranker(pretrained=False)})
    assert [row.note for row in result.rows] == ["pretrained", "pretrained", "", ""]
    for output_format in result.formats:
        assert "pretrained" in result.render(output_format).replace("pretrained=False", "")
    assert "base-trees" in result.seen
    assert "base-trees" not in compare(SAMPLE, known, scorers=["ranker(pretrained=false)"]).seen
    assert "ranker (pretrained) on" in sweep("ranker", SAMPLE, {"k": [3]}, folds=2).title
    bundled = evaluate(HeadlineSelector.pretrained(), known)
    assert all("pretrained" in bundled.render(each) for each in bundled.formats)


@pytest.mark.parametrize(
    "command",
    [
        "compare --scorers lead --corpus",
        "convergence --scorers lm --corpus",
        "evaluate --generator opening --limit 3 --corpus",
        "sweep --scorer lead --vary k=2 --points none --corpus",
        "corpora --stats",
    ],
)
def test_a_title_is_the_caption_and_hides_no_caveat(cli, command):
    latex = cli(*command.split(), "telugu-sample", "--format", "latex", "--title", TITLE).stdout
    assert r"\caption{Rain \& \$x\_1\$ at 5\% \#2}" in latex
    assert "do not quote" in latex
    assert latex.splitlines()[-1].startswith("% Signature: ")
    labels = [line for line in latex.splitlines() if line.startswith(r"\label")]
    assert len(set(labels)) == len(labels) > 0


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(stemmed, tmp_path):
    results = stemmed, evaluate("drafts", SAMPLE), sweep("lm", SAMPLE, {"α": [1, 8]}, folds=2)
    tables = "\n".join(result.render("latex", title=TITLE) for result in results)
    (tmp_path / "paper.tex").write_text(
        f"\\documentclass{{article}}\\usepackage{{booktabs}}\\begin{{document}}\n{tables}\n"
        "\\end{document}",
        "utf-8",
    )
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "paper"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert "multiply defined" not in (tmp_path / "paper.log").read_text("latin-1")


@pytest.mark.slow
def test_a_plot_takes_a_title_or_none(stemmed, tmp_path, caplog):
    def drawn(name, title):
        stemmed.plot(tmp_path / name, title)
        return (tmp_path / name).read_bytes()

    assert b"Rain &amp; $x_1$ at 5% #2" in drawn("a.svg", TITLE)
    assert b"test articles" not in drawn("a.svg", "")
    assert b"Type3" not in drawn("a.pdf", TITLE)
    assert not caplog.text
    drawn("a.png", "\U0010fffd")
    assert "an .svg keeps them" in caplog.text
