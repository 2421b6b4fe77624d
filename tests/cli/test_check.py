import csv
import io
import json
from dataclasses import asdict

import pytest

from headsel import HeadlineSelector
from headsel.checking.findings import CAVEAT

SENTENCE = "రైతులకు రూ.20 వేల సాయం అందింది."
BODY = f"జిల్లాలో భారీ వర్షం కురిసింది. {SENTENCE}"
WRONG = "రైతులకు రూ.50 వేల సాయం"
FORMATS = ["table", "jsonl", "csv"]


@pytest.fixture(scope="module")
def selector():
    return HeadlineSelector("tfidf").fit([BODY], ["భారీ వర్షం"])


@pytest.fixture
def check(cli, selector, tmp_path):
    """Run on these records, or else on standard input."""
    selector.save(tmp_path / "model")

    def run(*options, records=(), input=None):
        (tmp_path / "news.jsonl").write_text("".join(json.dumps(r) + "\n" for r in records))
        files = [tmp_path / "news.jsonl"] if records else []
        return cli("check", "--model", tmp_path / "model", *options, *files, input=input)

    return run


def test_jsonl_has_the_librarys_findings_and_they_leave_the_status_alone(check, selector):
    result = check("--format", "jsonl", records=[{"id": "7", "headline": WRONG, "body": BODY}])
    findings = json.loads(json.dumps(list(map(asdict, selector.check([BODY], [WRONG])[0]))))
    assert json.loads(result.stdout) == {
        "id": "7",
        "headline": WRONG,
        "findings": findings,
        "risk": pytest.approx(0.9, abs=0.1),
        "checks": ["words"],
        "language": "te",
    }
    assert list(findings[0]) == ["kind", "level", "message", "words", "spans"]
    assert (findings[0]["kind"], result.exit_code) == ("number", 0)


def test_the_table_quotes_the_sentence_once(check):
    printed = check("--headline", WRONG, input=BODY).stdout
    assert "warning: " in printed
    assert printed.partition("hint: ")[0].count(SENTENCE[:-1]) == 1


def test_the_flag_replaces_each_records_headline(check):
    records = [{"headline": "వర్షం", "body": BODY}, {"body": BODY}]
    printed = check("--format", "csv", "--headline", WRONG, records=records).stdout
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert [row["headline"] for row in rows] == [WRONG] * 2
    assert all("number" in row["kinds"] and "50" in row["warnings"] for row in rows)


def test_a_record_without_a_headline_does_not_pass_for_clean(check):
    result = check("--format", "jsonl", records=[{"body": BODY}, {"title": WRONG, "body": BODY}])
    first, second = map(json.loads, result.stdout.splitlines())
    assert (first["headline"], second["headline"]) == ("", WRONG)
    assert any("no words" in finding["message"] for finding in first["findings"])


@pytest.mark.parametrize("options", [(), ("--headline", " ")])
def test_plain_text_needs_a_headline(check, options):
    result = check("--format", "csv", *options, input=BODY)
    assert (result.exit_code in (1, 2), result.stdout) == (True, "")
    (line,) = result.stderr.splitlines()
    assert "--headline" in line


@pytest.mark.parametrize("output", FORMATS)
def test_the_limits_of_the_check_are_said_once(check, selector, output):
    kannada = {"headline": "ಭಾರಿ ಮಳೆ", "body": "ನಗರದಲ್ಲಿ ಭಾರಿ ಮಳೆ ಸುರಿಯಿತು."}
    result = check("--format", output, records=[kannada] * 2)
    said = result.stdout if output == "table" else result.stderr
    _, lacking = next(selector.stream([kannada["body"]], check=True)).notices
    assert (said.count(CAVEAT), said.count(lacking.message)) == (1, 1)


@pytest.mark.parametrize("output", FORMATS)
def test_text_stays_text(check, output):
    hostile = "=1+\x1b[2J\x9b[bold]"
    record = {"id": hostile, "headline": hostile + WRONG, "body": f"{hostile} {SENTENCE}"}
    printed = check("--format", output, records=[record]).stdout
    assert "[bold]" in printed and not {"\x1b", "\x9b"} & set(printed)
    if output == "csv":
        assert not any(
            cell.startswith("=") for row in csv.reader(io.StringIO(printed)) for cell in row
        )
