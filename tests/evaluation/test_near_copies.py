from hypothesis import given, settings
from hypothesis import strategies as st

from headsel.counting.tally import Tally
from headsel.evaluation import copies
from headsel.text.tokens import Tokens


def find(train, test):
    return copies.CopyFinder(Tally.of(train, ["h"] * len(train))).find(Tokens(test)).tolist()


def test_four_fifths_of_the_words_make_a_near_copy():
    test = ["a b c d", "A b c d e new", "a b c new", "", "!!!", "all new", "e d c b a a a"]
    assert find(["a b c d e", "x y"], test) == [True, True, False, False, False, False, True]


bodies = st.lists(st.sets(st.sampled_from("abcdefghijkl"), max_size=5), min_size=1, max_size=6)


@settings(max_examples=100)
@given(bodies, bodies)
def test_the_shortcut_finds_what_comparing_every_pair_finds(train, test):
    train, test = ([set("abcdefghijkl") - gone for gone in part] for part in (train, test))
    train = [words - {"l"} for words in train]  # so that tests have a new word
    expected = [any(5 * len(a & b) >= 4 * len(a | b) for b in train) for a in test]
    assert find(*([" ".join(sorted(w)) for w in part] for part in (train, test))) == expected
