"""What can't be read rightly is named, and what is valid passes in silence."""

import json
import re
import tracemalloc

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel.corpora import load_corpus, read_articles, read_records
from headsel.errors import HeadselError
from headsel.evaluation import read_predictions

BODY = "Floods closed the bridge."


@pytest.mark.parametrize(
    "text",
    ["id,Headline (Telugu),body\n1,h,{}", "hed,body\nh,{}", "title,hed,body\n,h,{}"],
)
def test_check_with_nothing_to_check_is_an_error(cli, tmp_path, text):
    (path := tmp_path / "a.csv").write_text(text.format(BODY))
    for source in (path, tmp_path):
        result = cli("check", source)
        assert result.exit_code == 1 and "--headline-column" in result.stderr
    assert cli("check", "--headline", "Floods", path).exit_code == 0


def test_check_names_the_records_that_have_no_headline(cli, tmp_path):
    (tmp_path / "a.csv").write_text(f"id,title,body\n1,Floods,{BODY}")
    (tmp_path / "b.csv").write_text(f"id,hed,body\n2,Floods,{BODY}")
    result = cli("check", tmp_path)
    assert result.exit_code == 0 and "no headline to check (id '2')" in result.stderr


@pytest.mark.parametrize("kind", ["csv", "json", "parquet"])
def test_an_overlong_headline_is_a_bad_record(cli, tmp_path, kind):
    table = pd.DataFrame({"headline": ["h" * 1000, "h" * 1004, "Floods"], "body": BODY})
    getattr(table, f"to_{kind}")(path := tmp_path / f"a.{kind}")
    assert (
        len(load_corpus(path)) == len(list(read_articles(path))) == 3
    )  # only the check has a limit
    stopped = cli("check", "--format", "jsonl", path)
    assert (stopped.exit_code, len(stopped.stdout.splitlines())) == (1, 1)
    assert re.search(r"(line 3|record 2|row 2): its headline.*--skip-bad", stopped.stderr)
    lines = cli("check", "--format", "jsonl", "--skip-bad", path).stdout.splitlines()
    assert ["error" in json.loads(line) for line in lines] == [False, True, False]


@given(st.lists(st.text('a1,;" \n', max_size=20).map("x{}".format), min_size=1, max_size=4))
def test_a_valid_table_is_read_exactly_and_in_silence(tmp_path_factory, bodies):
    path, notices = tmp_path_factory.getbasetemp() / "valid.csv", []
    pd.DataFrame({"title": "h", "body": bodies}).to_csv(path, index=False)
    assert [r.fields["body"] for r in read_records(path, notify=notices.append)] == bodies
    assert not notices


@pytest.mark.parametrize(
    "rows",
    [
        '1,a,"One\n2,b,Two\n',
        '1,a,"One\n2,b,"Two"\n',
        '1,a,"One\n2,b,Two"\n',
        '1,"a,One\n2,b,Two"\n',
        '1,a,"One\n2,b,T"wo\n',
    ],
)
@pytest.mark.parametrize("separator", ",;|")
def test_a_stray_quote_that_joins_two_rows_has_its_line_named(tmp_path, rows, separator):
    (path := tmp_path / "a.csv").write_text(f"id,title,body\n{rows}".replace(",", separator))
    notices = []
    list(read_records(path, skip_bad=True, notify=notices.append))
    assert "line 2: " in notices[0].message


@pytest.mark.parametrize("separator", ",\t")
def test_a_quoted_cell_may_not_run_on_without_end(tmp_path, separator):
    text = 'title,body\nh,"' + "ab\n" * 260_000 + "h,Wet."
    (path := tmp_path / "a.csv").write_text(text.replace(",", separator))
    first, second = read_articles(path, skip_bad=True)
    assert "line 2: a double quote is not closed within 250,000 lines" in first.error
    assert second.body == "Wet."


def test_short_lines_in_a_json_document_take_little_memory(tmp_path):
    size = (path := tmp_path / "a.json").write_text('[\n{"body": "' + "ab\n" * 1_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(HeadselError, match="line 2: not valid JSON"):
            list(read_articles(path))
        assert tracemalloc.get_traced_memory()[1] < 4 * size
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("name", "header"), [("a.csv", "prediction\n"), ("a.txt", "")])
def test_predictions_lose_their_markup_as_references_do(tmp_path, name, header):
    (path := tmp_path / name).write_text(f"{header}<b>R&amp;B</b> roads\nRain <unk>\n")
    assert read_predictions(path).best == ["R&B roads", "Rain <unk>"]
