"""The sparse scorers give the scores of the slow loops in plain_loops.py."""

import plain_loops
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from headsel import Analyzer, HeadlineSelector, load_corpus
from headsel.scorers import LanguageModel, LiteralLanguageModel, TranslationModel

# These choose among headline words, and leave out the ones that nothing speaks for.
OPEN_VOCABULARY = {"nb", "nn", "rir", "lm-translation"}


def texts(letters, longest):
    return st.lists(st.sampled_from(letters), min_size=1, max_size=longest)


# Only headlines have x and y, and no training article has z.
corpora = st.lists(st.tuples(texts("abcdefgh", 10), texts("abcdxy", 4)), min_size=1, max_size=8)
articles = texts("abcdefghxz", 12)


def fit(scorer, pairs):
    bodies, headlines = ([" ".join(words) for words in side] for side in zip(*pairs, strict=True))
    return HeadlineSelector(scorer, Analyzer(preprocess=False)).fit(bodies, headlines)


def scores(selector, article):
    return {item.word: item.score for item in selector.select([" ".join(article)], k=10_000)[0]}


def assert_same(name, found, expected):
    if name in OPEN_VOCABULARY:
        found, expected = ({w: s for w, s in side.items() if s} for side in (found, expected))
    assert found == pytest.approx(expected)


@pytest.mark.slow
@pytest.mark.parametrize("name", plain_loops.METHODS)
@given(corpora, articles)
def test_random_corpora(name, pairs, article):
    if name == "nn":  # between equally near articles, rounding decides
        best, second, *_ = sorted([*plain_loops.cosines(pairs, article), 0], reverse=True)
        assume(best == 0 or best - second > 1e-9)
    expected = plain_loops.METHODS[name](pairs, article)
    assert_same(name, scores(fit(name, pairs), article), expected)


@pytest.fixture(scope="module")
def sample():
    def words(text):
        return [token.stem for token in Analyzer(preprocess=False).analyze(text)]

    corpus = load_corpus("telugu-sample").take(range(33))
    return [(words(b), words(h)) for b, h in zip(corpus.bodies, corpus.headlines, strict=True)]


@pytest.mark.parametrize("name", plain_loops.METHODS)
def test_telugu_articles(name, sample):
    selector = fit(name, sample[:30])
    for article, _ in sample[30:]:
        expected = plain_loops.METHODS[name](sample[:30], article)
        assert_same(name, scores(selector, article), expected)


@pytest.mark.slow
@given(corpora, articles, st.integers(1, 6), st.sampled_from([0.5, 2, 30]))
def test_em_options(pairs, article, iterations, alpha):
    for name, scorer, options in [
        ("lm", LanguageModel(iterations, 0, alpha), (iterations, alpha)),
        ("lm-literal", LiteralLanguageModel(iterations, 0), (iterations,)),
        ("lm-translation", TranslationModel(iterations, 0), (iterations,)),
    ]:
        expected = plain_loops.METHODS[name](pairs, article, *options)
        assert_same(name, scores(fit(scorer, pairs), article), expected)


@pytest.mark.parametrize(
    ("name", "objective"),
    [("lm", plain_loops.lm_objective), ("lm-translation", plain_loops.translation_objective)],
)
def test_recorded_objectives(name, objective, sample):
    recorded = [step.objective for step in fit(name, sample[:10]).scorer_.history_]
    assert recorded == pytest.approx([objective(sample[:10], n) for n in (1, 2, 3, 4)])
