"""What no draft may do, whichever words were chosen. All texts are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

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


@pytest.mark.parametrize(("language", "unit"), UNITS)
def test_a_unit_comes_whole(drafts_on, language, unit):
    fillers = FILLERS[language].split()
    article = f"{fillers[0]} {fillers[1]}, {unit} {fillers[2]} {fillers[3]}."
    assert unit in drafts_on(article, " ".join(folded_words(unit)), language)[0]


# An article, a word, and what must come with that word wherever a draft has it.
TRUTHS = [
    ("te", "కేవలం 40 ఓవర్లకే భారత జట్టు ఆలౌట్ చేసింది.", "ఆలౌట్", "చేసింది"),
    ("te", "గత పది రోజుల్లో రాష్ట్రంలో పసుపు ధరలు ఒక్కరోజు మాత్రమే పెరిగాయి.", "ధరలు", "రోజుల్లో"),
    ("te", "సంఘం వ్యవస్థాపకులు రామయ్యకు నివాళి అర్పించడానికి రమేశ్‌కు తీరిక దొరికింది.", "వ్యవస్థాపకులు", "రామయ్యకు"),
    ("te", "జాగిలాలకు రెండు విభాగాల్లో శిక్షణ ఇచ్చిన ఘనత తొలిసారిగా రాష్ట్రానికి దక్కింది.", "శిక్షణ", "విభాగాల్లో"),
    ("te", "‘సర్పంచ్ నిధులు కాజేశారు. పనులు ఆపేశారు.’ అని రాజు ఆరోపించారు.", "నిధులు", "రాజు ఆరోప"),
    ("te", "‘సర్పంచ్ నిధులు ఏమయ్యాయి?’ అని సభ్యుడు రాజు ప్రశ్నించారు.", "నిధులు", "? రాజు"),
    ("te", "మెట్రో సేవలు నేడు ప్రారంభం కావాల్సి ఉంది. అయితే వాయిదా పడ్డాయి.", "మెట్రో", "వాయిదా"),
    ("en", "The plant will close in March, as long as the union agrees.", "plant", "agrees"),
    ("te", "ఐసెట్ కౌన్సెలింగ్ ఆగస్టు 4న ప్రారంభం కావాల్సి ఉండగా వాయిదా పడింది.", "కౌన్సెలింగ్", "వాయిదా"),
    ("te", "నిన్న జరగాల్సిన మంత్రివర్గ సమావేశం భారీ వర్షాల కారణంగా రద్దయింది.", "సమావేశం", "రద్దయింది"),
    (
        "te",
        "‘మంత్రి రమేశ్ భూములు కబ్జా చేశారు. కోట్లు దోచుకున్నారు’ అని ఎమ్మెల్యే సురేశ్ ఆరోపించారు.",
        "కబ్జా",
        "రమేశ్ సురేశ్ ఆరోప",
    ),
    ("te", "మంత్రి రమేశ్ రూ.50 కోట్లు లంచం తీసుకున్నారని ఎమ్మెల్యే సురేశ్ ఆరోపించారు.", "లంచం", "రమేశ్ సురేశ్ ఆరోప"),
    ("te", "మంత్రి రమేశ్ గుత్తేదారుల నుంచి భారీగా లంచం తీసుకున్నారని సురేశ్ ఆరోపించారు.", "లంచం", "రమేశ్ సురేశ్"),
    ("te", "సర్పంచ్ నిధులు కాజేశారు. బిల్లులు మింగారు అని గ్రామస్థులు ఆరోపించారు.", "నిధులు", "గ్రామస్థుల ఆరోప"),
    ("te", '"సర్పంచ్ నిధులు కాజేశారు. పనులు ఆపేశారు" అని మాజీ ఎంపీటీసీ రాజు విలేకరులతో అన్నారు.', "నిధులు", "మాజీ రాజు"),
    ("te", "కాంట్రాక్టర్ నుంచి లంచం తీసుకున్నారన్న ఆరోపణలపై రవిని కలెక్టర్ సస్పెండ్ చేశారు.", "లంచం", "ఆరోప"),
    ("te", "మంత్రి కిరణ్ త్వరలో పదవికి రాజీనామా చేస్తారని ప్రచారం జరుగుతోంది.", "రాజీనామా", "ప్రచారం"),
    ("te", "మంత్రి కిరణ్ రాజీనామా చేశారని వస్తున్న వార్తలను కార్యాలయం ఖండించింది.", "రాజీనామా", "ఖండించింది"),
    ("te", "నటుడు కిరణ్ కొత్త సినిమాలో పోలీసు పాత్రలో నటిస్తున్నట్లు సమాచారం.", "కిరణ్", "సమాచారం"),
    ("te", "రాష్ట్ర మాజీ మంత్రి రమేశ్ నిన్న రాత్రి హైదరాబాద్‌లో అరెస్టు అయ్యారు.", "మంత్రి", "మాజీ"),
    ("te", "గుంటూరులో నకిలీ విత్తనాలు విక్రయిస్తున్న వ్యాపారులను పోలీసులు అరెస్టు చేశారు.", "విత్తనాలు", "నకిలీ"),
    ("te", "వర్షం కొనసాగితే రేపు పాఠశాలలకు సెలవు ప్రకటిస్తామని కలెక్టర్ తెలిపారు.", "సెలవు", "కొనసాగితే కలెక్టర్"),
    ("te", "వాన పడితే సెలవు ఇస్తామని, పరీక్షలు ఆపేస్తామని కలెక్టర్ తెలిపారు.", "పరీక్షలు", "పడితే"),
    ("te", "జీతాలు పెంచకపోతే వచ్చే నెల నుంచి సమ్మెకు దిగుతామని కార్మికులు హెచ్చరించారు.", "సమ్మెకు", "పెంచకపోతే"),
    ("te", "రానున్న మూడు రోజుల్లో తీర ప్రాంతంలో భారీ వర్షాలు కురిసే అవకాశం ఉంది.", "వర్షాలు", "అవకాశం"),
    ("te", "వచ్చే నెలలో పెట్రోల్ ధరలు లీటరుకు రూ.5 పెరగవచ్చు.", "ధరలు", "పెరగవచ్చు"),
    ("te", "పట్టణంలోని బ్యాంకులో చోరీ చేసేందుకు దుండగులు ఆదివారం రాత్రి ప్రయత్నించారు.", "చోరీ", "ప్రయత్నించారు"),
    ("te", "పథకం కింద రూ.20 వేల ఆర్థిక సాయం అందిస్తోంది.", "20", "రూ.20 వేల సాయం"),
    ("te", "ప్రభుత్వం కౌలు రైతులకు ఈ ఏడాదిలో పంట నష్ట పరిహారం విడుదల చేయలేదు.", "పరిహారం", "చేయలేదు కౌలు ఏడాదిలో"),
    ("te", "బస్సు ఛార్జీల పెంపు ఉండదని మంత్రి తెలిపారు.", "పెంపు", "ఉండద"),
    ("te", "బస్సు ఛార్జీల పెంపు\nప్రస్తుతానికి\nలేదు.", "పెంపు", "లేదు"),
    ("te", "నేతలు నగరంలో ముందస్తు అనుమతి లేకుండా భారీ బహిరంగ సభ పెట్టారు.", "అనుమతి", "లేకుండా"),
    ("te", "పెంపు లేదు: బస్సు ఛార్జీలపై మంత్రి ప్రకటన చేశారు.", "ఛార్జీలపై", "లేదు"),
    ("te", "మంత్రి రాజీనామా ఖాయమా? ఏమో.", "రాజీనామా", "?"),
    ("ta", "எரிபொருள் விலை அதிகரிப்பு தற்போது இல்லை என அமைச்சர் குமரன் தெரிவித்தார்.", "விலை", "இல்லை குமரன்"),
    ("ta", "மழை தொடர்ந்தால் பாடசாலைகளுக்கு நாளை விடுமுறை வழங்கப்படும்.", "விடுமுறை", "தொடர்ந்தால்"),
    ("en", "The council will not raise bus fares after all if the state pays.", "fares", "not if"),
    (
        "en",
        "The former mayor, who is 64, tried to sell fake tickets on Monday, police said.",
        "tickets",
        "ormer tried fake said",
    ),
    ("en", '"The minister took a bribe. He must resign," said MLA Suresh Rao.', "bribe", "Suresh"),
]


@pytest.mark.parametrize(("language", "article", "word", "needs"), TRUTHS)
def test_what_makes_it_true_survives_any_choice_of_words(drafts_on, language, article, word, needs):
    everything = folded_words(article)
    for chosen in [word, *everything[::2], " ".join(everything)]:
        drafts = [d for d in drafts_on(article, chosen, language) if word in folded_words(d)]
        assert drafts or chosen != word
        assert all(needed in draft for draft in drafts for needed in needs.split()), drafts


@pytest.mark.parametrize(
    "article",
    [
        "ఎమ్మెల్యే సురేశ్ సభలో మాట్లాడారు. మంత్రి భూములు కబ్జా చేశారు.",
        "మంత్రిపై సురేశ్ ఆరోపణలు చేశారు. మంత్రి భూములు కబ్జా చేశారు.",
        "ఎమ్మెల్యే సురేశ్ సభలో మాట్లాడారు.\n\nమంత్రి భూములు కబ్జా చేశారు.",
        "నగరంలో భూములు కబ్జా\n\nగుంటూరు: మంత్రిపై సురేశ్ ఆరోపణలు చేశారు.",
        "భూముల కబ్జా ఆగడం లేదు\n\nగుంటూరు: పాలన బాగోలేదని ఎమ్మెల్యే సురేశ్ అన్నారు.",
        "పంట ధర పెరిగింది.\n\nఈ వార్త చదివారా: నగరంలో భూములు కబ్జా చేశారు.",
        "సభ రద్దీగా సాగింది. ‘మంత్రి భూములు కబ్జా చేశారు.’",
        "మంత్రి భూములు కబ్జా చేశారు. అయితే ఇది అవాస్తవం.",
    ],
)
def test_a_claim_with_no_speaker_to_name_is_left_out(drafts_on, article):
    assert "కబ్జా" not in " ".join(drafts_on(article, "భూములు కబ్జా"))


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
            assert negation in folded_words(draft)
