"""Drafts as a whole: their number, variety and independence, with every scorer."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from headsel import HeadlineSelector, load_corpus
from headsel.counting import Batch
from headsel.drafting.drafts import draft_headlines
from headsel.errors import HeadselError
from headsel.evaluation import rouge_l
from headsel.scorers.registry import REGISTRY
from headsel.text.tokens import Tokens
from headsel.text.words import folded_words

SCORERS = [name for name in REGISTRY if name != "attention"]  # which needs a pretrained encoder


def stems(selector, text):
    terms = selector.model_.lexicon.preprocessing.terms(folded_words(text))
    return [term for term in terms if term is not None]


@pytest.mark.parametrize("scorer", SCORERS)
def test_every_scorer_gives_drafts_of_the_articles_own_words(sample, scorer):
    train, test = sample
    selector = HeadlineSelector(scorer).fit(train.bodies, train.headlines)
    for body, drafts in zip(test.bodies[:6], selector.suggest(test.bodies[:6]), strict=True):
        assert 1 <= len(drafts) <= 3
        assert set(folded_words(" ".join(drafts))) <= set(folded_words(body))


def test_drafts_differ_and_repeat_no_stem(telugu, sample):
    for drafts in telugu.suggest(sample[1].bodies, 5):
        assert len(drafts) >= 3
        kept = [stems(telugu, draft) for draft in drafts]
        assert all(len(terms) == len(set(terms)) for terms in kept)
        for one, other in combinations(map(set, kept), 2):
            assert len(one & other) <= len(one | other) / 2


def test_every_draft_holds_a_chosen_word(telugu, sample):
    bodies = sample[1].bodies[:10]
    for words, drafts in zip(telugu.select(bodies, 3), telugu.suggest(bodies, k=3), strict=True):
        chosen = set(stems(telugu, " ".join(item.word for item in words)))
        assert all(chosen & set(stems(telugu, draft)) for draft in drafts)


def test_asking_for_more_drafts_keeps_the_first_ones(telugu, sample):
    body = sample[1].bodies[:1]
    [many] = telugu.suggest(body, 10**9)
    assert len(many) > 3
    assert [telugu.suggest(body, n)[0] for n in (1, 3)] == [many[:1], many[:3]]


@pytest.mark.parametrize("n", [0, -1, 1.5, "3", True, None])
def test_a_wrong_n_is_refused(telugu, n):
    with pytest.raises(HeadselError, match="n must be a whole number"):
        telugu.suggest(["వర్షం"], n)


def test_articles_with_few_words_or_none(telugu):
    assert telugu.suggest(["", "!!!"]) == [[], []]
    assert telugu.suggest(["", "వర్షం", "ఈ ఆ", "భారీ వర్షం", ""]) == [
        [],
        ["వర్షం"],
        [],
        ["భారీ వర్షం"],
        [],
    ]


def test_an_article_gets_the_same_drafts_in_any_batch(telugu, sample):
    bodies = sample[1].bodies[:8]
    assert telugu.suggest(bodies) == [telugu.suggest([body])[0] for body in bodies]


PIECES = "వర్షం|పంట|లేదు|లేకుండా|not|రూ.|5|కె|ఈ|the|చదవండి|John|(|)|‘|’|'|:|?|.|,|-|%|₹|\n|\ud800| | | | "


@given(st.lists(st.lists(st.sampled_from(PIECES.split("|"))).map(" ".join), max_size=4))
def test_nothing_leaks_between_odd_articles(telugu, bodies):
    assert telugu.suggest(bodies) == [telugu.suggest([body])[0] for body in bodies]


@pytest.mark.parametrize("gap", [". ", " ", "\n"])
def test_a_chosen_word_is_found_at_the_end_of_a_huge_article(drafts_on, gap):
    article = f"పంట ధర{gap}" * 50_000 + "భారీ భూకంపం"
    assert "భారీ భూకంపం" in drafts_on(article, "భారీ భూకంపం", n=1)[0]


def test_drafts_follow_the_length_of_training_headlines(telugu, sample):
    model = telugu.model_
    batch = Batch(Tokens(sample[1].bodies[:10]), model.lexicon, 7)

    def mean_length(usual):
        style = replace(model.style, lengths=np.bincount([usual] * 50))
        drafts = draft_headlines(batch, model.scorer, style, 1)
        return np.mean([len(folded_words(first)) for [first] in drafts])

    assert mean_length(4) < 5.5 < 10 < mean_length(12)


def test_bigrams_decide_between_equal_phrases_and_are_optional(wanted):
    scorer = wanted(["apple"])
    article = "red apple. green apple."
    for favourite in ("red apple", "green apple"):
        headlines = [favourite] * 200 + [f"w{i} v{i}" for i in range(2000)]
        model = HeadlineSelector(scorer).fit(["x"] * len(headlines), headlines).model_
        batch = Batch(Tokens([article]), model.lexicon, 4)
        assert draft_headlines(batch, model.scorer, model.style, 1) == [[favourite]]
    bare = replace(model.style, bigrams=csr_array(model.style.bigrams.shape, dtype=np.int32))
    assert draft_headlines(batch, model.scorer, bare, 1) == [["red apple"]]


def test_drafts_beat_the_opening_words_on_real_news(data):
    train, test = next(load_corpus("telugu").split()[0].folds(3))
    drafts = HeadlineSelector("lm").fit(train.bodies, train.headlines).suggest(test.bodies, 1)
    ours = opening = 0
    for [draft], body, headline in zip(drafts, test.bodies, test.headlines, strict=True):
        ours += rouge_l(draft, headline)
        opening += rouge_l(" ".join(folded_words(body)[: len(folded_words(draft))]), headline)
    assert ours > 1.4 * opening
