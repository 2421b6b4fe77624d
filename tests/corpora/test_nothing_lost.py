"""Nested fields, ids, references and rows are read, or a notice names them."""

import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel.corpora import Article, load_corpus, read_articles
from headsel.errors import HeadselError

POST = {
    "id": 5,
    "guid": {"rendered": "https://example.com/?p=5"},
    "title": {"rendered": "&#8216;మిర్చి&#8217; ధర"},
    "content": {"rendered": "<p>ధర <strong>భారీగా</strong> పడిపోయింది.</p>\n", "protected": False},
    "_embedded": {"wp:featuredmedia": [{"id": 9, "title": {"rendered": "A photo"}}]},
}


@pytest.fixture
def read(tmp_path):
    """The articles of a file, and the messages of its notices."""

    def run(name, text, **options):
        (path := tmp_path / name).write_text(text, "utf-8")
        notices = []
        articles = list(read_articles(path, notify=notices.append, **options))
        return articles, [notice.message.removeprefix(str(path)) for notice in notices]

    return run


@pytest.mark.parametrize("options", [{}, {"body_column": "content.rendered"}])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.json", json.dumps([POST])),
        ("one.json", json.dumps(POST, indent=1)),
        ("wrapped.json", json.dumps({"posts": [POST]})),
        ("lines.jsonl", json.dumps(POST)),
        ("flat.csv", pd.json_normalize([POST]).to_csv(index=False)),
    ],
    ids=lambda value: value[:12],
)
def test_a_wordpress_post(read, name, text, options):
    expected = Article("5", "\u2018మిర్చి\u2019 ధర", "ధర భారీగా పడిపోయింది.")
    assert read(name, text, **options) == ([expected], [])


@pytest.mark.parametrize(
    ("column", "body"), [("a.b.c", "One."), ("A.parts.1.text", "3."), ("a.parts.text", "Two.\n3.")]
)
def test_a_dotted_name(read, column, body):
    row = {"a": {"b": {"c": "One."}, "parts": [{"text": "Two."}, {"text": "3."}, {"photo": 1}]}}
    for document in row, [row], {"data": [row], "links": [{"id": 1}, {"id": 2}]}:
        assert read("a.json", json.dumps(document), body_column=column)[0] == [
            Article("1", "", body)
        ]


def test_a_dotted_name_that_leads_nowhere(read):
    with pytest.raises(HeadselError, match=r"no column 'content\.raw'"):
        read("a.json", json.dumps([POST]), body_column="content.raw")


@pytest.mark.parametrize("orient", ["split", "index", "columns", "table"])
@pytest.mark.parametrize(("index", "ids"), [(["x", "y"], "xy"), ([7, 0], "70"), (None, "12")])
def test_a_pandas_index_is_the_id(read, orient, index, ids):
    frame = pd.DataFrame({"title": ["a", "b"], "body": ["A", "B"]}, index)
    assert [article.id for article in read("a.json", frame.to_json(orient=orient))[0]] == list(ids)


def test_a_frames_labels_are_its_ids():
    frame = pd.DataFrame({"title": ["a", "b"], "body": ["A", "B"]}, ["x", "y"])
    assert load_corpus(frame).ids == ["x", "y"]


@pytest.mark.parametrize(
    "fields",
    [
        {"headline": ["a", "b", "c"]},
        {"headlines": "['a', 'b', 'c']"},
        {"headline-3": "c", "headline-1": "a", "headline-2": "b", "headline-4": ""},
        {"Headline": "a", "headline_2": "b", "headline 3": "c"},
        {"reference1": "a", "reference2": "b", "reference10": "c"},
        {"references": ["a", "b", "c"]},
        {"title": "a", "references": ["a", "b", "c"]},
        {"title": "a", "references": ["b", "c"]},
    ],
)
def test_several_references(fields, tmp_path):
    row = {"body": "Text.", **fields}
    (tmp_path / "a.json").write_text(json.dumps(row))
    pd.DataFrame([row]).to_csv(tmp_path / "a.csv")
    for source in [row], tmp_path / "a.json", tmp_path / "a.csv":
        corpus = load_corpus(source)
        assert (corpus.headlines, corpus.references) == (["a"], [("a", "b", "c")])


@pytest.mark.parametrize("cited", [["https://example.com"], [{"doi": "1"}], "Smith 2020"])
def test_citations_are_not_headlines(cited, caplog):
    assert load_corpus([{"title": "a", "body": "b", "references": cited}]).references == [("a",)]
    assert "not reading 'references'" in caplog.text


@given(st.lists(st.sampled_from(["Rain, wind, hail.", "", "One, two", "ధర"]), min_size=2))
def test_paragraphs_are_not_taken_for_rows(tmp_path_factory, paragraphs):
    path, notices = tmp_path_factory.getbasetemp() / "paragraphs.csv", []
    pd.DataFrame({"body": ["\n".join(["A", *paragraphs])], "title": "h"}).to_csv(path, index=False)
    load_corpus(path, notify=notices.append)
    assert not notices


def test_a_paragraph_with_many_tight_commas_is_not_rows(read):
    body = "Prices rose.\n\nRice,dal,oil and salt cost 1,20,000.\n\nShops shut."
    assert read("a.csv", f'id,title,body\n1,h,"{body}"\n') == ([Article("1", "h", body)], [])


def test_real_articles_saved_by_pandas_give_no_notice(data, read):
    corpus = load_corpus("telugu")
    frame = pd.DataFrame({"headline": corpus.headlines, "body": corpus.bodies})
    for index in True, False:
        articles, notices = read("a.csv", frame.to_csv(index=index))
        assert (len(articles), notices) == (len(corpus), [])


def test_rows_with_no_body_are_counted(read):
    text = "title,body\n(text),(words)\nRain,Wet\nHeat,\nTotal,2\n"
    assert read("a.csv", text)[1] == [": 3 of 4 records have no body (id '1', '3', '4')"]
    lines = '{"body": "a"}\n{"id": "x"}'
    assert read("a.jsonl", lines)[1] == [": 1 of 2 records has no body (id 'x')"]


@pytest.mark.parametrize(
    ("name", "text"), [("a.csv", ""), ("a.csv", "title,body\n"), ("a.json", "[]"), ("a.jsonl", "")]
)
def test_an_empty_file_is_named(read, name, text):
    assert read(name, text) == ([], [" has 0 articles: it is empty, or has only a header"])
