import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel import HeadlineSelector


@pytest.fixture(scope="module")
def selector():
    return HeadlineSelector.pretrained()


def phrases(selector, body, k=50):
    return next(selector.stream([body], k, phrases=True)).phrases


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("పథకం కింద రూ.20 వేల ఆర్థిక సాయం అందిస్తోంది.", ["రూ.20 వేల"]),
        ("ధరలు 12 శాతం పెరిగాయి.", ["12 శాతం"]),
        ("సభలో డా. కె. రామారావు మాట్లాడారు.", ["డా. కె. రామారావు"]),
        ("సీఎం రేవంత్ రెడ్డి సమీక్ష నిర్వహించారు.", ["రేవంత్ రెడ్డి"]),
        ("మంత్రి కొల్లిపర వెంకటరావు పర్యటించారు.", ["కొల్లిపర వెంకటరావు"]),
        ("ప్రధాని నరేంద్ర మోదీ వచ్చారు.", ["నరేంద్ర మోదీ"]),
        ("భారత్ ఆసియా కప్ గెలిచింది.", ["ఆసియా కప్"]),
        ("మిర్చి ధరలు భారీగా పడిపోయాయి. మిర్చి ధరలు భారీగా పడిపోయాయి.", []),
        ("నిన్న వచ్చిన రెడ్డి, రావు మాట్లాడారు.", []),
        ("మంత్రి రమేశ్‌కు వెంకటరావు లేఖ రాశారు.", []),
        ("వరద తగ్గింది. (Andhra Pradesh News)", []),
        ("సభకు రేవంత్\nరెడ్డి 20 వచ్చారు.", []),
        ("", []),
    ],
)
def test_only_names_and_amounts_are_offered(selector, body, expected):
    assert [phrase.text for phrase in phrases(selector, body)] == expected


def test_a_name_and_its_latin_spelling_are_one(selector):
    (phrase,) = phrases(selector, "ఎమ్మెల్సీ కవిత (Kavitha) వచ్చారు. వర్షం (Weather) పడింది.")
    assert (phrase.text, phrase.spellings) == ("కవిత", ("Kavitha",))
    (phrase,) = phrases(selector, "రేవంత్ రెడ్డి (Revanth Reddy) వచ్చారు. రేవంత్ రెడ్డికి లేఖ అందింది.")
    assert (phrase.text, phrase.spellings) == ("రేవంత్ రెడ్డి", ("Revanth Reddy", "రేవంత్ రెడ్డికి"))


def test_capitals_mark_an_english_name():
    english = HeadlineSelector("tfidf").fit(["Rain fell in town"], ["Rain"])
    found = phrases(english, "The fund paid Dr. Mary Okoro $5 million. Roads reopened.")
    assert {phrase.text for phrase in found} == {"Dr. Mary Okoro", "$5 million"}


PIECES = "రూ 20 వేల శాతం డా కె రేవంత్ రెడ్డి కవిత Kavitha A మంత్రి వర్షం ఈ 😀 ₹ %"
GAPS = [" ", " ", ".", ". ", "\n", " (", ") ", "-", "\u200c "]
pairs = st.tuples(st.sampled_from(PIECES.split()), st.sampled_from(GAPS)).map("".join)
bodies = st.lists(pairs, max_size=14).map("".join)


@pytest.mark.slow
@given(bodies, bodies, st.integers(1, 6))
def test_phrases_are_the_articles_own_and_change_nothing_else(selector, body, other, k):
    _, answer, _ = selector.stream([other, body, other], k, phrases=True)
    assert answer.words == selector.select([body], k)[0]
    assert answer.phrases == phrases(selector, body, k)
    scores = [phrase.score for phrase in answer.phrases]
    assert scores == sorted(scores, reverse=True)
    assert set(scores) <= {word.score for word in answer.words}
    for phrase in answer.phrases:
        assert {body[start:end] for start, end in phrase.spans} == {phrase.text}
        assert "\n" not in phrase.text
