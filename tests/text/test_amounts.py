import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from headsel.languages import language
from headsel.text.amounts import amounts_among, find_amounts
from headsel.text.words import find_words


@pytest.mark.parametrize(
    ("written", "values", "unit"),
    [
        ("రూ.20 వేల", (20_000,), "rupee"),
        ("2.5 లక్షలు", (250_000,), ""),
        ("₹3,200 కోట్లు", (3.2e10,), "rupee"),
        ("రూ.లక్ష కోట్లు", (1e12,), "rupee"),
        ("2 లక్షల 50 వేలు", (250_000,), ""),
        ("10-15 లక్షలు", (1e6, 1.5e6), ""),
        ("౪౨ శాతం", (42,), "percent"),
        ("ఇరవై ఐదు", (25,), ""),
        ("மூன்று கோடி ரூபாய்", (3e7,), "rupee"),
        ("-2.5%", (-2.5,), "percent"),
        ("$5m", (5e6,), "dollar"),
        ("two hundred", (200,), ""),
    ],
)
def test_an_amount_is_whole(written, values, unit):
    text = f"ఇది {written} అని"
    [found] = find_amounts(text)
    assert (text[found.start : found.end], found.values, found.unit) == (written, values, unit)


SPELLED = {
    "te": "ఇరవయ్యైదు=25 రెండున్నర=2.5 కోటిన్నర=15e6 ఐదువందలమందికి=500 నూట_యాభై=150 మూడేళ్లలో=3",
    "ta": "இருபத்தைந்து=25 நாற்பத்தி_எட்டு=48 ஒன்றரை=1.5 இரண்டாயிரத்து_ஐநூறு=2500 நான்காவது=4",
    "ml": "ഇരുപത്തിയഞ്ചായിരം=25e3 ഒന്നരക്കോടി=15e6 ഒന്നേകാൽ=1.25 നൂറ്റമ്പത്=150 അമ്പതോളം=50",
    "kn": "ಇಪ್ಪತ್ತೈದು=25 ಒಂದೂವರೆ_ಲಕ್ಷ=15e4 ಎಂಬತ್ಮೂರು=83 ನಾಲ್ಕನೇ=4 ಎರಡು_ಸಾವಿರದ_ಐನೂರು=2500",
    "bn": "পঁচিশ=25 দেড়_লাখ=15e4 সাড়ে_তিন=3.5 পাঁচশো=500 পৌনে_দুই=1.75 তিনজনের=3 চতুর্থ=4",
    "hi": "सवा_लाख=125e3 ढाई_सौ=250 साढ़े_3_करोड़=35e6 दो_सौ_पचास=250 आधा_दर्जन=6 ग्यारहवीं=11",
    "mr": "दीडशे=150 साडेतीन_कोटींचा=35e6 सव्वा_लाख=125e3 पावणेदोन=1.75 बेचाळीस=42 तिसऱ्या=3",
    "en": "half_a_million=5e5 a_million_and_a_half=15e5 two_hundred_and_five=205 twenty-first=21",
}


@pytest.mark.parametrize("code", SPELLED)
def test_numbers_in_words(code):
    cases = dict(case.replace("_", " ").split("=") for case in SPELLED[code].split())
    read = {t: [a.value for a in amounts_among(t, find_words(t), language(code))] for t in cases}
    assert read == {text: [float(value)] for text, value in cases.items()}


def test_a_sum_does_not_swallow_a_count():
    assert [each.value for each in find_amounts("రూ.5 లక్షలు 10 మందికి")] == [5e5, 10]


def test_words_that_only_start_like_numbers():
    assert find_amounts("ఆరోగ్యం పదవి లక్ష్యం వేలం T20 tension") == []


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["రూ", "5", "౦", "వేల", "కోటి", "ten", *" .,-%₹²"])).map("".join))
def test_amounts_are_in_order_and_apart(text):
    bounds = [bound for amount in find_amounts(text) for bound in amount[:2]]
    assert bounds == sorted(bounds)


@pytest.mark.parametrize(
    ("code", "text"),
    [("te", "పదును ఆర్ మూడ్ వేలాది కోట్లు"), ("ta", "ஏழை இருக்கும் எட்டி"), ("hi", "तेरा साठा बारा")],
)
def test_words_that_are_no_amount_in_their_language(code, text):
    assert not list(amounts_among(text, find_words(text), language(code)))
