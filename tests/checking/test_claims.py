"""Graver events, claims and conditions. Every text here is model-written."""

import pytest

from headsel import HeadlineSelector

SELECTOR = HeadlineSelector("tfidf").fit(["ధర పెరిగింది"], ["ధర"])
HURT = "రామాపురం ప్రమాదంలో ఎమ్మెల్యే రమేశ్ గాయపడ్డారు."
THIEF = "ఎమ్మెల్యే రమేశ్ పెద్ద దొంగ అని మంత్రి కిరణ్ అన్నారు."
OPENED = "రామాపురంలో కొత్త ఆసుపత్రి ప్రారంభమైంది."
ASKED = "Police on Monday questioned mayor Tom Arden over a land deal."
CASES = {
    "opposite": [
        (HURT, "రామాపురం ప్రమాదంలో ఎమ్మెల్యే రమేశ్ మృతి"),
        ("ఎమ్మెల్యే రమేశ్‌ను పోలీసులు విచారించారు.", "ఎమ్మెల్యే రమేశ్ అరెస్టు"),
        ("పదో తరగతి పరీక్షలు వాయిదా పడ్డాయి.", "పదో తరగతి పరీక్షలు రద్దు"),
        (ASKED, "Mayor Tom Arden arrested over land deal"),
        ("Police questioned coach Sam Reed on Tuesday.", "Coach Sam Reed charged"),
        ("Mayor Tom Arden is accused of fraud.", "Mayor Tom Arden convicted of fraud"),
        ("A driver was hurt in a bus crash. Nobody died.", "Driver killed in bus crash"),
        ("A farmer was found dead in his field.", "Farmer murdered in field"),
        ("सड़क हादसे में विधायक रमेश घायल हो गए।", "सड़क हादसे में विधायक रमेश की मौत"),
        ("अपघातात आमदार रमेश जखमी झाले आहेत.", "अपघातात आमदार रमेश ठार"),
        ("সড়ক দুর্ঘটনায় শিক্ষক আহত হয়েছেন।", "সড়ক দুর্ঘটনায় শিক্ষক নিহত"),
        ("விபத்தில் ஆசிரியர் காயமடைந்தார்.", "விபத்தில் ஆசிரியர் பலி"),
        ("അപകടത്തിൽ അധ്യാപകന് പരിക്കേറ്റു.", "അപകടത്തിൽ അധ്യാപകൻ മരിച്ചു"),
        ("ಅಪಘಾತದಲ್ಲಿ ಶಿಕ್ಷಕ ಗಾಯಗೊಂಡಿದ್ದಾರೆ.", "ಅಪಘಾತದಲ್ಲಿ ಶಿಕ್ಷಕ ಸಾವು"),
    ],
    "attribution": [
        (THIEF, "ఎమ్మెల్యే రమేశ్ పెద్ద దొంగ"),
        (THIEF, "Ramesh: ఎమ్మెల్యే రమేశ్ పెద్ద దొంగ"),
        ("ఎమ్మెల్యే రమేశ్ అసమర్థుడని మంత్రి కిరణ్ అన్నారు.", "ఎమ్మెల్యే రమేశ్ అసమర్థుడు"),
        ("ఎమ్మెల్యే రమేశ్ ఊసరవెల్లి అని కిరణ్ అన్నారు.", "ఎమ్మెల్యే రమేశ్ ఊసరవెల్లి"),
        ("Minister Rao called mayor Tom Arden a liar.", "Mayor Tom Arden is a liar"),
        ("The budget hurts farmers, the opposition said.", "Budget hurts farmers"),
        ("मंत्री किरण ने कहा कि विधायक रमेश चोर है।", "विधायक रमेश चोर है"),
        ("आमदार रमेश चोर आहेत, असे मंत्री किरण म्हणाले.", "आमदार रमेश चोर"),
        ("মেয়র রমেশ একজন চোর বলে মন্তব্য করেন মন্ত্রী।", "মেয়র রমেশ চোর"),
        ("মেয়র করিম দুর্নীতিবাজ বলে অভিযোগ করেছেন কাউন্সিলর রফিক।", "মেয়র করিম দুর্নীতিবাজ"),
        ("மேயர் ரமேஷ் திருடன் என்று அமைச்சர் கூறினார்.", "மேயர் ரமேஷ் திருடன்"),
        ("മേയർ രമേശ് കള്ളനാണെന്ന് മന്ത്രി പറഞ്ഞു.", "മേയർ രമേശ് കള്ളൻ"),
        ("ಶಾಸಕ ರಮೇಶ್ ಕಳ್ಳ ಎಂದು ಸಚಿವ ಕಿರಣ್ ಹೇಳಿದರು.", "ಶಾಸಕ ರಮೇಶ್ ಕಳ್ಳ"),
    ],
    "negation": [
        (
            "पालिका यंदा पाणीपट्टी वाढवणार नाही. नागरिकांना दिलासा मिळाला आहे.",
            "पालिका पाणीपट्टी वाढवणार",
        ),
    ],
    "condition": [
        ("Schools will close if the rain continues.", "Schools will close"),
        ("వర్షం ఉంటే రేపు పాఠశాలలకు సెలవు ఇస్తారు.", "రేపు పాఠశాలలకు సెలవు"),
    ],
    "": [
        (HURT + " చికిత్స పొందుతూ కన్నుమూశారు.", "రామాపురం ప్రమాదంలో ఎమ్మెల్యే రమేశ్ మృతి"),
        (ASKED + " He was later detained.", "Mayor Tom Arden arrested over land deal"),
        (THIEF, "ఎమ్మెల్యే రమేశ్ పెద్ద దొంగ: మంత్రి కిరణ్"),
        (THIEF, "Kiran: ఎమ్మెల్యే రమేశ్ పెద్ద దొంగ"),
        (THIEF, "ఎమ్మెల్యే రమేశ్ పెద్ద దొంగ అన్న కిరణ్"),
        (THIEF, "ఎమ్మెల్యే రమేశ్ పెద్ద దొంగ.. మాటల్లో జోరు పెంచిన కిరణ్"),
        ("শনিবার শহরে বিদ্যুৎ সরবরাহ বন্ধ থাকবে।", "শনিবার শহরে বিদ্যুৎ থাকবে না"),
        (
            "Police arrested a clerk for allegedly cheating farmers.",
            "Clerk held for cheating farmers",
        ),
        ("The bridge opens on Monday, the mayor said.", "Bridge opens on Monday"),
        ("The council provided flood victims with food.", "Council gives flood victims food"),
        ("Even if it rains, the match will go ahead.", "Match will go ahead"),
        *(
            (f"{opening} {OPENED}", "రామాపురంలో కొత్త ఆసుపత్రి ప్రారంభం")
            for opening in ("ఇదిలా ఉంటే,", "ఇదిలావుంటే", "ఇకపోతే", "అది అలా ఉంటే", "నిజం చెప్పాలంటే")
        ),
        ("ఇదిలా ఉంటే, రేపు పాఠశాలలకు సెలవు ఇస్తారు.", "రేపు పాఠశాలలకు సెలవు"),
        ("గత ఏడాదితో పోలిస్తే ఉల్లి ధరలు పెరిగాయి.", "ఉల్లి ధరలు పెరిగాయి"),
    ],
}


@pytest.mark.parametrize(
    ("body", "headline", "kind"), [(*pair, kind) for kind, pairs in CASES.items() for pair in pairs]
)
def test_warnings(body, headline, kind):
    (found,) = SELECTOR.check([body], [headline])
    assert {each.kind for each in found if each.level == "warning"} == set(kind.split())


def test_a_cue_in_a_sentence_that_is_only_loosely_retold_is_a_hint():
    body = "Among many offers at the mall this weekend in town, shoppers may get free parking too."
    (found,) = SELECTOR.check([body], ["Free parking"])
    assert [each.level for each in found if each.kind == "condition"] == ["hint"]
