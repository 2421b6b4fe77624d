"""Bad records, markup and several files, through the commands."""

import csv
import io
import json
from pathlib import Path

import pytest

from headsel import HeadlineSelector, load_corpus

BODY = "మిర్చి ధర భారీగా పడిపోయింది."
GOOD = json.dumps({"headline": "మిర్చి ధర", "body": BODY}) + "\n"
ANSWERING = ["select", "suggest", "check"]


@pytest.fixture(scope="module")
def selector():
    return HeadlineSelector("lead").fit(["భారీ వర్షం"], ["భారీ వర్షం"])


@pytest.fixture
def run(cli, selector, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    selector.save("model")
    Path("a.jsonl").write_text(GOOD + "{bad\n" + GOOD)
    return lambda arguments, **more: cli(*arguments.split(), "--model", "model", **more)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("command", [*ANSWERING, "select --jobs 2"])
def test_a_bad_record_is_answered_in_its_place(run, command):
    stopped = run(f"{command} --format jsonl a.jsonl")
    assert (stopped.exit_code, len(records(stopped))) == (1, 1)
    assert "--skip-bad" in stopped.stderr
    result = run(f"{command} --format jsonl --skip-bad a.jsonl")
    first, bad, last = records(result)
    assert (result.exit_code, first | {"id": "3"}, list(bad)) == (0, last, ["id", "error"])
    assert result.stderr.count("skipped 1 bad record: a.jsonl, line 2: not valid JSON") == 1


@pytest.mark.parametrize("command", ANSWERING)
def test_the_other_formats_show_it_too(run, command):
    rows = list(
        csv.DictReader(io.StringIO(run(f"{command} --format csv --skip-bad a.jsonl").stdout))
    )
    assert {row["id"]: bool(row["error"]) for row in rows} == {"1": False, "2": True, "3": False}
    for output in ["table", "html"]:
        everything = " --all" * (command == "check")
        printed = run(f"{command}{everything} --format {output} --skip-bad a.jsonl").stdout
        assert printed.count("Skipped:") == printed.count("a.jsonl, line 2") == 1


def test_training_and_experiments_skip_it(run, cli):
    sample = load_corpus("telugu-sample").take(range(12))
    pairs = zip(sample.headlines, sample.bodies, strict=True)
    lines = [json.dumps({"title": title, "body": body}) for title, body in pairs]
    Path("b.jsonl").write_text("\n".join([*lines[:5], "{bad", *lines[5:]]))
    Path("picks.jsonl").write_text(run("select --format jsonl --skip-bad b.jsonl").stdout)
    for command in (
        "train -o new --scorer tfidf",
        "compare --scorers tfidf",
        "evaluate --model model",
        "evaluate --predictions picks.jsonl",
    ):
        assert "--skip-bad" in cli(*command.split(), "--corpus", "b.jsonl").stderr
        result = cli(*command.split(), "--corpus", "b.jsonl", "--skip-bad")
        assert (result.exit_code, result.stderr.count("1 bad record: b.jsonl, line 6")) == (0, 1)


def test_only_check_uses_the_headline(run):
    Path("b.jsonl").write_text(json.dumps({"title": {"te": "ధర"}, "body": BODY}))
    assert run("select b.jsonl").exit_code == run("check --headline ధర b.jsonl").exit_code == 0
    assert "'title' does not hold text" in run("check b.jsonl").stderr


def test_made_up_ids_tell_files_apart(run):
    files = {"a.json": GOOD, "b.json": GOOD, "c.json": '{"id": 1, "body": "ధర"}'}
    for name, text in (files | {"x/s.txt": BODY, "y/s.txt": BODY, "y/t.txt": BODY}).items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, "utf-8")
    found = records(run("select --format jsonl a.json b.json c.json x/s.txt y/s.txt y/t.txt"))
    assert [r["id"] for r in found] == ["a.json:1", "b.json:1", "1", "x/s.txt", "y/s.txt", "t.txt"]
    assert records(run("select --format jsonl a.json"))[0]["id"] == "1"


@pytest.mark.parametrize("command", ANSWERING)
def test_markup_is_answered_as_its_text(run, command):
    marked = {"headline": "<b>మిర్చి</b> ధర", "body": "<p>మిర్చి ధర <em>భారీగా</em> పడిపోయింది.</p>"}
    Path("b.jsonl").write_text(GOOD + json.dumps(marked))
    result = run(f"{command} --format jsonl b.jsonl")
    plain, converted = records(result)
    assert "text" not in plain
    assert converted == plain | {"id": "2", "text": BODY}
    assert "to_plain_text" not in result.stderr


def test_a_raw_string_stays_as_it_is_with_a_notice(selector):
    marked, prose = selector.stream([f"<p>{BODY}</p>", f"{BODY} 3 < 5"])
    assert marked.article.body.startswith("<p>")
    [notice] = marked.notices
    assert (notice.kind, "headsel.text.to_plain_text" in notice.message) == ("markup", True)
    assert not prose.notices


@pytest.mark.parametrize("encoding", ["latin-1", "cp1252"])
def test_garbled_text_is_named(selector, encoding):
    garbled, french = selector.stream([BODY.encode().decode(encoding, "replace"), "Voilà à Paris"])
    assert "damaged" in garbled.notices[0].message
    assert "damaged" not in french.notices[0].message
