from importlib.resources import files

import pytest

from headsel import HeadlineSelector, HeadselError
from headsel.checking import Rules

SELECTOR = HeadlineSelector("tfidf").fit(["ధర పెరిగింది"], ["ధర"])
EXAMPLE = files("headsel.checking") / "data/desk-rules.toml"


def broken(body, headline, rules):
    (found,) = SELECTOR.check([body], [headline], rules=rules)
    return [each for each in found if each.kind == "rule"]


def test_the_example_cautions_against_naming_a_victim():
    offence, child = broken("బాలికపై అత్యాచారం జరిగింది.", "నిందితుడి అరెస్టు", Rules.load(EXAMPLE))
    assert "victim" in offence.message
    assert child.words == ("బాలికపై",)
    assert not broken("ధరలు పెరిగాయి.", "పెరిగిన ధరలు", Rules.load(EXAMPLE))


def test_banned_words_match_inflected_and_length_is_as_written():
    assert broken("", "హత్యలపై విచారణ", Rules(banned=["హత్య"]))[0].words == ("హత్యలపై",)
    assert [len(broken("", "రైతులకు", Rules(max_chars=n))) for n in (3, 4)] == [1, 0]


def test_a_file_saved_on_windows(tmp_path):
    (tmp_path / "r.toml").write_text(EXAMPLE.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert Rules.load(tmp_path / "r.toml") == Rules.load(EXAMPLE)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("max_char = 5", "unknown key 'max_char'"),
        ("max_chars = true", "whole number"),
        ('banned = "x"', "must be a list"),
        ("[caution]", "double brackets"),
        ('[[caution]]\nwords = ["x"]', "needs a message"),
        ("banned = [", "not valid TOML"),
    ],
)
def test_a_bad_file_gets_one_line(tmp_path, text, error):
    (tmp_path / "r.toml").write_text(text)
    with pytest.raises(HeadselError, match=rf"^.*r\.toml.*{error}.*$"):
        Rules.load(tmp_path / "r.toml")
