"""Every text here is model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from headsel import HeadlineSelector, HeadselError
from headsel.corpora import Article

SELECTOR = HeadlineSelector("tfidf").fit(["ధర పెరిగింది", "రైతులు రాశారు"], ["ధర", "రైతులు"])
AID = "పథకం కింద రూ.20 వేల ఆర్థిక సాయం అందిస్తోంది."
BRIBE = "మంత్రి రమేశ్ రూ.50 కోట్లు లంచం తీసుకున్నారని ఎమ్మెల్యే సురేశ్ ఆరోపించారు."
QUOTE = "‘మంత్రి రమేశ్ భూములు కబ్జా చేశారు. కోట్లు దోచుకున్నారు’ అని ఎమ్మెల్యే సురేశ్ ఆరోపించారు."
RAIN = "వర్షం కొనసాగితే రేపు పాఠశాలలకు సెలవు ప్రకటిస్తామని కలెక్టర్ తెలిపారు."
PUT_OFF = "ఐసెట్ కౌన్సెలింగ్ ఆగస్టు 4న ప్రారంభం కావాల్సి ఉండగా వాయిదా పడింది."
CRASH = "Five people were killed and 12 injured in a bus crash."
METALS = "బంగారం ధర పెరిగింది. వెండి ధర తగ్గింది."
CASES = [
    (AID, "రూ.20,000 సాయం", ""),
    (AID, "రూ.20 లక్షల సాయం", "number"),
    ("The bridge cost ₹2.47 crore.", "Bridge cost ₹2.5 crore", ""),
    ("The bridge cost ₹2.47 crore.", "Bridge cost ₹2.7 crore", "number"),
    (CRASH, "5 killed in bus crash", ""),
    (CRASH, "12 killed in bus crash", "number"),
    ("ప్రభుత్వం నిధులు విడుదల చేయలేదు.", "ప్రభుత్వం నిధులు విడుదల", "negation"),
    ("ప్రభుత్వం నిధులు విడుదల చేయలేదు.", "నిధులు విడుదల చేయని ప్రభుత్వం", ""),
    ("ప్రభుత్వం నిధులు విడుదల చేసింది.", "ప్రభుత్వం నిధులు విడుదల చేయలేదు", "negation"),
    ("அரசு நிதி வழங்கவில்லை.", "அரசு நிதி வழங்கியது", "negation"),
    ("सरकार ने किसानों को मुआवजा नहीं दिया।", "सरकार ने किसानों को मुआवजा दिया", "negation"),
    ("सरकार ने किसानों को मुआवजा नहीं दिया।", "किसानों को मुआवजा नहीं", ""),
    ("সরকার কৃষকদের ক্ষতিপূরণ দেয়নি।", "কৃষকদের ক্ষতিপূরণ দিল সরকার", "negation"),
    ("സർക്കാർ കർഷകർക്ക് നഷ്ടപരിഹാരം നൽകിയില്ല.", "സർക്കാർ കർഷകർക്ക് നഷ്ടപരിഹാരം നൽകി", "negation"),
    ("विधायक ने आरोप लगाया कि मंत्री ने रिश्वत ली।", "मंत्री ने रिश्वत ली", "attribution"),
    ("विधायक ने आरोप लगाया कि मंत्री ने रिश्वत ली।", "मंत्री ने रिश्वत ली: विधायक", ""),
    ("তিনি অভিযোগ করেন, মন্ত্রী ঘুষ নিয়েছেন।", "মন্ত্রী ঘুষ নিয়েছেন", "attribution"),
    ("മന്ത്രി കൈക്കൂലി വാങ്ങിയെന്ന് എംഎൽഎ ആരോപിച്ചു.", "മന്ത്രി കൈക്കൂലി വാങ്ങി", "attribution"),
    ("परिवार को चार लाख रुपये मिलेंगे।", "परिवार को 4 लाख रुपये", ""),
    ("The minister will not resign.", "Minister will resign", "negation"),
    (METALS, "తగ్గిన బంగారం ధర", "opposite"),
    (METALS, "తగ్గిన వెండి ధర", ""),
    ("எரிபொருள் விலை அதிகரித்துள்ளது.", "எரிபொருள் விலை குறைப்பு", "opposite"),
    ("Onion prices fell on Monday.", "Onion prices rise", "opposite"),
    (QUOTE, "మంత్రి రమేశ్ భూములు కబ్జా.. కోట్లు దోచుకున్నారు", "attribution"),
    (QUOTE, "మంత్రి రమేశ్ భూములు కబ్జా చేశారు: సురేశ్", ""),
    (QUOTE, "‘మంత్రి రమేశ్ భూములు కబ్జా చేశారు’", ""),
    (QUOTE, "మంత్రి రమేశ్ భూములు కబ్జా?", ""),
    (BRIBE, "రూ.50 కోట్లు లంచం తీసుకున్నారని ఎమ్మెల్యే", "attribution"),
    (BRIBE, "Bribe Case: మంత్రి రమేశ్ లంచం తీసుకున్నారు", "attribution"),
    ("Rao alleged that the mayor took a bribe.", "Mayor took bribe", "attribution"),
    ("The actor has reportedly sold his house.", "Actor sold house", "attribution"),
    (PUT_OFF, "ఐసెట్ కౌన్సెలింగ్ ఆగస్టు 4న ప్రారంభం", "condition"),
    (PUT_OFF, "ఐసెట్ కౌన్సెలింగ్ వాయిదా", ""),
    (RAIN, "రేపు పాఠశాలలకు సెలవు ప్రకటిస్తామని కలెక్టర్", "condition"),
    (RAIN, "వర్షం కొనసాగితే రేపు సెలవు", ""),
    ("మాజీ మంత్రి రమేశ్ అరెస్టు అయ్యారు.", "మంత్రి రమేశ్ అరెస్టు అయ్యారు", "condition"),
    ("మాజీ మంత్రి రమేశ్ అరెస్టు అయ్యారు.", "రమేశ్ అరెస్టు", ""),
    ("Two men tried to rob a bank.", "Two men rob bank", "condition"),
]


def answer(body, headline, k=None, **options):
    (found,) = SELECTOR.stream([Article("1", headline, body)], k, check=True, **options)
    return found


def warnings(body, headline):
    return {f.kind for f in answer(body, headline).findings if f.level == "warning"}


@pytest.mark.parametrize(("body", "headline", "kind"), CASES)
def test_warnings(body, headline, kind):
    assert warnings(body, headline) == set(kind.split())


def test_a_finding_points_at_its_sentence():
    found = answer(METALS, "పెరిగిన వెండి ధర").findings[0]
    assert METALS[slice(*found.spans[0])] == "వెండి ధర తగ్గింది"
    assert "వెండి ధర తగ్గింది" in found.message


def test_hints():
    body = "కవితకు రైతులు లేఖ రాశారు. లేఖ అందింది."
    found = answer(body, "Farm News: Kavitha రైతుల ధర్నా", k=1, max_chars=5).findings
    assert [(f.kind, f.level, f.words) for f in found] == [
        ("unsupported", "hint", ("ధర్నా",)),
        ("length", "hint", ()),
    ]


def test_a_word_that_has_a_warning_gets_no_hint():
    assert [f.kind for f in answer("Onion prices fell.", "Onion prices rise").findings] == [
        "opposite"
    ]


def test_a_language_says_what_it_lacks():
    assert answer(AID, "సాయం").notices == []
    assert "negation" in answer("सरकार ने पैसा नहीं दिया।", "पैसा").notices[-1].message


def test_a_huge_headline_is_refused():
    with pytest.raises(HeadselError, match="limit is 1,000"):
        answer(AID, "x" * 1001)


PIECES = sorted({word for body, _, _ in CASES for word in body.split()} | set('‘’"?:.\n-0😀'))
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map(" ".join)


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=300)
@given(TEXTS, TEXTS)
def test_any_text_gets_spans_within_the_article(body, headline):
    for found in answer(body, headline).findings:
        assert all(0 <= start < end <= len(body) for start, end in found.spans)


@settings(derandomize=True, deadline=None)
@given(st.integers(2, 99), st.integers(2, 99))
def test_only_the_same_count_passes(theirs, ours):
    found = warnings(f"ప్రమాదంలో {theirs} మంది గాయపడ్డారు.", f"{ours} మందికి గాయాలు")
    assert ("number" in found) == (theirs != ours)
