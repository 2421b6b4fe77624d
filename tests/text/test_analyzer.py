"""Language, stop words and stems, as a user chooses them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from unicode_texts import texts

from headsel import Analyzer, HeadselError
from headsel.common import limits
from headsel.languages import language_code
from headsel.text import Token
from headsel.text.language import detect_language
from headsel.text.words import find_words


def kept(text, *language, **options):
    return [token.stem for token in Analyzer(*language, **options).analyze(text) if not token.stop]


def test_telugu():
    assert Analyzer().analyze("ఈ రైతులకు") == [
        Token("ఈ", "ఈ", True, 0, 1),
        Token("రైతులకు", "రైతు", False, 2, 9),
    ]


def test_a_colon_does_not_become_a_visarga():
    stems = kept("దిల్లీ: విచారణ..జరిమానా ‘సుప్రీం’")
    assert len(stems) == 4
    assert not set("".join(stems)) & set("ః:‘’")


def test_a_zero_width_character_is_shown_but_not_compared():
    joined, plain = Analyzer().analyze("బస్\u200cలో బస్లో")
    assert (joined.word, plain.word) == ("బస్\u200cలో", "బస్లో")
    assert joined.stem == plain.stem


def test_english():
    assert kept("The Floods were ruining crops") == ["flood", "ruin", "crop"]


def test_another_language_keeps_every_word_whole():
    assert kept("આ વરસાદથી Floods આવ્યું") == ["આ", "વરસાદથી", "floods", "આવ્યું"]
    assert kept("The floods", "fr") == ["the", "floods"]


@pytest.mark.parametrize(
    ("text", "stems"),
    [
        ("இந்த மழையால் இல்லை", ["மழையால்", "இல்லை"]),
        ("এবং বৃষ্টি না", ["বৃষ্টি", "না"]),
        ("लेकिन ज़मीन जमीन नहीं", ["जमीन", "जमीन", "नहीं"]),
        ("അവർ അവര്\u200d കടൽ കടല്\u200d", ["കടല്", "കടല്"]),
    ],
)
def test_other_languages_drop_stop_words_keep_negations_and_merge_spellings(text, stems):
    assert kept(text) == stems


def test_no_preprocessing():
    assert kept("The Floods", preprocess=False) == ["the", "floods"]


def test_an_own_stop_list_replaces_ours_in_any_spelling():
    assert kept("The floods came", stop_words={"FLOODS"}) == ["the", "came"]
    assert kept("ఈ బస్లో", stop_words=["బస్\u200cలో "]) == ["ఈ"]
    assert kept("The floods", stop_words=[]) == ["the", "flood"]


def test_an_own_stemmer_gets_folded_words_and_cannot_erase_one():
    assert kept("Floods rise", stemmer=lambda word: word[:-4]) == ["fl", "rise"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"stop_words": "the"}, "stop_words must be a list"),
        ({"stop_words": 3}, "stop_words must be a list"),
        ({"stop_words": [None]}, r"stop_words\[0\] is None"),
        ({"stemmer": "porter"}, "stemmer must be a function"),
        ({"stemmer": len}, "stemmer must return a text"),
        ({"language": "Klingon"}, "not a language code"),
        ({"language": 7}, "not a language code"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(HeadselError, match=message):
        Analyzer(**options).analyze("floods")


def test_analyze_takes_one_text_within_the_limit():
    with pytest.raises(HeadselError, match="takes one text, not a list"):
        Analyzer().analyze(["floods"])
    with pytest.raises(HeadselError, match="the limit is 2,000,000"):
        Analyzer().analyze("a" * (limits.MAX_ARTICLE_CHARACTERS + 1))


@pytest.mark.parametrize("name", ["te", "TE", " te-IN", "te_IN", "Telugu", "tel"])
def test_ways_to_name_telugu(name):
    assert language_code(name) == "te"


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Hyderabad: నగరంలో భారీ వర్షం 2024", "te"),
        ("Rain in హైదరాబాద్ today", "en"),
        ("சென்னையில் மழை", "ta"),
        ("Дождь", "und"),
        ("2024 !!!", "und"),
    ],
)
def test_the_language_follows_the_main_script(text, language):
    assert detect_language([text]) == language


@settings(max_examples=300)
@given(texts, st.sampled_from([None, "te", "en", "ta"]))
def test_any_text_gives_tokens_that_point_at_their_words(text, language):
    tokens = Analyzer(language).analyze(text)
    assert [(token.word, token.start, token.end) for token in tokens] == find_words(text)
    assert all(text[token.start : token.end] == token.word and token.stem for token in tokens)


@given(texts, st.sampled_from(["te", "en"]))
def test_a_word_s_stem_does_not_depend_on_its_neighbours(text, language):
    analyzer = Analyzer(language)
    for token in analyzer.analyze(text):
        assert [alone[:3] for alone in analyzer.analyze(token.word)] == [token[:3]]
