"""Names that an article lacks, and slips of the pen. The texts are model-written."""

import pytest

from headsel import HeadlineSelector

ARREST = "ఎమ్మెల్యే రమేశ్‌ను పోలీసులు అరెస్టు చేశారు."
FLOOD = "గుంటూరులో వరద బాధితులను సీఎం కిరణ్‌కుమార్ రెడ్డి పరామర్శించారు. ఆంధ్రప్రదేశ్ ఆసుపత్రి తెరిచారు."
MAYOR = "Police in Velpur on Monday questioned mayor Tom Arden over the colour of a bridge."
HINDI = "विधायक रमेश यादव को पुलिस ने भोपाल से गिरफ्तार किया।"


@pytest.fixture(scope="module")
def check():
    selector = HeadlineSelector.pretrained("auto")

    def findings(body, headline, *kinds):
        [found] = selector.check([body], [headline], meaning=False)
        return [each for each in found if each.kind in kinds]

    return findings


@pytest.mark.parametrize(
    ("body", "headline", "name"),
    [
        (ARREST, "ఎమ్మెల్యే సురేశ్ అరెస్టు", "సురేశ్"),
        (ARREST, "ఎమ్మెల్యే గురవయ్య అరెస్టు", "గురవయ్య"),
        (ARREST, "Minister Kiran Rao: ఎమ్మెల్యే రమేశ్ అరెస్టు", "Kiran"),
        (ARREST, "సీతంపల్లిలో ఎమ్మెల్యే రమేశ్ అరెస్టు", "సీతంపల్లిలో"),
        (ARREST, "బీజేపీ ఎమ్మెల్యే రమేశ్ అరెస్టు", "బీజేపీ"),
        (FLOOD, "నెల్లూరులో వరద బాధితులకు సీఎం పరామర్శ", "నెల్లూరులో"),
        (FLOOD, "తెలంగాణలో వరద బాధితులకు సీఎం పరామర్శ", "తెలంగాణలో"),
        (MAYOR, "Police question mayor Ned Brackley", "Ned Brackley"),
        (MAYOR, "Police Question Mayor Tom Brackley", "Brackley"),
        (MAYOR, "Dornwick police question mayor", "Dornwick"),
        ("రామాపురంలో కొత్త ఆసుపత్రి తెరిచారు.", "కొత్తపల్లిలో ఆసుపత్రి", "కొత్తపల్లిలో"),
        ("മന്ത്രി തൃശൂരിൽ പാലം തുറന്നു.", "കണ്ണൂരിൽ പാലം തുറന്നു", "കണ്ണൂരിൽ"),
        (MAYOR, "Hollis questioned over bridge", "Hollis"),
        (HINDI, "विधायक राकेश यादव गिरफ्तार", "राकेश"),
        (HINDI, "विधायक रमेश यादव पटना से गिरफ्तार", "पटना"),
        ("आमदार रमेश पाटील यांना पोलिसांनी अटक केली आहे.", "आमदार सुरेश पाटील यांना अटक", "सुरेश"),
        ("மதுரையில் அமைச்சர் ரமேஷ் கைது செய்யப்பட்டார்.", "சென்னையில் அமைச்சர் ரமேஷ் கைது", "சென்னையில்"),
        ("കൊല്ലത്ത് മന്ത്രി രമേശ് പാലം തുറന്നു.", "കോട്ടയത്ത് പാലം തുറന്നു", "കോട്ടയത്ത്"),
        ("খুলনায় মেয়র রফিককে গ্রেপ্তার করেছে পুলিশ।", "সিলেটে মেয়র রফিক গ্রেপ্তার", "সিলেটে"),
        ("ಶಾಸಕ ರಮೇಶ್ ಅವರನ್ನು ಪೊಲೀಸರು ಬಂಧಿಸಿದ್ದಾರೆ.", "ಶಾಸಕ ಸುರೇಶ್ ಬಂಧನ", "ಸುರೇಶ್"),
    ],
)
def test_a_name_that_the_article_lacks_is_a_warning(check, body, headline, name):
    [found] = check(body, headline, "name")
    assert (found.level, found.words) == ("warning", (name,))


@pytest.mark.parametrize(
    "tag",
    ["Viral Video", "Health Tips", "Andhra Pradesh News", "Road Accident", "Gold Rate Today", "TTD",
     "AP Rains", "Kerala News", "MLA Ramesh", "Crime News", "Home Minister Visit"],
)  # fmt: skip
def test_an_ordinary_topic_tag_is_quiet(check, tag):
    assert not check(ARREST, f"{tag}: ఎమ్మెల్యే రమేశ్ అరెస్టు", "name", "spelling", "unsupported")


@pytest.mark.parametrize(
    ("body", "headline"),
    [
        (ARREST, "ఎమ్మెల్యే రమేష్‌కు షాక్"),
        (FLOOD, "CM Kiran Kumar Reddy: ఏపీలో వరద"),
        (FLOOD, "గుంటూరుకు సీఎం కిరణ్ కుమార్‌రెడ్డి"),
        (MAYOR, "Arden's Bridge Draws Police Scrutiny"),
        (MAYOR, "Police question mayor over color of bridge"),
        (MAYOR, "Police question major"),
        (MAYOR, "Garish bridge irks police"),
        (MAYOR, "Police Question Mayor Amid Fanfare"),
        (HINDI, "Bhopal: मध्य प्रदेश में विधायक गिरफ्तार"),
    ],
)
def test_other_forms_and_other_common_words_are_quiet(check, body, headline):
    assert not check(body, headline, "name", "spelling")


@pytest.mark.parametrize(
    ("body", "headline", "right"),
    [
        (FLOOD, "ఆసుపిత్రి తెరిచారు", "ఆసుపత్రి"),
        (FLOOD, "ఆసుపిత్రిలో వరద", "ఆసుపత్రిలో"),
        (ARREST, "ఎమ్మెల్యే రమెశ్ అరెస్టు", "రమేశ్"),
        (MAYOR, "Police question mayor Tom Ardan", "Arden"),
        (MAYOR, "Police question mayor over brigde", "bridge"),
        (MAYOR, "Police quesstion mayor", "question"),
        (HINDI, "विधायक रमेश गिरफ्तर", "गिरफ्तार"),
        ("सांसद ने नए अस्पताल का उद्घाटन किया।", "अस्पताक का उद्घाटन", "अस्पताल"),
        ("కొత్త ఆసుపత్రి ప్రారంభమైంది.", "ఆసుపత్రి ప్రారంబం", "ప్రారంభం"),
    ],
)
def test_a_slip_is_offered_the_right_spelling(check, body, headline, right):
    [found] = check(body, headline, "name", "spelling", "unsupported")
    assert found.kind == "spelling"
    assert f"“{right}”" in found.message


@pytest.mark.parametrize(
    ("body", "headline"),
    [
        ("Velpur won the title on Sunday.", "Velpur wins title"),
        ("The council sold the land, and the children fought back.", "Child fights land sale"),
        (HINDI, "भोपाल में विधायक रमेश की गिरफ्तारी"),
    ],
)
def test_irregular_forms_and_postpositions_need_no_support(check, body, headline):
    assert not check(body, headline, "name", "spelling", "unsupported")
