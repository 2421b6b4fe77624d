import subprocess
import sys

import pytest

from headsel import HeadlineSelector, HeadselError, Notice, Rules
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


ARTICLE = Article("a", "రైతులకు రూ.50 వేల సాయం", "రైతులకు రూ.20 వేల సాయం అందింది.")


def test_an_answer_holds_only_what_was_asked_for(selector):
    (plain,) = selector.stream([ARTICLE], 5)
    assert plain.phrases == plain.drafts == plain.headlines == plain.findings == []
    (full,) = selector.stream([ARTICLE], 5, phrases=True, drafts=2, check=True)
    assert full.words == plain.words
    assert [phrase.text for phrase in full.phrases] == ["రూ.20 వేల"]
    assert full.drafts == selector.draft([ARTICLE.body], 2, k=5)[0]
    assert full.headlines == selector.suggest([ARTICLE.body], 2, k=5)[0]
    assert full.findings[0] == selector.check([ARTICLE.body], [ARTICLE.headline])[0][0]


@pytest.mark.slow
def test_workers_give_the_same_answers(selector):
    articles = [ARTICLE, *["పంట"] * 1000, ARTICLE]  # more than one batch
    wanted = {"phrases": True, "drafts": 1, "check": True, "rules": Rules(banned=["సాయం"])}
    alone = list(selector.stream(articles, **wanted))
    assert list(selector.stream(articles, jobs=2, **wanted)) == alone


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.check(["పంట"], []), "1 bodies but 0 headlines"),
        (lambda s: s.check(["పంట"], "పంట"), "headlines must be a list"),
        (lambda s: s.check(["పంట"], ["పంట"], rules="desk.toml"), "Rules.load"),
        (lambda s: s.suggest(["పంట"], max_chars=0), "max_chars must be"),
    ],
)
def test_a_wrong_argument_is_named(selector, call, message):
    with pytest.raises(HeadselError, match=message):
        call(selector)


def run(script):
    subprocess.run([sys.executable, "-c", script], input="పంట".encode(), check=True)


@pytest.mark.slow
def test_selecting_loads_nothing_that_it_does_not_need():
    run(
        "import sys; from headsel.cli import main; main(['select'], standalone_mode=False); "
        "assert not {'headsel.generation', 'headsel.checking.checker', 'sklearn', 'pandas'}"
        " & {*sys.modules};"
        " import sklearn.base"
    )


@pytest.mark.slow
def test_a_program_needs_no_scikit_learn_and_keeps_all_of_xgboost():
    run(
        "import sys; from headsel import Analyzer, HeadlineSelector;"
        "own = HeadlineSelector('lm', Analyzer('en')).set_params(scorer__alpha=2);"
        "own.fit(['rain fell'], ['rain']).check(['rain fell'], ['rain']);"
        "assert 'sklearn' not in sys.modules;"
        "HeadlineSelector.pretrained().select(['పంట']);"
        "import xgboost; xgboost.XGBClassifier()"
    )
