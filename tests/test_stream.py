import pytest

from headsel import HeadlineSelector, HeadselError, Notice
from headsel.corpora import Article


@pytest.fixture(scope="module")
def selector():
    return HeadlineSelector("lead").fit(["భారీ వర్షం"], ["భారీ వర్షం"])


def test_each_answer_has_its_article_and_the_words_of_select(selector):
    bodies = ["పంట నష్టం", "", "మిర్చి ధర"]
    answers = list(selector.stream([Article("a", "", bodies[0]), *bodies[1:]], k=1))
    assert [answer.article.id for answer in answers] == ["a", "2", "3"]
    assert [answer.words for answer in answers] == selector.select(bodies, k=1)


def test_notices_come_with_every_answer_and_are_not_logged(selector, caplog):
    answers = list(selector.stream(["Rain fell", "పంట నష్టం", "Wind blew"]))
    assert [[n.kind for n in answer.notices] for answer in answers] == [["script"], [], ["script"]]
    assert isinstance(answers[0].notices[0], Notice)
    assert not caplog.records


def test_a_live_stream_reads_nothing_ahead(selector):
    feed = iter(["పంట", "వర్షం", "ధర"])
    assert next(selector.stream(feed, live=True)).words[0].word == "పంట"
    assert next(feed) == "వర్షం"


def test_articles_before_a_bad_one_are_answered(selector):
    answers = selector.stream(["పంట", None])
    assert next(answers).words[0].word == "పంట"
    with pytest.raises(HeadselError, match=r"articles\[1\] is None"):
        next(answers)


def test_one_text_is_no_stream(selector):
    with pytest.raises(HeadselError, match="for one, pass"):
        selector.stream("పంట నష్టం")
