import csv
import io
import json
import sys
from dataclasses import asdict

import pytest

from headsel import HeadlineSelector, load_corpus
from headsel.checking import written_length
from headsel.checking.findings import CAVEAT

SAMPLE = load_corpus("telugu-sample")
BODIES = [SAMPLE.bodies[40], "!!!", SAMPLE.bodies[41]]
FEED = "".join(json.dumps({"id": f"a{i}", "body": body}) + "\n" for i, body in enumerate(BODIES))
FORMATS = ["table", "jsonl", "csv", "html"]
STORY = json.dumps({"body": "రైతులకు రూ.20 వేల సాయం అందింది."})
TRUE, WRONG = "రైతులకు రూ.20 వేల సాయం", "=రైతులకు రూ.50 వేల <b>సాయం\x1b"
MINE = f"""
from headsel.generation import Generator

class Mine(Generator):
    def generate(self, bodies):
        return [[{TRUE!r}, {WRONG!r}] for _ in bodies]
"""


@pytest.fixture(scope="module")
def selector():
    return HeadlineSelector("lm").fit(SAMPLE.bodies[:40], SAMPLE.headlines[:40])


@pytest.fixture
def suggest(cli, selector, tmp_path):
    selector.save(tmp_path / "model")

    def run(*options, feed=FEED):
        (tmp_path / "news.jsonl").write_text(feed)
        return cli("suggest", "--model", tmp_path / "model", *options, tmp_path / "news.jsonl")

    return run


@pytest.fixture
def mine(suggest, tmp_path, monkeypatch):
    """Run with a generator from a user's own module."""
    (tmp_path / "our_desk.py").write_text(MINE, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    yield lambda *options, feed=STORY: suggest("--generator", "our_desk:Mine", *options, feed=feed)
    sys.modules.pop("our_desk", None)


def records(result):
    return list(map(json.loads, result.stdout.splitlines()))


def test_jsonl_has_the_librarys_drafts_in_input_order(suggest, selector):
    found = records(suggest("-n", 2, "--format", "jsonl"))
    assert [list(record) for record in found] == [
        ["id", "headlines", "drafts", "phrases", "checks", "language"]
    ] * 3
    assert [record["headlines"] for record in found] == selector.suggest(BODIES, 2)
    drafts = [list(map(asdict, own)) for own in selector.draft(BODIES, 2)]
    assert [record["drafts"] for record in found] == json.loads(json.dumps(drafts))
    assert list(found[0]["drafts"][0]) == ["text", "score", "spans", "findings", "risk", "checks"]


def test_the_table_numbers_the_drafts_and_says_when_there_is_none(suggest, selector):
    lines = suggest().stdout.splitlines()
    for drafts in selector.suggest(BODIES):
        assert {f"  {i}  {draft}" for i, draft in enumerate(drafts, 1)} <= set(lines)
    assert "no words to draft from" in lines[lines.index("Article a1") + 1]


def test_csv_has_a_row_for_each_draft_or_empty_article(suggest, selector):
    rows = csv.DictReader(io.StringIO(suggest("--format", "csv").stdout))
    assert [(row["id"], row["headline"]) for row in rows] == [
        (f"a{i}", text) for i, own in enumerate(selector.suggest(BODIES)) for text in own or [""]
    ]


def test_the_callers_limit_comes_before_the_desks(suggest, tmp_path):
    (tmp_path / "rules.toml").write_text("max_chars = 2")

    def lengths(*options):
        found = records(suggest("--format", "jsonl", "--rules", tmp_path / "rules.toml", *options))
        return [written_length(text) for record in found for text in record["headlines"]]

    assert max(lengths(), default=0) <= 2 < max(lengths("--max-chars", 35)) <= 35


@pytest.mark.parametrize("output", FORMATS)
def test_cautions_show_and_the_caveat_comes_once(suggest, tmp_path, output):
    (tmp_path / "rules.toml").write_text('[[caution]]\nwords = ["మిర్చి"]\nmessage = "Ask first."')
    feed = (json.dumps({"body": "గుంటూరు యార్డులో మిర్చి ధరలు భారీగా పడిపోయాయి."}) + "\n") * 2
    result = suggest("--format", output, "--rules", tmp_path / "rules.toml", feed=feed)
    assert "Ask first." in result.stdout
    counts = result.stdout.count(CAVEAT), result.stderr.count(CAVEAT)
    assert counts == ((0, 1) if output in ("jsonl", "csv") else (1, 0))


@pytest.mark.parametrize("output", FORMATS)
def test_an_article_cannot_drive_the_terminal(suggest, output):
    feed = json.dumps({"id": "a\x1b[2Jb", "body": "నగరంలో భారీ \x1b\x9b వర్షం కురిసింది."})
    printed = suggest("--format", output, feed=feed).stdout
    assert "వర్షం" in printed
    assert not {"\x1b", "\x9b"} & set(printed)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-n", 0], "-n"),
        (["--max-chars", 0], "--max-chars"),
        (["--rules", "nowhere.toml"], "nowhere"),
        (["--rules", __file__], "not valid TOML"),
        (["nowhere.txt"], "nowhere"),
        (["--generator", "best"], "there is no generator 'best'"),
        (["--generator", "nowhere:Mine"], "nowhere"),
        (["--generator", "neural"], "model"),
    ],
)
def test_a_mistake_is_one_line(suggest, arguments, cause):
    result = suggest("--format", "csv", *arguments)
    assert (result.exit_code in (1, 2), result.stdout) == (True, "")
    (line,) = result.stderr.splitlines()
    assert cause in line


def test_the_bundled_model_serves_when_none_is_named(cli):
    drafts = json.loads(cli("suggest", "--format", "jsonl", input=BODIES[0]).stdout)["headlines"]
    assert drafts and drafts == HeadlineSelector.pretrained("te").suggest(BODIES[:1])[0]


@pytest.mark.parametrize("name", ["drafts", "Drafts", "drafts()"])
def test_the_default_generator_by_name_uses_the_given_model(suggest, name):
    named = suggest("--format", "jsonl", "--generator", name)
    assert named.stdout == suggest("--format", "jsonl").stdout


def test_a_users_headlines_go_through_the_check(mine):
    (found,) = records(mine("--format", "jsonl"))
    warned = [
        [f["kind"] for f in d["findings"] if f["level"] == "warning"] for d in found["drafts"]
    ]
    assert (found["headlines"][0], warned[0], "number" in warned[1]) == (TRUE, [], True)
    assert [(draft["score"], draft["spans"]) for draft in found["drafts"]] == [(None, [])] * 2
    assert records(mine("--format", "jsonl", "-n", 1))[0]["headlines"] == [TRUE]


@pytest.mark.parametrize("output", FORMATS)
def test_every_format_shows_their_findings_and_keeps_them_text(mine, output):
    printed = mine("--format", output).stdout
    warning = records(mine("--format", "jsonl"))[0]["drafts"][1]["findings"][0]
    assert warning["level"] == "warning"
    assert TRUE in printed and warning["message"] in printed
    assert "\x1b" not in printed and "None" not in printed
    assert {"csv": ",=", "html": "<b>సాయం"}.get(output, "\x1b") not in printed


def test_a_bad_record_gets_no_headline_from_them(mine):
    result = mine("--format", "csv", "--skip-bad", feed=f"{STORY}\n{{bad\n")
    *_, last = csv.DictReader(io.StringIO(result.stdout))
    assert (last["id"], last["headline"], bool(last["error"])) == ("2", "", True)
