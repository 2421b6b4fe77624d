import csv
import io
import json
import os
import subprocess
import sys

import pytest
from lxml import html

from headsel import HeadlineSelector
from headsel.checking import Check, Verdict
from headsel.corpora import Article
from headsel.experiment import evaluate

BODY = "The council opened a bridge on Monday. The bridge cost Rs 20 crore. Traffic fell at once."
SOUND, HINTED = "Council opens bridge", "Council opens splendid bridge"
WRONG, WORSE = "Bridge cost Rs 50 crore", "Bridge cost Rs 50 crore; traffic rose at once"
HEADLINES = [SOUND, WRONG, HINTED, WORSE]


@pytest.fixture
def audit(cli, tmp_path):
    def run(*options, headlines=HEADLINES, link="https://news.example/{}", more=""):
        records = [
            {"id": f"p{n}", "headline": headline, "body": BODY, "Post URL": link.format(n)}
            for n, headline in enumerate(headlines)
        ]
        (tmp_path / "a.jsonl").write_text("".join(json.dumps(r) + "\n" for r in records) + more)
        return cli("check", "--no-meaning", *options, tmp_path / "a.jsonl")

    return run


def shown(table):
    return [line.split()[1] for line in table.splitlines() if line.startswith("Article ")]


def test_the_table_has_the_warnings_worst_first_and_then_a_summary(audit):
    result = audit("--skip-bad", headlines=[*HEADLINES, ""], more="{broken\n")
    assert (shown(result.stdout), result.exit_code) == (["p3", "p1"], 0)
    assert "hint:" not in result.stdout
    assert result.stdout.splitlines()[-1].startswith(
        "4 headlines checked, 2 warned of, 1 skipped, 1 with no headline. Only words were checked"
    )


def test_all_is_well_in_one_line(audit):
    assert len(audit(headlines=[SOUND, HINTED]).stdout.splitlines()) == 1


def test_all_shows_the_rest_and_the_hints(audit):
    printed = audit("--all").stdout
    assert shown(printed) == ["p3", "p1", "p2", "p0"] and "hint:" in printed


@pytest.mark.parametrize("headline", [HINTED, f"Splendid {WRONG.lower()}"])
def test_one_headline_keeps_its_hints(audit, headline):
    assert "hint:" in audit(headlines=[headline]).stdout


def test_the_warnings_before_a_bad_record_are_shown_with_no_summary(audit):
    result = audit(more="{broken\n")
    assert (shown(result.stdout), result.exit_code) == (["p3", "p1"], 1)
    assert "checked" not in result.stdout


def test_programs_get_every_headline_in_order_with_its_risk(audit):
    records = list(map(json.loads, audit("--format", "jsonl").stdout.splitlines()))
    rows = list(csv.DictReader(io.StringIO(audit("--format", "csv").stdout)))
    assert [record["headline"] for record in records] == HEADLINES
    sound, wrong, hinted, worse = risks = [record["risk"] for record in records]
    assert 0 == sound < hinted < 0.5 <= wrong < worse <= 1
    assert [float(row["risk"]) for row in rows] == risks
    assert (records[0]["checks"], rows[0]["checks"]) == (["words"], "words")


def test_the_report_links_each_post_and_lights_the_evidence(audit):
    page = html.fromstring(audit("--format", "html").stdout)
    assert page.xpath("//a/@href") == ["https://news.example/3", "https://news.example/1"]
    [quoted] = page.xpath("//article[2]//blockquote")
    assert quoted.text_content() == "The bridge cost Rs 20 crore."
    assert quoted.findtext("mark").endswith("20 crore")


@pytest.mark.parametrize("link", ["javascript:void(0)//https://a.example", "data:,x", "//x", ""])
def test_the_report_links_only_to_the_web_and_text_stays_text(audit, link):
    headline = f'{WRONG} & "x" < y'
    page = html.fromstring(audit("--format", "html", headlines=[headline], link=link).stdout)
    assert not page.xpath("//a") and page.findtext(".//h2") == headline


def test_a_feeds_links_reach_the_report(cli, tmp_path):
    item = f'<title>{WRONG}</title><link>http://a.example/?p=1&amp;q="</link>'
    feed = f"<rss><channel><item>{item}<description>{BODY}</description></item></channel></rss>"
    (tmp_path / "feed.xml").write_text(feed)
    printed = cli("check", "--no-meaning", "--format", "html", tmp_path / "feed.xml").stdout
    assert html.fromstring(printed).xpath("//a/@href") == ['http://a.example/?p=1&q="']


@pytest.mark.parametrize("output", ["table", "jsonl", "csv", "html"])
@pytest.mark.parametrize("command", [("check", "--headline", SOUND), ("suggest",)])
def test_every_output_says_which_checks_ran(cli, command, output):
    printed = cli(*command, "--no-meaning", "--format", output, input=BODY).stdout
    said = {"jsonl": '"checks": ["words"]', "csv": ",words"}
    assert said.get(output, "Only words were checked") in printed


class Doubting(Check):
    def __init__(self):
        self.read = []

    def check(self, pairs):
        self.read += [pair.headline for pair in pairs]
        return [Verdict(doubt=float(p.headline == SOUND), checks=("meaning",)) for p in pairs]


def test_a_models_doubt_raises_the_risk_but_never_past_a_warning():
    articles = [Article("", headline, BODY) for headline in (HINTED, SOUND, WRONG)]
    answers = list(
        HeadlineSelector.pretrained("en").stream(articles, check=True, meaning=Doubting())
    )
    assert answers[0].risk < answers[1].risk < 0.5 < answers[2].risk
    assert {answer.checks for answer in answers} == {("words", "meaning")}


def test_only_the_drafts_that_are_shown_meet_the_meaning_check():
    model = Doubting()
    [drafts] = HeadlineSelector.pretrained("en").draft([BODY], 2, meaning=model)
    assert model.read == [draft.text for draft in drafts] != []
    assert drafts[0].checks == ("words", "meaning")


def test_an_evaluation_does_not_depend_on_what_is_installed(monkeypatch):
    monkeypatch.delenv("HEADSEL_MEANING", raising=False)
    assert "meaning" not in evaluate("drafts", [{"headline": SOUND, "body": BODY}]).signature


@pytest.mark.slow
def test_without_the_model_the_words_are_checked_unless_meaning_was_asked_for(tmp_path):
    pytest.importorskip("transformers")
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "HEADSEL_MEANING"))}
    env = kept | {"HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}

    def run(*options):
        command = [sys.executable, "-m", "headsel", "check", "--format=jsonl", "--headline", WRONG]
        return subprocess.run(
            [*command, *options], input=BODY, env=env, capture_output=True, encoding="utf-8"
        )

    by_default, asked = run(), run("--meaning")
    assert json.loads(by_default.stdout)["checks"] == ["words"]
    assert by_default.returncode == 0 and "meaning was not checked" in by_default.stderr
    assert (asked.returncode, asked.stdout, "Traceback" in asked.stderr) == (1, "", False)


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", [["select"], ["suggest", "--no-meaning"], ["check", "--no-meaning", "--headline=a"]]
)
def test_the_word_checks_need_no_torch(command):
    started = [sys.executable, "-X", "importtime", "-m", "headsel", *command]
    done = subprocess.run(started, input=BODY, capture_output=True, encoding="utf-8", check=True)
    imported = {line.rpartition(" ")[2] for line in done.stderr.splitlines()}
    assert "numpy" in imported and "torch" not in imported
