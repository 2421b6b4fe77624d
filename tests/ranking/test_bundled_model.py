from importlib.resources import files
from zipfile import ZipFile

import pytest

from headsel import HeadlineSelector, HeadselError, load_corpus

FILE = files("headsel") / "data" / "te.headsel"


@pytest.fixture(scope="module")
def bundled():
    return HeadlineSelector.pretrained("te")


def test_it_is_small_and_holds_no_running_text(bundled):
    assert len(FILE.read_bytes()) <= 5_000_000
    with FILE.open("rb") as file:
        members = " ".join(ZipFile(file).namelist())
    assert "scorer.seen_" in members
    assert not any(part in members for part in ("tally", "postings", "bodies", "headlines"))
    assert bundled.model_.lexicon.words == sorted(bundled.model_.lexicon.words)


def test_it_beats_tfidf_by_a_tenth_on_articles_it_never_saw(bundled, data):
    train, test = load_corpus("telugu").split()
    tfidf = HeadlineSelector("tfidf").fit(train.bodies, train.headlines)
    assert bundled.k_ == tfidf.k_
    ours, theirs = (model.score(test.bodies, test.headlines) for model in (bundled, tfidf))
    assert ours > 1.1 * theirs


def test_select_needs_no_model(cli):
    article = "గుంటూరు: మిర్చి ధరలు భారీగా పడిపోయాయి. మిర్చి రైతులు ఆందోళనకు దిగారు."
    result = cli("select", "-k", 2, "--explain", "--format", "jsonl", input=article)
    assert (result.exit_code, result.stderr) == (0, "")
    assert '"word": "మిర్చి"' in result.stdout
    assert "similar training article" not in result.stdout


def test_another_script_gets_a_notice_to_train(cli):
    result = cli("select", input="Chilli prices fell sharply in Guntur on Monday.")
    assert result.exit_code == 0
    assert "Latin script" in result.stderr
    assert "headsel train" in result.stderr


def test_it_cannot_be_updated_and_has_no_sisters(bundled):
    with pytest.raises(HeadselError, match="cannot be updated"):
        bundled.partial_fit(["వర్షం కురిసింది"], ["వర్షం"])
    with pytest.raises(HeadselError, match="no bundled model for 'ta'"):
        HeadlineSelector.pretrained("ta")
