"""`headsel select`, run in this process. test_select_streams.py has what needs real pipes."""

import csv
import io
import json
import re
from dataclasses import asdict
from pathlib import Path

import pytest

from headsel import Answer, HeadlineSelector, load_corpus
from headsel.answers import BATCH_ARTICLES
from headsel.common import limits
from headsel.corpora import Article
from headsel.output.answers import WordsView

SAMPLE = load_corpus("telugu-sample")
BODIES = SAMPLE.bodies[40:43]
FORMATS = ["table", "jsonl", "csv", "html"]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = tmp_path_factory.mktemp("select") / "lm.headsel"
    HeadlineSelector("lm").fit(SAMPLE.bodies[:40], SAMPLE.headlines[:40]).save(path)
    return path


@pytest.fixture
def select(cli, model, tmp_path, monkeypatch):
    """Run in a folder with article.txt and news.jsonl."""
    monkeypatch.chdir(tmp_path)
    Path("article.txt").write_text(BODIES[0], "utf-8")
    write_news({"body": body} for body in BODIES)
    return lambda arguments, **more: cli("select", "--model", model, *arguments.split(), **more)


def write_news(articles):
    Path("news.jsonl").write_text("".join(json.dumps(article) + "\n" for article in articles))


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_lines_hold_what_the_library_selects(select, model):
    result = select("--format jsonl news.jsonl")
    assert (result.exit_code, result.stderr) == (0, "")
    assert "\\u0c" not in result.stdout
    answers = list(HeadlineSelector.load(model).stream(BODIES, phrases=True))
    assert any(answer.phrases for answer in answers)
    assert records(result) == [
        {
            "id": str(row),
            "language": None if a.language == "und" else a.language,
            "words": [
                {"word": w.word, "score": w.score, "spans": [*map(list, w.spans)]} for w in a.words
            ],
            "phrases": json.loads(json.dumps(list(map(asdict, a.phrases)))),
        }
        for row, a in enumerate(answers, 1)
    ]


@pytest.mark.parametrize("output", FORMATS)
def test_every_format_shows_an_amount_whole(select, output):
    printed = select(f"--format {output}", input="రైతుకు రూ.20 వేల సాయం").stdout
    assert "రూ.20 వేల" in printed


def test_a_text_file_or_standard_input_is_one_article_that_is_all_body(select):
    text = "ఝఝఝ\n\nఢఢఢ\n"
    Path("article.txt").write_text(text, "utf-8")
    both = records(select("--format jsonl article.txt -", input=text))
    assert [record["id"] for record in both] == ["article.txt", "-"]
    assert [[w["spans"] for w in record["words"]] for record in both] == [[[[0, 3]], [[5, 8]]]] * 2
    assert records(select("--format jsonl", input=text)) == both[1:]


def test_every_article_gets_a_record_in_order(select):
    Path("news.csv").write_text("ID;Text\n007;పంట\n008;\nNA;!!!\n007;నష్టం\n", "utf-8-sig")
    expected = [("007", "పంట"), ("008", ""), ("NA", ""), ("007", "నష్టం")]
    found = records(select("--format jsonl news.csv"))
    assert [(r["id"], " ".join(w["word"] for w in r["words"])) for r in found] == expected
    rows = csv.DictReader(io.StringIO(select("--format csv news.csv").stdout))
    assert [(row["id"], row["words"]) for row in rows] == expected


def test_without_a_model_the_bundled_one_is_used(cli):
    result = cli("select", "--format", "jsonl", "--explain", input=BODIES[0])
    (expected,) = HeadlineSelector.pretrained("te").select(BODIES[:1], explain=True)
    assert (result.exit_code, result.stderr) == (0, "")
    found = [(w["word"], w["score"], tuple(w["reasons"])) for w in records(result)[0]["words"]]
    assert found == [(w.word, w.score, w.reasons) for w in expected]
    assert found and all(0 < score < 1 and reasons for _, score, reasons in found)


def test_columns_with_unusual_names(select):
    write_news([{"slug": "crops", "copy": "పంట"}])
    (record,) = records(select("--format jsonl --body-column copy --id-column slug news.jsonl"))
    assert (record["id"], record["words"][0]["word"]) == ("crops", "పంట")


def test_k(select, model):
    def count(option):
        return len(records(select(f"--format jsonl {option} article.txt"))[0]["words"])

    assert count("-k 2") == 2
    assert count("") == count("-k auto") == count("-k AUTO") == HeadlineSelector.load(model).k_


def test_the_table(select, model):
    (words,) = HeadlineSelector.load(model).select(BODIES[:1], k=2)
    lines = select("-k 2 article.txt -", input="").stdout.splitlines()
    assert lines[0] == "Article article.txt"
    assert [line.split() for line in lines[4:6]] == [[f"{w.score:.4f}", w.word] for w in words]
    assert (lines[-5], lines[-1].strip()) == ("Standard input", "(no words)")


def test_csv_scores_keep_every_digit(select, model):
    (words,) = HeadlineSelector.load(model).select(BODIES[:1])
    (row,) = csv.DictReader(io.StringIO(select("--format csv article.txt").stdout))
    assert list(row) == ["id", "words", "scores", "phrases"]
    assert list(map(float, row["scores"].split())) == [w.score for w in words]


@pytest.mark.parametrize("output", FORMATS)
def test_explain_adds_each_word_s_reasons(select, model, output):
    (words,) = HeadlineSelector.load(model).select(BODIES[:1], explain=True)
    plain, explained = (select(f"--format {output} article.txt {e}") for e in ("", "--explain"))
    for reason in (reason for word in words for reason in word.reasons):
        assert reason in explained.stdout
        assert reason not in plain.stdout


@pytest.mark.parametrize("output", ["table", "html"])
def test_a_word_from_outside_the_article_says_so(cli, tmp_path, output):
    HeadlineSelector("nb").fit(["rain"], ["storm"]).save(tmp_path / "nb")
    result = cli("select", "--model", tmp_path / "nb", "--format", output, input="rain")
    assert re.search("storm.*not in the article", result.stdout)


@pytest.mark.parametrize("output", FORMATS)
def test_no_control_code_reaches_a_terminal(select, output):
    hostile = "a\x1b[2J\x9b31m\x07\r[bold]పంట"
    write_news([{"id": hostile, "headline": hostile, "body": hostile}])
    printed = select(f"--format {output} news.jsonl").stdout
    assert not set(printed) & set("\x1b\x9b\x07\r")
    assert "[bold]" in printed


def test_json_lines_keep_any_id_on_one_line(select):
    write_news([{"id": "a\u2028\x85\nb", "body": "పంట"}])
    assert [r["id"] for r in records(select("--format jsonl news.jsonl"))] == ["a\u2028\x85\nb"]


def test_no_csv_cell_is_a_formula(select):
    ids = ['=HYPERLINK("x")', "+1", "-2+3", "@SUM(A1)", 'a,"b"\n=c']
    write_news({"id": name, "body": "=SUM(1) పంట"} for name in ids)
    _, *rows = csv.reader(io.StringIO(select("--format csv --explain news.jsonl").stdout))
    assert [len(row) for row in rows] == [5] * len(ids)
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)


def test_batches_do_not_show_in_the_output(select):
    alone = records(select("--format jsonl news.jsonl"))
    write_news({"body": body} for body in [*BODIES, *["పంట"] * BATCH_ARTICLES, *BODIES])
    found = records(select("--format jsonl news.jsonl"))
    assert found[:3] == alone
    assert [record | {"id": ""} for record in found[-3:]] == [r | {"id": ""} for r in alone]


@pytest.mark.parametrize("output", FORMATS)
def test_an_article_is_written_before_the_rest_are_read(output):
    articles = (Article(f"id{n}", "", "") for n in range(100))
    pieces = WordsView().write((Answer(a, [], []) for a in articles), output)
    assert any("id1" in piece for piece in pieces)
    assert next(articles).id == "id2"


@pytest.mark.parametrize("options", ["", pytest.param("--jobs 2", marks=pytest.mark.slow)])
def test_records_before_a_malformed_line_are_answered(select, options):
    write_news([{"body": "పంట"}] * (BATCH_ARTICLES + 1))
    whole = select("--format jsonl news.jsonl").stdout
    with Path("news.jsonl").open("a") as file:
        file.write('{"body": oops}\n{"body": "never read"}\n')
    result = select(f"--format jsonl news.jsonl {options}")
    assert (result.exit_code, result.stdout) == (1, whole)
    assert re.fullmatch(r"Error: news.jsonl, line 1,?002: not valid JSON.*\n", result.stderr)


def test_no_articles(select):
    write_news([])
    printed = {output: select(f"--format {output} news.jsonl").stdout for output in FORMATS}
    assert (printed["table"], printed["jsonl"]) == ("", "")
    assert printed["csv"] == "id,words,scores,phrases\n"
    assert "The input has no articles" in printed["html"]


def test_another_script_gets_one_notice_beside_its_results(select):
    write_news([{"body": "சென்னையில் மழை"}] * (BATCH_ARTICLES + 1))
    result = select("--format jsonl news.jsonl")
    assert {len(record["words"]) for record in records(result)} == {2}
    assert re.fullmatch("Notice: .*Tamil script.*\n", result.stderr)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("article.txt missing.txt", "no such file or folder: missing.txt"),
        ("--model missing.headsel article.txt", "'missing.headsel' does not exist"),
        ("--model article.txt article.txt", "article.txt is damaged or is not a headsel model"),
        ("--body-column copy news.jsonl", "copy"),
        ("-k 0 article.txt", "k must be a whole number"),
        ("-k many article.txt", "k must be a whole number"),
        ("--jobs 0 article.txt", "jobs must be a whole number"),
        ("long.txt", "longer than the limit"),
    ],
)
def test_a_mistake_is_one_line_and_no_output(select, arguments, message):
    Path("long.txt").write_text("a" * (limits.MAX_ARTICLE_CHARACTERS + 1))
    result = select(f"--format html {arguments}")
    assert result.exit_code in (1, 2)
    assert result.stdout == ""
    (line,) = result.stderr.splitlines()
    assert message in line
