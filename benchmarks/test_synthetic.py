"""The generated articles must be as costly as real ones, or the scale runs would flatter us."""

import numpy as np
import pytest
import synthetic

from headsel.scorers import Counts
from headsel.text.tokens import Tokens

MARKS = [10_000, 100_000, 500_000, 1_500_000]  # running words


@pytest.fixture(scope="module")
def both(tamil):
    """(bodies, headlines) of the real corpus, and of a generated one of as many words."""
    real = [
        pair for part in tamil.values() for pair in zip(part.bodies, part.headlines, strict=True)
    ]
    return [list(zip(*pairs, strict=True)) for pairs in (real, synthetic.articles(7_900))]


def vocabulary(bodies, marks):
    return np.maximum.accumulate(Tokens(bodies).ids)[marks] + 1


def test_the_vocabulary_grows_as_the_real_one(both):
    real, made = (vocabulary(bodies, MARKS) for bodies, _ in both)
    exponents = [np.polyfit(np.log(MARKS), np.log(words), 1)[0] for words in (real, made)]
    print(f"distinct words: tamil {real}, generated {made}; exponents {np.round(exponents, 2)}")
    assert made == pytest.approx(real, rel=0.1)
    assert exponents[1] == pytest.approx(exponents[0], abs=0.03)


def test_as_many_word_pairs_meet(both):
    real, made = (Counts.from_texts(*texts) for texts in both)
    pairs = [(counts.headlines.T @ counts.bodies).nnz for counts in (real, made)]
    assert pairs[1] == pytest.approx(pairs[0], rel=0.2)


def test_it_goes_on_growing_past_the_real_corpus():
    ranks = synthetic.draw_ranks(np.random.default_rng(0), 20_000_000)
    assert len(np.unique(ranks)) > 10**0.55 * len(np.unique(ranks[:2_000_000]))


def test_a_seed_repeats():
    assert list(synthetic.articles(5)) == list(synthetic.articles(1200))[:5]
    assert list(synthetic.articles(5)) != list(synthetic.articles(5, seed=1))
