"""A draft is a whole statement of the news, or a notice says why not. Texts are model-written."""

import pytest

from headsel import HeadlineSelector
from headsel.checking import Check, Finding, Verdict, written_length

STORY = (
    "గుంటూరు మార్కెట్ యార్డులో మిర్చి ధరలు భారీగా పడిపోవడంతో రైతులు రహదారిపై ధర్నా చేశారు. "
    "వాహనాలు బారులు తీరాయి. చాలా సేపు పట్టింది. పోలీసులు అక్కడికి వచ్చారు."
)


@pytest.fixture(scope="module")
def bundled():
    return HeadlineSelector.pretrained()


def answer(selector, body, meaning=False, **options):
    return next(iter(selector.stream([body], drafts=3, meaning=meaning, **options)))


def no_draft(found):
    assert not found.drafts
    (notice,) = [each for each in found.notices if each.kind.startswith("no-draft")]
    return notice


@pytest.mark.parametrize(
    "title", ["ప్రధాన మంత్రి", "ముఖ్య మంత్రి", "ఉప ముఖ్య మంత్రి", "ప్రధాన కార్యదర్శి", "వైస్ ఛైర్మన్", "చీఫ్ జస్టిస్"]
)
@pytest.mark.parametrize(
    "frame",
    [
        "సింహళ దేశ ప్రధాని విక్రమ్ సేనానాయకేతో భారత {} రాఘవ వర్మ ఫోన్ లో సంభాషించారు.",
        "పంట ధరలు తగ్గాయని రాష్ట్ర {} రాఘవ వర్మ తెలిపారు.",
    ],
)
def test_a_title_stays_whole(drafts_on, frame, title):
    drafts = drafts_on(frame.format(title), "రాఘవ వర్మ ధరలు")
    assert drafts
    assert all(title in draft for draft in drafts if title.split()[-1] in draft)


@pytest.mark.parametrize(
    ("connectives", "statement"),
    [
        ("ఇదిలా ఉంటే,|ఇది ఇలా ఉండగా|దీంతో పాటు|మరో వైపు|అయితే ఈ క్రమంలో", "రామాపురంలో కొత్త ఆసుపత్రి తెరిచారు"),
        ("இது இவ்வாறு இருக்க,|அதே வேளை", "நகரில் புதிய பாலம் உடைந்தது"),
        ("In the meantime,|In addition,|However,", "Council opened new bridges in town"),
        ("इस बीच|इसके साथ ही|दूसरी ओर,", "निगम ने नया पुल खोल दिया है"),
        ("असे असले तरी|दरम्यान,", "पालिकेने नवा पूल खुला केला आहे"),
        ("এ ছাড়া|অন্যদিকে,", "শহরের নতুন সেতু খুলেছে সরকার"),
        ("അതേ സമയം", "നഗരത്തിൽ പുതിയ പാലം തുറന്നു"),
        ("ಈ ನಡುವೆ", "ನಗರದಲ್ಲಿ ಹೊಸ ಸೇತುವೆ ತೆರೆಯಲಾಗಿದೆ"),
    ],
)
def test_a_connective_goes_whole(bundled, connectives, statement):
    for connective in connectives.split("|"):
        assert bundled.suggest([f"{connective} {statement}."]) == [[statement]]


def test_a_connective_that_is_part_of_the_statement_stays(bundled):
    statement = "In addition to buses, trams stopped"
    assert "to buses" not in bundled.suggest([f"{statement}."])[0][0].removeprefix(statement)


@pytest.mark.parametrize(
    "opening",
    [
        "Chilli Prices Crash in Guntur Market Yard Again This Week: ",
        "గుంటూరు రూరల్, తెనాలి, పొన్నూరు, బాపట్ల, రేపల్లె, న్యూస్‌టుడే: ",
        "గుంటూరు మిర్చి గురించి ప్రత్యేకంగా చెప్పాల్సిన పనిలేదు. అయితే ",
    ],
)
def test_what_comes_before_the_news_is_not_drafted(bundled, opening):
    draft = bundled.suggest([opening + STORY])[0][0]
    assert all(word in STORY for word in draft.replace("..", "").split())
    assert "ధర్నా" in draft


def test_a_teaser_comes_with_what_happened(bundled):
    article = "రామాపురంలో ఘోర విషాదం చోటుచేసుకుంది. చెరువులో ఇద్దరు చిన్నారులు మృతి చెందారు."
    draft = bundled.suggest([article])[0][0]
    assert draft.replace("చెరువులో ", "") == "రామాపురంలో ఘోర విషాదం.. ఇద్దరు చిన్నారులు మృతి"


@pytest.mark.parametrize("limit", range(6, 60, 4))
def test_under_a_limit_a_draft_is_the_news_or_is_missing(bundled, limit):
    found = answer(bundled, STORY, max_chars=limit)
    assert all("రైతులు" in text and written_length(text) <= limit for text in found.headlines)
    if not found.drafts:
        assert limit < 50
        assert f"limit of {limit} " in no_draft(found).message


@pytest.mark.parametrize(
    "byline", ["नईदुनिया प्रतिनिधि, इंदौर।", "By Meena Iyer and Tom Arden\n", "हमारे संवाददाता, वेलपुर।"]
)
def test_a_byline_is_no_draft_though_nothing_else_fits(bundled, byline):
    story = "नगर निगम ने शहर के पुराने पुल की मरम्मत के लिए तीन करोड़ रुपये की राशि मंजूर कर दी है।"
    assert no_draft(answer(bundled, f"{byline} {story}", max_chars=30)).kind == "no-draft-limit"


@pytest.mark.parametrize(
    "question", ["مدد کب آئے گی؟", "गांव में मदद कब आएगी?", "When will help come?"]
)
def test_a_question_stays_one(bundled, question):
    assert bundled.suggest([question]) == [[question]]


@pytest.mark.parametrize("limit", [None, 60])
@pytest.mark.parametrize("times", [3, 30])
def test_a_body_with_no_full_stops_is_told_so(bundled, times, limit):
    found = answer(bundled, " ".join([STORY.replace(".", "")] * times), max_chars=limit)
    assert no_draft(found).kind == "no-draft-stops"


class Doubter(Check):
    def __init__(self, word):
        self.word, self.read = word, []

    def check(self, pairs):
        self.read += pairs
        doubt = (Finding("meaning", "warning", "doubted"),)
        return [Verdict(doubt * (self.word in p.headline), checks=("meaning",)) for p in pairs]


def test_a_draft_that_the_meaning_check_warns_of_gives_way(bundled):
    story = "The council opened a new bridge over the river. Traders welcomed the bridge in town."
    first = answer(bundled, story).headlines[0]
    found = answer(bundled, story, meaning=Doubter(first))
    assert found.drafts
    assert not any(first in draft.text or draft.risk >= 0.5 for draft in found.drafts)


def test_the_meaning_check_reads_only_a_few_drafts(bundled):
    doubter = Doubter("")
    (draft,) = answer(bundled, " ".join([STORY] * 3), meaning=doubter).drafts
    assert draft.risk >= 0.5
    assert len(doubter.read) <= 4


def test_how_things_usually_are_is_not_the_news(bundled):
    article = "వేసవిలో ఎండలు మండిపోవడం సహజం. రామాపురంలో వడదెబ్బతో ముగ్గురు రైతులు మృతి చెందారు."
    assert "మృతి" in bundled.suggest([article])[0][0]


@pytest.mark.parametrize(
    "scene",
    [
        "The sun was barely up over the harbour. Gulls circled the empty boats.",
        "Meena Rao still remembers the day the river rose.",
        "Velpur is a sleepy town, famous for its sea food.",
    ],
)
def test_an_english_scene_is_not_the_news(scene):
    news = "Velpur council on Tuesday approved a $4 million sea wall. Work on the wall starts soon."
    assert "approved" in HeadlineSelector.pretrained("en").suggest([f"{scene} {news}"])[0][0]


def test_an_undated_lead_is_still_the_news():
    story = "Police arrested two men for selling fake tickets. The men were in court on Monday."
    assert "arrested" in HeadlineSelector.pretrained("en").suggest([story])[0][0]


def test_the_news_is_not_passed_over_for_being_long():
    story = (
        "Velpur council approved a new sea wall for the old harbour and the fishing villages along "
        "the northern coast at a cost of $4 million. Traders were pleased with it."
    )
    assert "approved" in HeadlineSelector.pretrained("en").suggest([story])[0][0]


def test_a_story_whose_sentences_all_end_in_two_dots(bundled):
    story = " ".join(STORY.replace(".", "..").replace("చాలా", f"{n} గంటల") for n in range(9))
    assert "ధర్నా" in bundled.suggest([story])[0][0]
