"""Excel workbooks and Parquet."""

import datetime
import re
import zipfile

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from headsel.corpora import Article, load_corpus, read_articles
from headsel.errors import HeadselError

HEADER = ["id", "headline", "body"]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def rewrite_sheet(path, pattern, replacement):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = "xl/worksheets/sheet1.xml"
    members[name], count = re.subn(pattern, replacement, members[name])
    assert count
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)


@pytest.fixture
def xlsx(tmp_path):
    path = tmp_path / "News.XLSX"
    workbook(News=[HEADER, ["a", "వర్షం", "Wet."], ["b", "Heat", "Hot."]]).save(path)
    return path


def test_cells_read_as_excel_shows_them(xlsx):
    book = workbook(
        News=[
            ["Articles"],
            [],
            [None, *HEADER],
            [None, 7, 2024, "One_x000D_\nTwo", "a note in the margin"],
            [],
            [None, "008", datetime.datetime(2024, 5, 2), 2.5],
            [None, 9.0, "NA", "#N/A"],
            [None, None, True],
        ]
    )
    book["News"]["B4"].number_format = "000"
    book.save(xlsx)
    assert list(read_articles(xlsx)) == [
        Article("007", "2024", "One\nTwo"),
        Article("008", "2024-05-02", "2.5"),
        Article("9", "NA", ""),
        Article("4", "TRUE", ""),
    ]


def test_every_visible_sheet_of_articles_is_read(xlsx, caplog):
    book = workbook(
        About=[["Content"], ["Two months of news"]],
        Empty=[],
        May=[HEADER, ["a", "Rain", "Wet."]],
        Old=[HEADER, ["x", "Draft", "Draft."]],
        June=[["Text", "Title"], ["Hot.", "Heat"]],
    )
    book["Old"].sheet_state = "hidden"
    book.save(xlsx)
    assert load_corpus(xlsx).headlines == ["Rain", "Heat"]
    assert "sheets 'May', 'June' as one" in caplog.text


def test_a_wrong_dimension_hides_no_rows(xlsx):
    rewrite_sheet(xlsx, rb'<dimension ref="[^"]*"', b'<dimension ref="A1:A1"')
    assert load_corpus(xlsx).headlines == ["వర్షం", "Heat"]


def test_a_row_number_past_excels_last_is_refused(xlsx):
    rewrite_sheet(xlsx, rb'<row r="3"', b'<row r="99999999999"')
    with pytest.raises(HeadselError, match="more than Excel's limit"):
        load_corpus(xlsx)


def test_a_damaged_workbook(xlsx):
    rewrite_sheet(xlsx, b"</sheetData>", b"")
    with pytest.raises(HeadselError, match="as an Excel workbook"):
        load_corpus(xlsx)


@pytest.mark.slow
def test_a_workbook_that_expands_too_far(xlsx):
    rewrite_sheet(xlsx, b"</sheetData>", b" " * 70 * 2**20 + b"</sheetData>")
    with pytest.raises(HeadselError, match="200 times its size"):
        load_corpus(xlsx)


def test_parquet_from_pandas(tmp_path):
    frame = pd.DataFrame(
        {
            "ID": [7, None],
            "Title": pd.Categorical(["NA", None]),
            "Text": ["వర్షం".encode(), b"Hot."],
            "seen": pd.to_datetime(["2024-05-02 10:00:00.000000001", None], utc=True),
        }
    )
    frame.to_parquet(path := tmp_path / "news.parquet.gzip", compression="gzip")
    assert list(read_articles(path)) == [Article("7", "NA", "వర్షం"), Article("2", "", "Hot.")]


def test_a_damaged_parquet_file(tmp_path):
    pq.write_table(pa.table({"body": ["Wet."]}), path := tmp_path / "news.parquet")
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(HeadselError, match="as Parquet"):
        list(read_articles(path))


@pytest.mark.parametrize(
    "make_column",
    [
        lambda: pa.array(["a" * 70 * 2**20]),
        lambda: pa.nulls(20_000_000, pa.int8()),
        lambda: pa.DictionaryArray.from_arrays([0] * 100_000, ["a" * 500_000]),
    ],
    ids=["one long value", "endless rows", "one value repeated"],
)
@pytest.mark.parametrize("store_schema", [True, False])
@pytest.mark.slow
def test_parquet_that_expands_too_far(make_column, store_schema, tmp_path):
    table = pa.table({"body": make_column()})
    path = tmp_path / "bomb.parquet"
    pq.write_table(table, path, compression="zstd", store_schema=store_schema)
    with pytest.raises(HeadselError, match="200 times its size"):
        for _ in read_articles(path):
            pass


def test_sheets_that_are_not_read_are_named(xlsx):
    book = workbook(May=[HEADER, ["a", "Rain", "Wet."]], June=[["body"], ["Hot."]], Old=[HEADER])
    book["Old"].sheet_state = "hidden"
    book.create_sheet("Empty")
    book.save(xlsx)
    notices = []
    assert [article.id for article in read_articles(xlsx, notify=notices.append)] == ["a"]
    assert [notice.kind for notice in notices] == ["unread-sheets"]
    assert "sheets 'June', 'Old (hidden)';" in notices[0].message


def test_escapes_in_a_cell_are_decoded(xlsx):
    workbook(News=[["body"], ["బస్_x200C_లో _x200d_ _xD83D__xDE00_"]]).save(xlsx)
    assert [article.body for article in read_articles(xlsx)] == ["బస్\u200cలో \u200d 😀"]


@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [
        (
            rb"schemas.openxmlformats.org/spreadsheetml/2006",
            b"purl.oclc.org/ooxml/spreadsheetml",
            "Strict Open XML",
        ),
        (rb"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet', "entities"),
    ],
)
def test_a_workbook_that_would_be_misread_is_refused(xlsx, pattern, replacement, cause):
    rewrite_sheet(xlsx, pattern, replacement)
    with pytest.raises(HeadselError, match=cause):
        list(read_articles(xlsx))


def test_an_unused_parquet_value_cannot_fail_the_file(tmp_path):
    far = pa.array([2**31 - 1], pa.date32())
    table = pa.table({"title": ["Rain"], "seen": far, "story": [{"copy": "Wet."}]})
    pq.write_table(table, path := tmp_path / "news.parquet")
    assert list(read_articles(path, body_column="story.copy")) == [Article("1", "Rain", "Wet.")]


@pytest.mark.parametrize(
    ("index", "ids"),
    [
        (pd.Index(["a7", "b9"]), ["a7", "b9"]),
        (pd.Index(["a7", "b9"], name="slug"), ["a7", "b9"]),
        (pd.Index([7, 3], name="id"), ["7", "3"]),
        (pd.RangeIndex(2, name="id"), ["0", "1"]),
        (pd.RangeIndex(101, 105, 2), ["101", "103"]),
        (pd.MultiIndex.from_tuples([("city", 1), ("city", 2)]), ["city/1", "city/2"]),
        (pd.RangeIndex(2), ["1", "2"]),
    ],
)
def test_a_pandas_index_gives_the_ids(index, ids, tmp_path):
    pd.DataFrame({"body": ["Wet.", "Hot."]}, index).to_parquet(path := tmp_path / "news.parquet")
    assert [article.id for article in read_articles(path)] == ids
