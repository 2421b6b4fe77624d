"""Addresses, other scripts' stops and digits, and absurd runs of marks. Texts are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel import Analyzer, HeadlineSelector, HeadselError
from headsel.text import split_sentences
from headsel.text.addresses import without_addresses
from headsel.text.stemmer import RuleStemmer, stemming_rules
from headsel.text.tokens import Tokens
from headsel.text.words import fold, folded_words

ADDRESSES = [
    "https://example.com/a1B2",
    "HTTP://EXAMPLE.XYZ:8080/a?b=1&c=2#d",
    "https://example.com/వార్తలు/మిర్చి-ధర",
    "www.example.xyz",
    "pic.example.com/a1B2",
    "results.example.gov.in",
    "first.last+desk@example.co.uk",
]


@pytest.mark.parametrize("address", ADDRESSES)
@pytest.mark.parametrize("frame", ["ధర పడిపోయింది. {}", "ధర ({}) పడిపోయింది.", "ధర {}, పడిపోయింది"])
def test_an_address_is_no_word(address, frame):
    text = frame.format(address)
    assert folded_words(text) == Tokens([text]).words == ["ధర", "పడిపోయింది"]
    assert [token.word for token in Analyzer().analyze(text)] == ["ధర", "పడిపోయింది"]


@pytest.mark.parametrize("text", ["B.Com 2.5 U.S. a.m.", "rose.In the end", "@desk 5@10", "రూ.20"])
def test_what_only_resembles_one_stays(text):
    assert without_addresses(text) == text


def test_drafts_and_sentences_pass_over_an_address():
    text = "మిర్చి ధర https://example.com/a1B2 భారీగా పడిపోయింది."
    assert split_sentences(text) == [text]
    assert HeadlineSelector.pretrained().suggest([text]) == [["మిర్చి ధర భారీగా పడిపోయింది"]]


@given(st.lists(st.sampled_from([*ADDRESSES, "ధర", "a", ".", "/", "@", " ", "\n"])).map("".join))
def test_both_tokenisers_agree_about_addresses(text):
    tokens = Tokens([text])
    assert [tokens.words[word] for word in tokens.ids] == folded_words(text)
    assert len(without_addresses(text)) == len(text)


@pytest.mark.parametrize(
    "sentences",
    [
        ["बारिश तेज है।", "फसल डूबी।"],
        ["डॉ. एम. एस. राव आए थे.", "फसल डूबी."],
        ["بارش ہوئی۔", "مدد کب آئے گی؟", "کل۔"],
        ["বৃষ্টি থামবে না।", "ফসল ডুবেছে।"],
        ["ਮੀਂਹ ਤੇਜ਼ ਹੈ।", "ਫ਼ਸਲ ਡੁੱਬੀ।"],
        ["વરસાદ ભારે છે.", "પાક ડૂબ્યો."],
        ["ಡಾ. ಎಸ್. ರಾವ್ ಬಂದರು.", "ಮಳೆ ಬಂತು."],
    ],
)
def test_sentences_in_other_scripts(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "text",
    [
        "ఏడాది ౨౦౨౪ 2024",
        "वर्ष २०२४ 2024",
        "সাল ২০২৪ 2024",
        "سال ۲۰۲۴ 2024",
        "ఒక స౦ఘం సంఘం",
        "ఒక దేశ0 దేశం",
    ],
)
def test_one_stem_whatever_the_digits(text):
    _, one, other = Analyzer().analyze(text)
    assert one.stem == other.stem
    assert one.word != other.word


def test_a_model_without_a_stemmer_merges_digits_and_saves_that(tmp_path):
    HeadlineSelector("tfidf").fit(["वर्ष २०२४"], ["वर्ष"]).save(tmp_path / "model")
    assert HeadlineSelector.load(tmp_path / "model").predict(["२०२५ 2025 2025"]) == [["2025"]]


def test_an_absurd_run_of_marks_is_never_sorted_whole():
    folded = fold("క" + "\u0c4d\u0c3c" * 50_000)
    assert max(map(len, folded.split("\u034f"))) <= 65
    assert fold(folded) == folded


@pytest.mark.parametrize(
    "sets",
    [
        {"s0": "$s0+క"},
        {"s40": "క చ"} | {f"s{n}": f"$s{n + 1}+$s{n + 1}" for n in range(40)},
        {"s40": "క"} | {f"s{n}": f"$s{n + 1}+$s{n + 1}" for n in range(40)},
    ],
)
def test_stemming_rules_that_expand_without_end_are_refused(sets):
    rules = stemming_rules("te")
    rules["sets"] |= sets
    rules["steps"][rules["first"]]["rules"].append({"cut": "$s0"})
    with pytest.raises(HeadselError, match="stemming rules"):
        RuleStemmer(rules)
