"""Finding the columns, and sources that are already in Python."""

import numpy as np
import pandas as pd
import pytest

from headsel.corpora import Article, Reading, load_corpus, read_articles
from headsel.errors import HeadselError


def row(names):
    """A row whose every value is its column's name."""
    return [{name: name for name in names.split()}]


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ("id url text title category", ("id", "title", "text")),
        ("SNo date heading body topic", ("SNo", "heading", "body")),
        ("article headline label", ("1", "headline", "article")),
        ("id url title summary text", ("id", "title", "text")),
        ("SNo _id News-Title fullText", ("_id", "News-Title", "fullText")),
    ],
    ids=["Mukhyansh", "Andhra Jyothy", "TeClass", "XL-Sum", "other spellings"],
)
def test_usual_layouts_need_no_flags(layout, expected, caplog):
    assert list(read_articles(row(layout))) == [Article(*expected)]
    assert not caplog.messages


def test_named_columns_win_in_any_case():
    options = {"headline_column": "HED", "body_column": "title", "id_column": "url"}
    assert list(read_articles(row("id url hed title body"), **options)) == [
        Article("url", "hed", "title")
    ]


def test_the_options_may_be_one_value():
    reading = Reading(headline_column="hed", body_column="copy")
    assert load_corpus(row("hed copy lead"), reading).bodies == ["copy"]
    changed = read_articles(row("hed copy lead"), reading, body_column="lead")
    assert list(changed) == [Article("1", "hed", "lead")]
    with pytest.raises(TypeError, match="body_colum"):
        load_corpus(row("title text"), body_colum="text")


def test_a_likelier_name_wins_with_one_notice(caplog):
    assert load_corpus(row("title headline body") * 3).headlines == ["headline"] * 3
    assert len(caplog.messages) == 1
    assert "from 'headline', not 'title'" in caplog.text


def test_equally_likely_columns_must_be_chosen_between():
    with pytest.raises(HeadselError, match="'text', 'content'; choose with --body-column"):
        load_corpus(row("title text content"))
    assert load_corpus(row("title Text text"), body_column="Text").bodies == ["Text"]


def test_selecting_is_not_refused_over_headlines():
    assert list(read_articles(row("title heading text"))) == [Article("1", "", "text")]
    with pytest.raises(HeadselError, match="--headline-column"):
        load_corpus(row("title heading text"))


def test_a_missing_column_lists_those_there_are():
    with pytest.raises(HeadselError, match=r"no headline column \(its columns: 'hed', 'text'\)"):
        load_corpus(row("hed text"))
    with pytest.raises(HeadselError, match="no column 'key'"):
        list(read_articles(row("text"), id_column="key"))


def test_incomplete_rows_are_skipped_for_training_and_kept_for_selecting(caplog):
    rows = [{"title": "a"}, {"title": "b", "text": "B"}, {"text": "C"}, {"title": "d", "text": " "}]
    assert load_corpus(rows).ids == ["2"]
    assert len(caplog.messages) == 1
    assert "skipped 3 of 4 rows" in caplog.text
    assert [article.body for article in read_articles(rows)] == ["", "B", "C", " "]


def test_a_data_frame():
    frame = pd.DataFrame(
        {
            "id": ["007", "008", "009"],
            "Title": [2024, np.nan, 1.5],
            "Text": [np.array(["One.", "Two."]), pd.NA, pd.NaT],
        }
    ).set_index("id")
    assert list(read_articles(frame)) == [
        Article("007", "2024", "One.\nTwo."),
        Article("008", "", ""),
        Article("009", "1.5", ""),
    ]


def test_a_dict_of_lists():
    assert load_corpus({"headlines": ["a", "b"], "bodies": ["A", "B"]}).bodies == ["A", "B"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (["A body."], "row 1 is str, not a dict"),
        ({"title": "a", "text": "b"}, "put a single article in a list"),
        ({"title": ["a"], "text": []}, "differ in length"),
        (pd.DataFrame([["a", "b", "c"]], columns=["title", "text", "text"]), "named 'text'"),
        (None, "can't read articles from NoneType"),
        ("tamil-news", "no file, folder or named corpus 'tamil-news'; the names are 'telugu'"),
    ],
)
def test_other_sources_get_a_clear_error(source, cause):
    with pytest.raises(HeadselError, match=cause):
        load_corpus(source)
