"""Every text here is model-written, and its names are invented."""

import pytest

from headsel import HeadlineSelector
from headsel.corpora import Article

SELECTOR = HeadlineSelector("tfidf").fit(["ధర పెరిగింది", "రైతులు రాశారు"], ["ధర", "రైతులు"])


def findings(body, headline):
    (found,) = SELECTOR.stream([Article("1", headline, body)], check=True)
    return found.findings


def numbers(body, headline):
    return [each for each in findings(body, headline) if each.kind == "number"]


FLOODS = "Floods killed {} people in the district."
TELUGU = "వరదల్లో {} మంది మృతి చెందారు."
HINDI = "बाढ़ में {} लोगों की मौत हो गई।"
BRIDGE = "नगर निगम ने पुल के लिए {} करोड़ रुपये दिए।"
# An article, its headline, what is right in the gap, and what is wrong.
CASES = [
    (FLOODS.format(96), "{} killed in floods", "Nearly 100|About 100|Over 90", "Over 100|100"),
    (FLOODS.format(96), "{} killed in floods", "At least 96", "At least 100|100+|More than 100"),
    (
        FLOODS.format(104),
        "{} killed in floods",
        "Over 100|At least 100|100+",
        "Nearly 100|Under 100",
    ),
    (FLOODS.format("nearly 100"), "{} killed in floods", "Almost 100", "Over 100"),
    (FLOODS.format("1,960"), "{} killed in floods", "Nearly 2,000", "2,000|Over 2,000"),
    (TELUGU.format(96), "వరదల్లో {} మృతి", "దాదాపు 100 మంది", "100 మందికి పైగా|వంద మంది|కనీసం 100 మంది"),
    (TELUGU.format(104), "వరదల్లో {} మృతి", "100 మందికి పైగా|వందకుపైగా|కనీసం 100 మంది", "110 మందికి పైగా"),
    (HINDI.format(104), "बाढ़ में {} की मौत", "100 से ज्यादा|कम से कम 100", "100 से कम"),
    (HINDI.format(96), "बाढ़ में {} की मौत", "करीब 100|छियानबे", "100 से अधिक|सौ"),
    (BRIDGE.format("साढ़े तीन"), "पुल के लिए {} करोड़ रुपये", "3.5", "3|तीन|ढाई|4"),
    (BRIDGE.format("पौने दो"), "पुल के लिए {} करोड़ रुपये", "1.75", "2|सवा दो"),
    (BRIDGE.format("डेढ़"), "पुल के लिए {} करोड़ रुपये", "1.5", "1|2|सवा"),
    ("రైతుకు లక్షన్నర రూపాయలు ఇచ్చారు.", "రైతుకు {}", "రూ.1.5 లక్షలు", "రూ.లక్ష|రూ.2 లక్షలు"),
    ("പാലത്തിന് ഒന്നര കോടി രൂപ അനുവദിച്ചു.", "പാലത്തിന് {} കോടി", "1.5", "ഒരു|രണ്ടര"),
    ("The bridge took two and a half years.", "Bridge took {}", "2.5 years", "2 years|2.5 months"),
    ("बस पलटने से पच्चीस यात्री घायल हो गए।", "बस पलटी, {} यात्री घायल", "25", "पैंतीस|26"),
    ("விபத்தில் இருபத்தைந்து பேர் காயம்.", "விபத்தில் {} பேர் காயம்", "25", "20|முப்பத்தைந்து"),
    ("हड़ताल तीसरे दिन भी जारी रही।", "हड़ताल {} दिन भी जारी", "तीसरे|3", "चौथे|दूसरे|पांचवें"),
    ("సమ్మె మూడో రోజు కొనసాగింది.", "{} సమ్మె", "మూడోరోజు|3వ రోజు", "నాలుగో రోజు|రెండోరోజు"),
    ("The fair opens on October 4 with 2 stalls.", "Fair opens October {}", "4", "2"),
    ("Velpur won its third title.", "Velpur wins {} title", "third|3rd", "fourth|second|first"),
    ("గుడిలో 20 వేలకి పైగా ఎలుకలు ఉన్నాయి.", "గుడిలో {} ఎలుకలు", "20 వేల|ఇరవైవేల", "20|20 లక్షల"),
    (TELUGU.format(192), "వరదల్లో {} మృతి", "150 మందికిపైగా", "200 మందికిపైగా"),
    ("പനി ബാധിച്ച് 107 പേർ ചികിത്സ തേടി.", "{} പേർ ചികിത്സ തേടി", "നൂറിലേറെ", "ഇരുനൂറിലേറെ"),
    ("పాటకు 10 మిలియన్ వ్యూస్ వచ్చాయి.", "పాటకు {} వ్యూస్", "కోటి", "10|10 కోట్ల"),
    ("నష్టం రూ.540 కోట్లు ఉంటుంది.", "నష్టం {} అంచనా", "రూ.540 కోట్లని", "రూ.540 లక్షలని"),
    ("పరీక్షలు సెప్టెంబర్ 21న జరుగుతాయి.", "{} 21న పరీక్షలు", "సెప్టెంబరు", "అక్టోబర్"),
    ("The library opens on Tuesday.", "Library opens {}", "Tuesday|soon", "Thursday"),
    ("Coronavirus cases rose.", "{} cases rise", "COVID-19", "COVID-29"),
    ("The repair took a year and a half.", "Repair took {} years", "1.5", "2"),
    (
        "The quake killed 18 and injured 240.",
        "Quake kills {}",
        "18, injures 240",
        "240, injures 18",
    ),
    ("Five were killed and 12 injured in a crash.", "{} killed in crash", "5", "12|One"),
]


@pytest.mark.parametrize(("body", "headline", "right", "wrong"), CASES)
def test_only_a_wrong_figure_is_warned_of(body, headline, right, wrong):
    options = f"{right}|{wrong}".split("|")
    assert [each for each in options if numbers(body, headline.format(each))] == wrong.split("|")


@pytest.mark.parametrize(
    ("body", "headline", "first", "second", "slip"),
    [
        (
            "ఆలయ ట్రస్టుకు వ్యాపారి రమేశ్ రూ.50 లక్షలు విరాళం ఇచ్చారు. సురేశ్ రూ.60 లక్షలు అందజేశారు.",
            "ఆలయ ట్రస్టుకు సురేశ్ {} విరాళం",
            *("రూ.50 లక్షలు", "రూ.60 లక్షలు", "రూ.60 వేలు"),
        ),
        (
            "ఆలయానికి రమేశ్ రూ.50 లక్షలు, సురేశ్ రూ.60 లక్షలు విరాళంగా ఇచ్చారు.",
            "ఆలయానికి {} ఇచ్చిన సురేశ్",
            *("రూ.50 లక్షలు", "రూ.60 లక్షలు", "రూ.70 లక్షలు"),
        ),
        (
            "Tom Arden gave Rs 50 lakh to the temple trust. Mira Sen gave Rs 60 lakh.",
            "Mira Sen gives {} to temple trust",
            *("Rs 50 lakh", "Rs 60 lakh", "Rs 6 crore"),
        ),
        (
            "रमेश ने मंदिर निर्माण के लिए 50 लाख रुपये दिए हैं। सुरेश ने भी 60 लाख रुपये दिए।",
            "सुरेश ने मंदिर निर्माण के लिए दिए {}",
            *("50 लाख रुपये", "60 लाख रुपये", "70 लाख रुपये"),
        ),
        (
            "मंदिर के लिए रमेश ने 50 लाख रुपये और सुरेश ने 60 लाख रुपये दिए हैं।",
            "सुरेश ने मंदिर को दिए {}",
            *("50 लाख रुपये", "60 लाख रुपये", "60 हजार रुपये"),
        ),
    ],
)
def test_a_sum_belongs_to_its_giver(body, headline, first, second, slip):
    assert not numbers(body, headline.format(second))
    for wrong in (first, slip):
        [found] = numbers(body, headline.format(wrong))
        assert f"“{second}”" in found.message


def test_no_amount_is_named_when_several_may_be_meant():
    body = "Tom Arden gave Rs 50 lakh to the temple. Mira Sen gave Rs 60 lakh to the temple."
    [found] = numbers(body, "Temple gets Rs 70 lakh")
    assert "50" not in found.message and "60" not in found.message


@pytest.mark.parametrize("amount", ["13,637 కోట్ల", "రూ.13,637 కోట్ల"])
def test_an_amount_is_not_held_against_a_year(amount):
    body = "బ్యాంకు లాభం 2023లో పెరిగింది. అది 12,637 కోట్లకు చేరింది."
    [found] = numbers(body, f"బ్యాంకు లాభం {amount}")
    assert "“12,637 కోట్లకు”" in found.message


@pytest.mark.parametrize("amount", ["రూ.40 కో.", "40 కోట్ల రూ", "₹40 కో"])
def test_short_forms_get_no_finding(amount):
    assert not findings("వంతెనకు 40 కోట్ల రూపాయలు ఇచ్చారు.", f"వంతెనకు {amount}")


def test_no_amount_is_named_when_another_looks_like_the_headlines():
    [found] = numbers("The bus had 13 workers. Of them, 10 died.", "100 workers died")
    assert "13" not in found.message


def test_a_figure_from_another_subject_supports_nothing():
    body = "The mill hired 340 workers at its Velpur plant. Its chairman is 62."
    [found] = numbers(body, "Velpur plant hired 62 workers")
    assert "“340”" in found.message


@pytest.mark.parametrize(("ending", "level"), [("", "hint"), (" It began in 2019.", "warning")])
def test_a_year_is_only_hinted_at_if_the_article_has_none(ending, level):
    [found] = numbers(f"Velpur won the cup.{ending}", "Velpur wins 2024 cup")
    assert found.level == level


def test_the_last_of_many_figures_is_checked():
    figures = " ".join(map(str, range(101, 141)))
    assert [each.words for each in numbers(f"Lots {figures}.", f"{figures} 999")] == [("999",)]


def test_too_many_figures_are_reported():
    [found] = numbers(" ".join(map(str, range(6000))), "Lot 5")
    assert "not checked" in found.message
