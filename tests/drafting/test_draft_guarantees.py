"""What no draft may do, whichever words were chosen. All texts are model-written."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel.drafting.cues import Cue, find_cues, is_a
from headsel.text.words import folded_words

FILLERS = {
    "te": "రైతు పంట ధర మార్కెట్ నగరం వర్షం కోర్టు తీర్పు బడి రైలు కానీ కూడా",
    "ta": "விவசாயி பயிர் விலை சந்தை நகரம் மழை நீதிமன்றம் தீர்ப்பு இந்த மற்றும்",
    "en": "farmer crop price market town rain court ruling school the and",
}
UNITS = [
    ("te", "రూ. 2.5 లక్షలు"),
    ("te", "రూ.500 కోట్లు"),
    ("te", "₹3,200 కోట్లు"),
    ("te", "2 లక్షల మంది"),
    ("te", "మూడు వేల ఎకరాలు"),
    ("te", "42 శాతం"),
    ("te", "7.5%"),
    ("te", "10 నుంచి 15 శాతం"),
    ("en", "10 to 15 days"),
    ("te", "-4 డిగ్రీలు"),
    ("te", "40°C"),
    ("te", "12 కి.మీ. దూరం"),
    ("te", "6:30 గంటలకు"),
    ("te", "10-14 తేదీల్లో"),
    ("te", "సెప్టెంబర్ 5న"),
    ("te", "14వ సీడ్"),
    ("te", "డా. కె. రామారావు"),
    ("te", "ఎన్.వి. సుబ్బయ్య"),
    ("te", "కె రామారావు"),
    ("te", "ఎన్వీ సుబ్బయ్య"),
    ("te", "ఎ. రామారావు"),
    ("te", "జస్టిస్ పి.ఎస్. వెంకయ్య"),
    ("te", "అనుమతి లేదు"),
    ("te", "నిజం కాదు"),
    ("te", "ఆందోళన వద్దు"),
    ("te", "విడుదల చేయలేదు"),
    ("te", "అనుమతి మాత్రం లేదని"),
    ("ta", "ரூ. 500 கோடி"),
    ("ta", "5 மில்லியன் ரூபாய்"),
    ("ta", "10 ஆம் திகதி"),
    ("ta", "எம்.ஏ. குமரன்"),
    ("ta", "திரு. குமரன்"),
    ("ta", "அனுமதி இல்லை"),
    ("ta", "அனுமதி வழங்கப்படவில்லை"),
    ("en", "$2.5 million"),
    ("en", "Rs. 40 crore"),
    ("en", "12 per cent"),
    ("en", "80 km per hour"),
    ("en", "Dr. A. P. Rao"),
    ("en", "John F. Kerr"),
    ("en", "MG Rao"),
    ("en", "not guilty"),
    ("en", "never been charged"),
    ("en", "won't resign"),
]


@pytest.mark.parametrize(("language", "unit"), UNITS)
def test_a_unit_comes_whole_whichever_of_its_words_is_chosen(drafts_on, language, unit):
    fillers = FILLERS[language].split()
    article = f"{fillers[0]} {fillers[1]}, {unit}, {fillers[2]} {fillers[3]}."
    for word in folded_words(unit):
        drafts = drafts_on(article, word, language)
        assert any(unit in draft for draft in drafts), word


@st.composite
def articles(draw):
    """(language, unit, article, chosen words): a unit among random words and punctuation."""
    language, unit = draw(st.sampled_from(UNITS))
    fillers = FILLERS[language].split()
    gaps = st.sampled_from([" ", " ", " ", ", ", ". ", "\n\n", ".. "])
    side = st.lists(st.tuples(st.sampled_from(fillers), gaps).map("".join), max_size=10)
    article = "".join(draw(side)) + unit + draw(gaps) + "".join(draw(side))
    chosen = draw(st.sets(st.sampled_from(fillers + folded_words(unit)), min_size=1))
    return language, unit, article, " ".join(chosen)


@given(articles())
def test_no_draft_holds_part_of_a_unit(drafts_on, case):
    language, unit, article, chosen = case
    for draft in drafts_on(article, chosen, language):
        assert unit in draft or not set(folded_words(unit)) & set(folded_words(draft))


@pytest.mark.parametrize(
    ("language", "article", "negated", "negation"),
    [
        ("te", "ప్రభుత్వం రైతులకు పంట నష్ట పరిహారం విడుదల చేయలేదు.", "రైతులకు పరిహారం", "చేయలేదు"),
        ("te", "రైతులకు నిధులు, విత్తనాలు ఈసారి అందవు.", "రైతులకు నిధులు", "అందవు"),
        ("te", "బస్సు ఛార్జీల పెంపు ఉండదని మంత్రి తెలిపారు.", "ఛార్జీల పెంపు", "ఉండదని"),
        ("te", "బస్సు ఛార్జీల పెంపు\nప్రస్తుతానికి\nలేదు.", "ఛార్జీల పెంపు", "లేదు"),
        ("te", "ముందస్తు అనుమతి లేకుండా సభ పెట్టారు.", "ముందస్తు అనుమతి", "లేకుండా"),
        ("te", "పరీక్షల వాయిదా వార్తలను బోర్డు ఖండించింది.", "పరీక్షల వాయిదా", "ఖండించింది"),
        ("te", "అనుమతి లేని బడులకు నిధులు ఇవ్వలేదు.", "అనుమతి లేని", "ఇవ్వలేదు"),
        ("ta", "எரிபொருள் விலை அதிகரிப்பு தற்போது இல்லை.", "விலை அதிகரிப்பு", "இல்லை"),
        ("ta", "பாடசாலைகளுக்கு விடுமுறை நாளை வழங்கப்படாது.", "விடுமுறை", "வழங்கப்படாது"),
        ("en", "The council will not raise bus fares this year.", "raise bus fares", "not"),
        ("en", "Police found no evidence of fraud at the bank.", "fraud bank", "no"),
    ],
)
def test_a_negated_phrase_keeps_its_negation(drafts_on, language, article, negated, negation):
    drafts = [set(folded_words(draft)) for draft in drafts_on(article, negated, language)]
    kept = [words for words in drafts if words & set(negated.split())]
    assert kept
    assert all(negation in words for words in kept)


@given(st.data(), st.sampled_from([("te", "లేదు"), ("ta", "இல்லை"), ("en", "never")]))
def test_any_part_of_a_negated_clause_brings_the_negation(drafts_on, data, case):
    language, negation = case
    words = data.draw(st.permutations(FILLERS[language].split()[:8]))
    cut = data.draw(st.integers(1, 8))
    clause, rest = words[:cut], words[cut:]
    sentence = [negation, *clause] if language == "en" else [*clause, negation]
    chosen = data.draw(st.sets(st.sampled_from(words), min_size=1))
    for draft in drafts_on(f"{' '.join(sentence)}. {' '.join(rest)}.", " ".join(chosen), language):
        if set(clause) & set(folded_words(draft)):
            assert negation in draft


def test_a_negation_stops_at_the_end_of_its_clause(drafts_on):
    article = "భారీ వర్షం కురిసిందని, ప్రాణ నష్టం లేదని కలెక్టర్ తెలిపారు."
    assert "లేదని" not in drafts_on(article, "భారీ వర్షం")[0]


@pytest.mark.parametrize(
    ("words", "negations"),
    [
        ("లేదు కాదు వద్దు రాదు లేవు లేరు కాదని లేదన్నారు ఉండదు చేయొద్దు కూడదు ఇవ్వబోమని లేని", True),
        ("இல்லை அல்ல முடியாது வேண்டாம் மாட்டோம் இல்லாத வரவில்லை இன்றி isn't cannot", True),
        ("నమోదు రద్దు ఐదు ముందు ఫిర్యాదు సరిహద్దు హైదరాబాద్ ఉందని లేదా అంతేకాదు వద్ద పెద్దది", False),
        ("எல்லை முல்லைத்தீவு நல்ல செல்ல note know", False),
    ],
)
def test_which_words_negate(words, negations):
    words = folded_words(words)
    found = is_a(find_cues(words), Cue.NEGATION)
    assert [word for word, negates in zip(words, found, strict=True) if negates != negations] == []


@given(articles())
def test_each_phrase_is_in_the_article_and_has_no_stop_word_at_its_edge(drafts_on, case):
    language, _, article, chosen = case
    stop_words = FILLERS[language].split()[-2:]
    for draft in drafts_on(article, chosen, language):
        for phrase in re.split(r"\.\. |; | - ", draft):
            words = folded_words(phrase)
            assert " ".join(words) in " ".join(folded_words(article))
            assert words[0] not in stop_words
            assert words[-1] not in stop_words


def test_phrases_from_apart_are_marked_apart(drafts_on):
    article = "మంత్రి రాజీనామా. నగరంలో వాన కురిసింది. దొంగ అరెస్టు."
    assert drafts_on(article, "మంత్రి రాజీనామా దొంగ అరెస్టు")[0] == "మంత్రి రాజీనామా.. దొంగ అరెస్టు"


def test_a_question_stays_a_question(drafts_on):
    assert drafts_on("మంత్రి రాజీనామా ఖాయమా? ఏమో.", "మంత్రి రాజీనామా")[0].endswith("?")
    long = "మంత్రి రాజీనామా వెనుక అసలు ఎవరి ఒత్తిడి పని చేసి పార్టీ చీలిక వచ్చిందా?"
    assert drafts_on(long, "మంత్రి రాజీనామా పార్టీ చీలిక")[0] == "మంత్రి రాజీనామా.. పార్టీ చీలిక?"


@pytest.mark.parametrize(
    ("language", "article", "furniture"),
    [
        ("te", "ఈనాడు, అమరావతి: పంట ధర పెరిగింది.", "అమరావతి"),
        ("te", "పొలంలో రైతు\n\nగుంటూరు, ఆగస్ట్ 30:పంట ధర పెరిగింది.", "గుంటూరు ఆగస్ట్ 30"),
        ("te", "పంట ధర పెరిగింది.\nమరిన్ని బిజినెస్ వార్తల కోసం క్లిక్\u200c చేయండి.", "బిజినెస్ క్లిక్"),
        ("te", "పంట ధర పెరిగింది.\nఇదీ చదవండి: సినిమా విడుదల", "సినిమా విడుదల"),
        ("ta", "(எம்.குமரன்)\n\nபயிர் விலை உயர்வு.", "குமரன்"),
        (
            "en",
            "LEEDS (Wire) - Crop prices rose. Click here for offers.",
            "leeds wire click offers",
        ),
    ],
)
def test_datelines_and_links_stay_out(drafts_on, language, article, furniture):
    drafts = drafts_on(article, furniture, language)
    assert drafts
    assert not set(folded_words(" ".join(drafts))) & set(furniture.split())


@pytest.mark.parametrize(
    ("article", "chosen", "draft"),
    [
        ("కొత్త సినిమా ‘వాన’ విడుదల.", "సినిమా వాన విడుదల", "సినిమా ‘వాన’ విడుదల"),
        ("‘వాన’ సినిమా విడుదల.", "వాన సినిమా విడుదల", "‘వాన’ సినిమా విడుదల"),
        ("మంత్రి ప్రకటన ‘ధరల తగ్గింపు. త్వరలో’", "మంత్రి ప్రకటన ధరల తగ్గింపు", "ప్రకటన ధరల తగ్గింపు"),
        ("పంట\t \x1bధర   పెరుగుదల", "పంట ధర పెరుగుదల", "పంట ధర పెరుగుదల"),
    ],
)
def test_quotation_marks_pair_up_and_spaces_are_plain(drafts_on, article, chosen, draft):
    assert drafts_on(article, chosen)[0].endswith(draft)
