"""`Tokens` works on arrays; `find_words` and `fold` are its plain version."""

import unicodedata
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from headsel.common.strings import Strings
from headsel.text.tokens import Tokens
from headsel.text.words import WORD, find_words, fold, fold_all

tricky = st.sampled_from(
    "aZé1౨٣.,'’ కొ్ౖె\u200c\u200d\u00ad\u0301\u0323கொ\u0bc6\u0bbeⅣ-]^\\𝐀😀\ud83d\u1100\u1161"
)
texts = st.text(tricky, max_size=30) | st.text(tricky | st.characters(), max_size=60)


def assert_as_plain(given):
    tokens = Tokens(given)
    assert len(set(tokens.words)) == len(tokens.words)
    spellings, folded = tokens.spellings(slice(None)), [tokens.words[i] for i in tokens.ids]
    found = list(zip(spellings, tokens.starts.tolist(), tokens.ends.tolist(), strict=True))
    assert [found[a:b] for a, b in pairwise(tokens.offsets)] == list(map(find_words, given))
    assert folded == list(map(fold, spellings))


@settings(max_examples=150)
@example(["a" + "\u0c3e" * 70, "", "see me@example.org now"])
@given(st.lists(texts, max_size=3))
def test_tokens_are_the_plain_patterns_words(given):
    assert_as_plain(given)


@pytest.mark.slow
def test_for_every_character_too():
    letters = [*map(chr, [*range(0x3100), *range(0xA700, 0xAC80), *range(0xFB00, 0x11500)])]
    assert_as_plain(
        [f"{c} a{c}a 1.{c} a'{c} {c}'a {unicodedata.normalize('NFD', c)}" for c in letters]
    )


@given(texts)
def test_folding_together_is_folding_each(text):
    words = WORD.findall(text)
    assert fold_all(words) == list(map(fold, words))


@given(
    st.lists(st.text("abక𝐀", min_size=1, max_size=8), min_size=1, unique=True),
    st.sampled_from([4, 6, -2, -4]),
)
def test_strings_as_arrays_sort_and_cut_as_python_does(words, size):
    strings, ordered = Strings.of(words), sorted(words)
    order, past = strings.alphabetical()
    assert [words[place] for place in order] == ordered
    assert [end - at for at, end in enumerate(past)] == [
        sum(o.startswith(w) for o in words) for w in ordered
    ]
    parts = [word[:size] if size > 0 else word[size:] for word in words]
    keys = strings.part_keys(size).tolist()
    assert list(map(keys.index, keys)) == list(map(parts.index, parts))

    shared = strings.shared_with(strings.take(order))
    assert shared.tolist() == [
        sum(b.startswith(a[: n + 1]) for n in range(len(a)))
        for a, b in zip(words, ordered, strict=True)
    ]
    rests = [word[start:] for word, start in zip(words, shared, strict=True)]
    keys = strings.ending_keys(np.array(list(map(len, rests)))).tolist()
    assert list(map(keys.index, keys)) == list(map(rests.index, rests))
