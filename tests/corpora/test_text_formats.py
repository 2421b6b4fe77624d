"""CSV, TSV, JSON and plain text, in the forms that people save them."""

import csv
import gzip
import io
import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel.corpora import Article, Record, load_corpus, read_articles, read_records
from headsel.errors import HeadselError

ARTICLES = [
    Article("007", "భారీ వర్షం, వరద", "నగరంలో వర్షం.\n\nరోడ్లు; మునిగాయి."),
    Article("8", "NA", ' "Yes," she said.\u2028Twice.'),
    Article("1.10", "2024", "null"),
]
HEADER = "id", "headline", "body"
VALUES = [(article.id, article.headline, article.body) for article in ARTICLES]
ROWS = [dict(zip(HEADER, cells, strict=True)) for cells in VALUES]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in ROWS)


def table(separator=",", header=HEADER, rows=VALUES):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def bodies(source, **options):
    return [article.body for article in read_articles(source, **options)]


FORMS = {
    "clean.csv": table(),
    "UPPER.CSV": table(header=["ID", " Head Line ", "Article_Text"]),
    "telugu-names.csv": table(header=["id", "శీర్షిక", "వార్త"]),
    "semicolons.csv": table(";"),
    "pipes.csv": table("|"),
    "tabs.csv": table("\t"),
    "commas.tsv": table(),
    "hint.csv": "sep=~\n" + table("~"),
    "bom.csv": table().encode("utf-8-sig"),
    "big-endian.csv": ("\ufeff" + table()).encode("utf-16-be"),
    "unicode-text.txt": table("\t").replace("\n", "\r\n").encode("utf-16"),
    "old-mac.csv": table().replace("\n", "\r"),
    "titled.csv": '\nArticles;;\nExported on;2 May, "final\n;;\n' + table(";") + ";;\n \n",
    "fenced.csv": f"```csv\n{table()}```\n",
    "joined.csv": table(rows=VALUES[:1]) + table(rows=VALUES[1:]),
    "padded.csv": table(rows=[[*cells, "", ""] for cells in VALUES]),
    "indexed.csv": pd.DataFrame(ROWS).to_csv(),
    "packed.csv.gz": gzip.compress(table().encode()),
    "unpacked.csv.gz": table(),
    "clean.jsonl": LINES,
    "gaps.ndjson": "\n" + LINES.replace("\n", "\r\n\r\n\ufeff"),
    "numbers.jsonl": LINES.replace('"1.10"', "1.10").replace('"2024"', "2024"),
    "packed.JSONL.GZ": gzip.compress(LINES.encode("utf-16")),
    "lines.json": LINES,
    "list.json": json.dumps(ROWS),
    "list.jsonl": json.dumps(ROWS, indent=2),
    "jq.jsonl": "\n".join(json.dumps(row, indent=2) for row in ROWS),
    "wrapped.json": json.dumps({"title": "Export", "articles": ROWS, "links": [{"id": 1}]}),
    "nested.json": json.dumps({"response": {"count": 3, "docs": ROWS}}, indent=1),
    "by-id.json": json.dumps({a.id: {"title": a.headline, "text": a.body} for a in ARTICLES}),
    "wrapped-by-id.json": json.dumps({"data": {row["id"]: row for row in ROWS}}),
    "lists.json": json.dumps(pd.DataFrame(ROWS).to_dict("list")),
    "rows.json": json.dumps([HEADER, *VALUES]),
    **{
        f"pandas-{orient}.json": pd.DataFrame(ROWS).to_json(orient=orient)
        for orient in ("columns", "index", "split", "table")
    },
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_articles(name, save, caplog):
    path = save(name, FORMS[name])
    assert list(read_articles(path)) == ARTICLES
    corpus = load_corpus(str(path))
    assert list(zip(corpus.ids, corpus.headlines, corpus.bodies, strict=True)) == VALUES
    assert corpus.name == name
    assert not caplog.messages


FAULTS = [
    ("a.csv", 'headline,body\na,b\nc,"open\nd,e\n', "line 3: a double quote is not closed"),
    ("a.csv", 'headline,body\na,"open\nc,"d"\n', "line 2: a double quote"),
    ("a.csv", 'headline,body\na,"1\n2"\nc,one, two\n', "line 4: 3 cells, but the header has 2"),
    ("a.csv", "headline,body,body\na,b,c\n", "2 columns are named 'body'"),
    ("a.csv", "headline,body\na,b\nc,café\n".encode("cp1252"), "line 3: not valid UTF-8"),
    ("a.csv", table().encode("utf-16-le"), "save the file as UTF-8"),
    ("a.txt", "వర్షం\nవరద".encode("utf-16-le"), "save the file as UTF-8"),
    ("a.csv", table().encode("utf-32"), "save the file as UTF-8"),
    ("a.csv", "", "it is empty"),
    ("a.csv", "headline,body\n,b\n", "each of its 1 rows lacks"),
    ("a.csv.gz", gzip.compress(table().encode())[:-12], "damaged or incomplete gzip"),
    ("a.jsonl", LINES + '\n{"body": "cut', "line 5: not valid JSON"),
    ("a.jsonl", '{"body": "cut\n' + LINES, "line 1: not valid JSON"),
    ("a.jsonl", LINES + "[1]\n", "line 4: expected an object"),
    ("a.jsonl", '{"title": "a", "body": {"html": "b"}}', "line 1: 'body' does not hold text"),
    ("a.json", '\n[\n{"body": "a"},\n]', "line [34]: not valid JSON"),
    ("a.json", "[" * 100_000, "nested too deeply"),
    ("a.json", json.dumps({"train": ROWS, "test": ROWS}), "each of 'train', 'test'"),
    ("a.json", json.dumps(VALUES), "no body column"),
    ("a.json", '["one", "two"]', "record 1: expected an object"),
    ("a.xls", "", "can't read .xls files"),
]


@pytest.mark.parametrize(("name", "content", "cause"), FAULTS, ids=[f[2] for f in FAULTS])
def test_a_fault_is_named_with_its_file(name, content, cause, save):
    with pytest.raises(HeadselError, match=cause) as error:
        load_corpus(save(name, content))
    assert name in str(error.value)
    assert "\n" not in str(error.value)


CELLS = st.text(st.sampled_from('ab ,;|\t"\nవ\u200c\u2028\\'), max_size=12).map(lambda s: f"x{s}x")


@given(st.lists(st.tuples(CELLS, CELLS, CELLS), max_size=6), st.sampled_from(",;\t|"))
def test_any_cells_survive_a_round_trip(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "round-trip.csv"
    path.write_bytes(table(separator, rows=rows).encode())
    assert list(read_articles(path)) == [Article(*row) for row in rows]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["body", "title", "data", "columns", "0"]), inner)
    ),
)


@given(
    st.binary()
    | JSON.map(lambda value: json.dumps(value).encode())
    | st.text(',;\t"\n\r a').map(lambda text: f"title,body\n{text}".encode()),
    st.sampled_from(["csv", "tsv", "json", "jsonl", "txt", "xlsx", "parquet"]),
)
def test_any_bytes_give_text_or_a_clear_error(tmp_path_factory, content, input_format):
    path = tmp_path_factory.getbasetemp() / "any-bytes"
    path.write_bytes(content)
    try:
        articles = list(read_articles(path, input_format=input_format))
    except HeadselError as error:
        assert "any-bytes" in str(error)
    else:
        assert all(isinstance(cell, str) for a in articles for cell in (a.id, a.headline, a.body))


def test_a_body_past_the_csv_modules_default_limit(save):
    body = "వర్షం కురిసింది.\n" * 20_000
    assert bodies(save("long.csv", table(rows=[("1", "h", body)]))) == [body]


def test_a_space_after_each_separator(save):
    assert bodies(save("typed.csv", 'headline, body\nRain, "Wet, cold"\n')) == ["Wet, cold"]


def test_tab_separated_text_that_was_never_quoted(save):
    texts = ['"Go," he said', '"Opened here', "plain", 'A "quote"', '"Never closed', "last"]
    assert bodies(save("a.tsv", "title\tbody\n" + "".join(f"h\t{t}\n" for t in texts))) == texts


def test_tab_separated_lines_that_read_two_ways(save, caplog):
    assert bodies(save("a.tsv", 'title\tbody\n"a\tOne\nb\tTwo"\n')) == ["One", 'Two"']
    assert not caplog.messages
    assert bodies(save("a.tsv", 'title\tbody\na\t"One\nb\tTwo"\n')) == ["One\nb\tTwo"]


def test_an_indented_paragraph_in_a_quoted_cell_is_not_a_row(save):
    assert bodies(save("a.tsv", 'title\tbody\nh\t"One\n\tTwo"\n')) == ["One\n\tTwo"]


def test_a_single_column_is_not_split_at_other_separators(save):
    assert bodies(save("a.csv", 'text\none; two\n"three, four"\n')) == ["one; two", "three, four"]


def test_a_value_is_not_taken_for_the_header(save):
    path = save("a.csv", "title,copy,section\nRain,Wet,News\nHeat,Hot,Sport\n")
    with pytest.raises(HeadselError, match="its columns: 'title', 'copy', 'section'"):
        bodies(path)


def test_a_short_row_is_kept_with_a_notice(save, caplog):
    assert bodies(save("a.csv", "title,body,tag\na,b,c\nd,e\nf\n")) == ["b", "e", ""]
    assert "a.csv, line 3: fewer cells than the header has (2 such rows)" in caplog.text


def test_telugu_lost_in_saving_gets_a_notice(save, caplog):
    load_corpus(save("a.csv", table().encode("cp1252", "replace")))
    assert "CSV UTF-8" in caplog.text


def test_nul_padding_becomes_spaces(save):
    assert bodies(save("a.csv", "title,body\nh,text\0\0\n")) == ["text  "]


def test_json_values_that_are_not_plain_strings(save):
    lines = ['{"body": NaN}', '{"body": ["One.", "Two."]}', r'{"body": "cut \ud83d"}', "{}"]
    assert bodies(save("a.jsonl", "\n".join(lines))) == ["", "One.\nTwo.", "cut \ufffd", ""]


def test_a_json_file_of_one_article_is_not_a_wrapper(save):
    article = {"title": "Rain", "text": "Wet.", "photos": [{"title": "A", "text": "B"}]}
    assert bodies(save("a.json", json.dumps(article, indent=2))) == ["Wet."]


def test_a_text_file_is_all_body_for_selecting_and_titled_for_training(save):
    path = save("story.TXT", "\r\nRain\r\n\r\nThe title, text and all.\r\n".encode("utf-16"))
    assert list(read_articles(path)) == [
        Article("story.TXT", "", "\nRain\n\nThe title, text and all.\n")
    ]
    corpus = load_corpus(path)
    assert (corpus.headlines, corpus.bodies) == (["Rain"], ["The title, text and all."])


def test_an_empty_text_file_is_still_an_article(save):
    assert bodies(save("empty.txt", "")) == [""]


def test_input_format_overrides_the_extension(save):
    assert list(read_articles(save("export.dat", LINES), input_format="JSONL")) == ARTICLES
    assert bodies(save("a.txt", table("\t")), input_format="txt") == [table("\t")]
    with pytest.raises(HeadselError, match="unknown input format 'pdf'"):
        load_corpus(save("a.csv", table()), input_format="pdf")


def test_a_folder_of_text_files(save, tmp_path, caplog):
    save("b.TXT", "Second\nTwo.")
    save("a/1.txt", "First\nOne.")
    for other in ("._b.txt", ".git/c.txt", "__MACOSX/d.txt", "Thumbs.db", "photo.jpg"):
        save(other, b"\0\xff")
    corpus = load_corpus(tmp_path)
    assert (corpus.ids, corpus.headlines) == (["a/1.txt", "b.TXT"], ["First", "Second"])
    assert caplog.messages == [
        f"{tmp_path}: left out 1 of its files, of other formats: 'photo.jpg'"
    ]


def test_a_folder_of_tables_is_read(save, tmp_path):
    save("train.jsonl", LINES)
    assert list(read_articles(tmp_path)) == ARTICLES


def test_records_keep_every_column_and_their_place(save):
    path = save("picks.csv", "System A, run 2\n\ntext\nrain flood\n")
    assert list(read_records(path)) == [Record(f"{path}, line 4", {"text": "rain flood"})]
    row = {"id": "a", "words": [{"word": "rain"}]}
    assert [record.fields for record in read_records(save("a.json", json.dumps(row)))] == [row]
