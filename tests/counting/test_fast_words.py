from hypothesis import given
from hypothesis import strategies as st

from headsel.text.words import BLOCK, WORD, fold, fold_all, word_within

tricky = st.sampled_from("aZé1౨٣.,'’ కొ్ౖ\u200c\u200d\u00ad\u0301கொⅣ-]^\\𝐀😀\ud83d")
texts = st.text(tricky | st.characters(), max_size=60)


@given(texts)
def test_the_quick_pattern_finds_the_same_words(text):
    blocks = tuple(sorted({ord(character) // BLOCK for character in text}))
    assert word_within(blocks).split(text) == WORD.split(text)


def test_the_quick_pattern_knows_every_character():
    text = " ".join(f"{c} a{c}a 1.{c} a'{c}" for c in map(chr, range(0x3100)))
    assert word_within(tuple(range(0x3100 // BLOCK))).findall(text) == WORD.findall(text)


@given(texts)
def test_folding_together_is_folding_each(text):
    words = WORD.findall(text)
    assert fold_all(words) == list(map(fold, words))
