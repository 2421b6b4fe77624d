"""Sentences, and the punctuation that they are found by."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from unicode_texts import texts

from headsel.text import split_sentences
from headsel.text.punctuation import Mark, find_punctuation
from headsel.text.tokens import Tokens
from headsel.text.words import folded_words


@pytest.mark.parametrize(
    "sentences",
    [
        ["డా. రావు వచ్చారు.", "ధర రూ. 2.5 లక్షలు.", "అది 2020.", "పని ఆగింది."],
        ["కె.ఎస్. రావు, ఎన్. రమణ వచ్చారు.", "సభ ముగిసింది."],
        ["వస్తారా?", "రారు!", "సరే"],
        ["‘పని ఆగింది.’", "‘ఎందుకు?’", "(తెలియదు.)"],
        ["విచారణ.. జరిమానా… అంతే."],
        ["Mr. J. Rao paid Rs. 3.50.", '"It rained," he said.'],
        ["बारिश हुई।", "फसल बची।"],
        [],
    ],
)
def test_sentences(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_line_break_ends_a_sentence_and_so_does_a_stop_with_no_space():
    assert split_sentences("శీర్షిక\r\n\nవచ్చారు.వెళ్లారు.") == ["శీర్షిక", "వచ్చారు.", "వెళ్లారు."]


def test_a_text_with_no_words_has_no_sentences():
    assert split_sentences("... !!!") == []


@settings(max_examples=200)
@given(texts)
def test_splitting_loses_nothing_and_cuts_no_word(text):
    sentences = split_sentences(text)
    assert [word for sentence in sentences for word in folded_words(sentence)] == folded_words(text)
    assert all(map(folded_words, sentences))
    if sentences:
        assert "".join("".join(sentences).split()) == "".join(text.split())


def test_marks_on_each_side_of_a_word():
    before, after = find_punctuation(Tokens(['దిల్లీ: "సుప్రీం" (నేడు)..']))
    first = Mark.COLON | Mark.SPACE | Mark.OPEN_QUOTE
    second = Mark.CLOSE_QUOTE | Mark.SPACE | Mark.OPEN_BRACKET
    assert before.tolist() == [Mark.LINE, first, second]
    assert after.tolist() == [first, second, Mark.CLOSE_BRACKET | Mark.ELLIPSIS | Mark.LINE]


@given(st.lists(texts, max_size=4))
def test_a_text_s_marks_do_not_depend_on_its_batch(batch):
    def marks(some):
        return list(zip(*find_punctuation(Tokens(some)), strict=True))

    assert marks(batch) == [pair for text in batch for pair in marks([text])]
