"""Variants that a reader takes for one word are one word. The texts are model-written."""

import random
import unicodedata

import pytest

from headsel import HeadlineSelector
from headsel.checking.rules import Rules
from headsel.text import Analyzer
from headsel.text.amounts import find_amounts
from headsel.text.analyzer import preprocessing_for
from headsel.text.preprocessing import Preprocessing

ZWJ = "\u200d"
# For each language: a story, a headline with a fault, and the variants that the two may be given.
STORIES = {
    "hi": (
        "ज़िले के गाँव में मन्दिर बन्द रहा। बाढ़ से पाँच हज़ार किसानों की फ़सल डूबी। "
        "मन्त्री ने कहा कि गाँव को मुआवज़ा नहीं मिलेगा।",
        "गाँव को मुआवज़ा मिलेगा, पाँच करोड़ किसानों की फ़सल डूबी",
        {"़": "", "ँ": "ं", "न्द": "ंद", "न्त": "ंत"},
    ),
    "ml": (
        "സർക്കാർ സ്കൂൾ തുറന്നു. കുട്ടികൾ ഒമ്പത് ബസുകളിൽ എത്തി. സർക്കാർ ഫീസ് കൂട്ടില്ല.",
        "സർക്കാർ ഫീസ് കൂട്ടും, കുട്ടികൾ 8 ബസുകളിൽ",
        {"ർ": f"ര്{ZWJ}", "ൾ": f"ള്{ZWJ}", "ൽ": f"ല്{ZWJ}", "മ്പ": "ംപ"},
    ),
    "bn": (
        "সঙ্গীত উৎসবে বড় ভিড় হয়েছে। উৎসবের জন্য সরকার বিদ্যুৎ দেয়নি। পাঁচ হাজার লোক আসেন।",
        "সঙ্গীত উৎসবে বিদ্যুৎ, ছয় হাজার লোক",
        {"ৎ": f"ত্{ZWJ}", "ঙ্গ": "ংগ", "\u09af\u09bc": "\u09df", "\u09cb": "\u09c7\u09be"},
    ),
    "ta": (
        "ஸ்ரீரங்கம் கோயிலில் பொங்கல் விழா தொடங்கியது. போக்குவரத்து நிறுத்தப்படவில்லை.",
        "ஸ்ரீரங்கம் பொங்கல்: போக்குவரத்து நிறுத்தம்",
        {"ஸ்ரீ": "ஶ்ரீ", "\u0bca": "\u0bc6\u0bbe", "\u0bcb": "\u0bc7\u0bbe"},
    ),
    "te": (
        "కేంద్ర మంత్రి రైతులకు రెండు లక్షలు ఇచ్చారు. పంట నష్టంపై మంత్రి మాట్లాడలేదు.",
        "రైతులకు మూడు లక్షలు, పంట నష్టంపై కేంద్ర మంత్రి",
        {"ంద్ర": "న్ద్ర", "ంత్ర": "న్త్ర", "ండు": "ణ్డు", "ంట": "ణ్ట", "\u0c48": "\u0c46\u0c56"},
    ),
}


def twin(text, variants, chance):
    """The text with about half of its variants respelled."""
    text = unicodedata.normalize("NFC", text)
    for old, new in variants.items():
        first, *rest = text.split(old)
        text = first + "".join(chance.choice([old, new]) + piece for piece in rest)
    return text


def stems(text, code):
    return [(token.stem, token.stop) for token in Analyzer(code).analyze(text)]


def trained(code, scorer="tfidf", **options):
    body, headline, _ = STORIES[code]
    selector = HeadlineSelector(scorer, analyzer=Analyzer(code, **options))
    return selector.fit([body, headline], [headline, body])


def findings(selector, body, headline, **options):
    return selector.check([body], [headline], **options)[0]


@pytest.mark.parametrize("bundled", [False, True])
@pytest.mark.parametrize("code", STORIES)
def test_a_respelled_twin_gets_the_same_words_and_findings(code, bundled):
    body, headline, variants = STORIES[code]
    selector = HeadlineSelector.pretrained(code) if bundled else trained(code, "ranker")
    chance = random.Random(0)

    def answer(body, headline):
        words = selector.select([body], k=5)[0]
        assert all(item.word in body for item in words)
        found = findings(selector, body, headline)
        return (
            [stems(item.word, code) for item in words],
            [item.score for item in words],
            [(each.kind, len(each.words)) for each in found],
        )

    wanted = answer(body, headline)
    assert wanted[2]
    for _ in range(8):
        assert answer(*(twin(text, variants, chance) for text in (body, headline))) == wanted


@pytest.mark.parametrize("code", STORIES)
def test_a_respelled_twin_has_the_same_terms_and_amounts(code):
    body, _, variants = STORIES[code]
    for seed in range(20):
        other = twin(body, variants, random.Random(seed))
        assert stems(other, code) == stems(body, code)
        assert [a.value for a in find_amounts(other)] == [a.value for a in find_amounts(body)]


@pytest.mark.parametrize(
    ("code", "body", "headline"),
    [
        ("ml", f"സര്{ZWJ}ക്കാര്{ZWJ} സ്കൂള്{ZWJ} തുറന്നു.", "സർക്കാർ സ്കൂൾ തുറന്നു"),
        ("hi", "ज़िले में बाढ़ से फ़सल डूबी।", "जिले में बाढ़ से फसल डूबी"),
        ("hi", "गाँव में मन्दिर बन्द रहा।", "गांव में मंदिर बंद"),
    ],
)
def test_another_spelling_is_no_finding(code, body, headline):
    assert not findings(trained(code), body, headline)


@pytest.mark.parametrize(
    ("code", "one", "other", "same"),
    [
        ("mr", "करणाऱ्या", f"करणार्{ZWJ}या", True),
        ("mr", "बँक", "बॅंक", True),
        ("kn", "ಸಂತೋಷ", "ಸನ್ತೋಷ", True),
        ("ml", "എന്റെ", "എൻ്റെ", True),
        ("te", "సంతోషం", "సన్తోషం", True),
        ("te", "జగన్\u200cతో", "జగన్", True),
        ("mr", "बँड", "बंड", False),
        ("hi", "बॉल", "बोल", False),
        ("hi", "अन्य", "अंय", False),
        ("bn", "কাঁদা", "কাদা", False),
        ("bn", "পড়", "পড", False),
    ],
)
def test_only_variants_are_merged(code, one, other, same):
    assert (stems(one, code) == stems(other, code)) is same


def test_two_variants_are_picked_once_and_as_written():
    assert trained("hi").predict(["गाँव गांव गाँव"]) == [["गाँव"]]


@pytest.mark.parametrize(("listed", "written"), [("मन्दिर", "मंदिर"), ("मंदिर", "मन्दिर")])
def test_a_users_lists_match_either_spelling(listed, written):
    assert trained("hi", stop_words=[listed]).predict([f"{written} फसल"]) == [["फसल"]]
    rules = Rules(banned=[listed], cautions=[([listed], "Take care.")])
    found = findings(trained("hi"), f"{written} खुला।", f"{written} खुला", rules=rules)
    assert [each.kind for each in found] == ["rule", "rule"]


def test_a_model_keeps_the_spelling_that_it_was_saved_with():
    words, today = ["गाँव", "ज़िला"], preprocessing_for(None, "hi")
    assert Preprocessing.from_json(today.to_json()).terms(words) == ["गांव", "जिला"]
    saved = {"language": "hi", "stop_words": ["जिला"], "stemmer": None, "normalise": True}
    early = Preprocessing.from_json(saved)
    assert (early.forms(words), early.terms(words)) == (words, ["गाँव", "जिला"])
