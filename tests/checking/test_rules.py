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
        ("banned = [“x”]", "straight quotes"),
        ('count = "bytes"', "syllables, code points"),
        ('[spellings]\ncount = "syllables"', "move count to the top"),
        ('[spellings]\na = "b"\nb = "a"', "avoids it too"),
    ],
)
def test_a_bad_file_gets_one_line(tmp_path, text, error):
    (tmp_path / "r.toml").write_text(text, "utf-8")
    with pytest.raises(HeadselError, match=rf"^.*r\.toml.*{error}.*$"):
        Rules.load(tmp_path / "r.toml")


@pytest.mark.parametrize(
    ("banned", "caught", "spared"),
    [
        ("shocking", "Shocking", "shock shocked shocks"),
        ("slam", "slams slammed slamming", "slum"),
        ("organ", "organs", "organic organization"),
        ("tragedy", "tragedies", "tragic"),
        ("షాకింగ్", "షాకింగ్‌గా", "షాక్"),
        ("దారుణం", "దారుణాలు దారుణంగా", "దారి"),
        ("हत्या", "हत्याओं", "हत्यारा"),
        ("மரணம்", "மரணத்தில்", "மரம்"),
    ],
)
def test_a_ban_covers_its_own_inflections_only(banned, caught, spared):
    (found,) = broken("", f"{caught} {spared}", Rules(banned=[banned]))
    assert found.words == tuple(caught.split())


@pytest.mark.parametrize(
    ("wrong", "right", "headline", "offered"),
    [
        ("హైద్రాబాద్", "హైదరాబాద్", "హైద్రాబాద్‌లో వర్షం", "హైదరాబాద్‌లో"),
        ("కరోన", "కరోనా", "కరోనతో ఇబ్బంది", "కరోనాతో"),
        ("హై కోర్టు", "హైకోర్టు", "హై కోర్టులో విచారణ", "హైకోర్టులో"),
        ("गाँव", "गांव", "गाँवों में बाढ़", "गांवों"),
        ("color", "colour", "Colors fade", "Colours"),
        ("covid", "COVID", "Covid returns", "COVID"),
        ("Bengal", "West Bengal", "Bengal votes", "West Bengal"),
    ],
)
def test_a_house_spelling_is_offered_and_then_passes(wrong, right, headline, offered):
    rules = Rules(spellings={wrong: right})
    (found,) = broken("", headline, rules)
    assert f"“{offered}”" in found.message
    assert not broken("", headline.replace(found.words[0], offered), rules)


def test_a_desk_may_count_code_points(tmp_path):
    (tmp_path / "r.toml").write_text('Max-Chars = 6\nCount = "Code_Points"')
    (found,) = broken("", "రైతులకు", Rules.load(tmp_path / "r.toml"))
    assert "7" in found.message
