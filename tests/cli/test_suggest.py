import csv
import io
import json
from dataclasses import asdict

import pytest

from headsel import HeadlineSelector, load_corpus
from headsel.checking import written_length
from headsel.checking.checker import CAVEAT

SAMPLE = load_corpus("telugu-sample")
BODIES = [SAMPLE.bodies[40], "!!!", SAMPLE.bodies[41]]
FEED = "".join(json.dumps({"id": f"a{i}", "body": body}) + "\n" for i, body in enumerate(BODIES))
FORMATS = ["table", "jsonl", "csv", "html"]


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


def records(result):
    return list(map(json.loads, result.stdout.splitlines()))


def test_jsonl_has_the_librarys_drafts_in_input_order(suggest, selector):
    found = records(suggest("-n", 2, "--format", "jsonl"))
    assert [list(record) for record in found] == [["id", "headlines", "drafts", "phrases"]] * 3
    assert [record["headlines"] for record in found] == selector.suggest(BODIES, 2)
    drafts = [list(map(asdict, own)) for own in selector.draft(BODIES, 2)]
    assert [record["drafts"] for record in found] == json.loads(json.dumps(drafts))
    assert list(found[0]["drafts"][0]) == ["text", "score", "spans", "findings"]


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
