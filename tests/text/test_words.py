"""What counts as a word, and when two spellings are the same word."""

import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from unicode_texts import texts

from headsel.text.tokens import Tokens
from headsel.text.words import find_words, fold, folded_words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("రైతులకు భారీ ఊరట", "రైతులకు భారీ ఊరట"),
        ("దిల్లీ: విచారణ..జరిమానా ‘సుప్రీం’", "దిల్లీ విచారణ జరిమానా సుప్రీం"),
        ("దుఃఖం", "దుఃఖం"),
        ("బస్\u200cలో బస్\u200c\u200cలో బస్\u200bలో", "బస్\u200cలో బస్\u200c\u200cలో బస్\u200bలో"),
        ("\ufeffబస్\u200c వచ్చింది", "బస్ వచ్చింది"),
        ("వర్షం\nవరద\r\nపంట\tధర\u00a0నష్టం", "వర్షం వరద పంట ధర నష్టం"),
        ("రూ.2.5 1,20,000 2024లో ౨౦౨౪. 7, 8", "రూ 2.5 1,20,000 2024లో ౨౦౨౪ 7 8"),
        ("India's 'best' mid-day don’t", "India's best mid day don’t"),
        ("'పుష్ప'లో", "పుష్ప లో"),
        ("சென்னையில் மழை। बारिश", "சென்னையில் மழை बारिश"),
        ("!!! ❤️ 👩\u200d🌾 _ \u200c ా", ""),
        ("", ""),
    ],
)
def test_words_as_written(text, words):
    assert [word for word, _, _ in find_words(text)] == words.split()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("బస్\u200cలో", "బస్లో"),
        ("ర\u0c46\u0c56తు", "ర\u0c48తు"),
        ("ర\u0c46\u200d\u0c56తు", "ర\u0c48తు"),
        ("CAFE\u0301", "café"),
        ("Straße", "STRASSE"),
        ("don’t", "Don't"),
    ],
)
def test_spellings_of_one_word(one, other):
    assert folded_words(one) == folded_words(other) == [fold(other)]


def test_folding_keeps_different_words_apart():
    assert len(set(folded_words("కల కళ కాల కలం కల్"))) == 5


@settings(max_examples=200)
@given(texts)
def test_words_are_in_order_and_leave_out_no_letter_or_digit(text):
    found = find_words(text)
    assert all(text[start:end] == word and word.split() == [word] for word, start, end in found)
    assert all(before[2] <= after[1] for before, after in pairwise(found))
    covered = {place for _, start, end in found for place in range(start, end)}
    assert covered >= {i for i, sign in enumerate(text) if unicodedata.category(sign)[0] in "LN"}


@pytest.mark.slow
@settings(max_examples=200)
@given(st.lists(texts, max_size=4))
def test_the_fast_tokeniser_equals_the_plain_one(batch):
    tokens = Tokens(batch)
    expected = [
        (article, position, word, fold(word), start, end)
        for article, text in enumerate(batch)
        for position, (word, start, end) in enumerate(find_words(text))
    ]
    spellings, folded = tokens.spellings(slice(None)), [tokens.words[i] for i in tokens.ids]
    found = tokens.articles, tokens.positions, spellings, folded, tokens.starts, tokens.ends
    assert list(zip(*found, strict=True)) == expected
    assert tokens.words == list(dict.fromkeys(folded))
    assert len(tokens.offsets) == len(batch) + 1
