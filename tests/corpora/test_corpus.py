import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel.corpora import Corpus
from headsel.corpora.tags import strip_tag
from headsel.errors import HeadselError


def numbered(n, **fields):
    return Corpus(
        headlines=[f"h{i}" for i in range(n)], bodies=[f"b{i}" for i in range(n)], **fields
    )


def test_plain_lists_get_ids_and_references():
    corpus = Corpus(headlines=("a", "b"), bodies=iter(["x", "y"]))
    assert corpus.ids == ["1", "2"]
    assert corpus.bodies == ["x", "y"]
    assert corpus.references == [("a",), ("b",)]
    assert not corpus.has_fixed_split


def test_lists_must_be_lists_of_one_length():
    with pytest.raises(HeadselError, match="2 bodies but 1 headlines"):
        Corpus(headlines=["a"], bodies=["x", "y"])
    with pytest.raises(HeadselError, match="not a string"):
        Corpus(headlines="ab", bodies=["x", "y"])


def test_subsets_keep_the_name_and_the_note():
    corpus = numbered(9, name="sample", note="model-written")
    subsets = [*corpus.split_with_dev(), *next(corpus.folds(3)), corpus.take([1])]
    for subset in [*subsets, corpus.deduplicated(), corpus.without_tags()]:
        assert subset.label == "sample (model-written)"
        assert "model-written" in repr(subset)


@given(st.integers(3, 200), st.integers(0, 1000))
def test_splits_divide_the_corpus_and_agree_on_the_test_part(n, seed):
    corpus = numbered(n)
    train, test = corpus.split(seed)
    assert sorted(train.ids + test.ids) == sorted(corpus.ids)
    assert len(test) == round(n / 3)
    less, dev, same_test = corpus.split_with_dev(seed)
    assert same_test == test
    assert sorted(less.ids + dev.ids) == sorted(train.ids)


def test_the_seed_decides_the_split():
    corpus = numbered(9)
    assert corpus.split(0)[1].ids == ["4", "6", "8"]
    assert corpus.split(1)[1].ids != corpus.split(0)[1].ids


def test_a_fixed_split_ignores_the_seed_and_survives_cleaning():
    corpus = numbered(6, parts=["train", "test", "dev", "train", "test", "train"])
    corpus = corpus.deduplicated().without_tags()
    assert [part.ids for part in corpus.split(7)] == [["1", "3", "4", "6"], ["2", "5"]]
    assert [part.ids for part in corpus.split_with_dev(7)] == [["1", "4", "6"], ["3"], ["2", "5"]]
    train, _ = corpus.split()
    assert [len(part) for part in train.split()] == [3, 1]


def test_row_i_is_tested_in_fold_i_mod_n():
    folds = [(train.ids, test.ids) for train, test in numbered(5).folds(2)]
    assert folds == [(["2", "4"], ["1", "3", "5"]), (["1", "3", "5"], ["2", "4"])]


def test_too_few_articles_to_divide():
    with pytest.raises(HeadselError, match="too few articles"):
        numbered(1).split()
    for n in (1, 4):
        with pytest.raises(HeadselError, match=f"can't make {n} folds of the 3"):
            numbered(3).folds(n)


def test_duplicates_differ_only_in_space_case_or_unicode_form():
    body = "Café రైతులు"
    bodies = [body, unicodedata.normalize("NFD", body), " CAFÉ\n\u00a0రైతులు ", "Cafe రైతులు"]
    assert Corpus(headlines=list("abcd"), bodies=bodies).deduplicated().headlines == ["a", "d"]


@given(st.text("aé ైవ\u0c4d\n", min_size=100), st.integers(0, 200))
def test_long_bodies_are_compared_to_their_ends(body, indent):
    copy = " " * indent + unicodedata.normalize("NFD", body).upper()
    corpus = Corpus(headlines=list("abc"), bodies=[body, body + "!", copy])
    assert corpus.deduplicated().headlines == ["a", "b"]


@pytest.mark.parametrize(
    "tag", ["Hyderabad: ", "India-US:", "Cup 2025: ", "Women’s Cup : ", "Movie: Review: "]
)
def test_a_latin_tag_is_dropped(tag):
    corpus = Corpus(headlines=[tag + "10 మందికి TTD ఊరట"], bodies=["x"]).without_tags()
    assert corpus.headlines == ["10 మందికి TTD ఊరట"]
    assert corpus.references == [("10 మందికి TTD ఊరట",)]


@pytest.mark.parametrize(
    "headline",
    [
        "Report: rain ahead",
        "Paris: café opens",
        "దిల్లీ: వర్షం",
        "2025: వర్షం",
        "IPL 7:30 గంటలకు",
        "Tag:",
    ],
)
def test_other_openings_are_kept(headline):
    assert strip_tag(headline) == headline
