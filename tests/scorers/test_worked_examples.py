"""Each classical scorer on three articles, with the arithmetic written out.

N = 3, and the counts are:

        rain  flood  town  crop  fair  loss   sum
    df     2      1     3     1     1     0     8
    af     1      1     1     1     1     0     5
"""

from math import log

import pytest

from headsel import Analyzer, HeadlineSelector
from headsel.scorers import LanguageModel, LiteralLanguageModel, TranslationModel

BODIES = ["rain rain flood town", "rain crop town", "fair town"]
HEADLINES = ["rain flood", "crop loss", "town fair"]
ARTICLE = "town rain crop crop hail"  # hail is unseen


def check(scorer, article=ARTICLE, within=1e-9, **expected):
    """The scorer picks exactly these words, in this order, with these scores."""
    selector = HeadlineSelector(scorer, Analyzer(preprocess=False)).fit(BODIES, HEADLINES)
    (picked,) = selector.select([article], k=10)
    assert [item.word for item in picked] == list(expected)
    assert [item.score for item in picked] == pytest.approx(list(expected.values()), abs=within)


def test_lead():
    # First used as words 1, 2, 3 and 5.
    check("lead", town=1, rain=1 / 2, crop=1 / 3, hail=1 / 5)


def test_tfidf():
    # tf · log(N / df), where hail counts as df = 1.
    check("tfidf", crop=2 * log(3 / 1), hail=log(3 / 1), rain=log(3 / 2), town=log(3 / 3))


def test_bwm():
    # af / df, and 0 for hail.
    check("bwm", crop=1 / 1, rain=1 / 2, town=1 / 3, hail=0)


def test_naive_bayes():
    # town gives 1/3 to the words of all three headlines, rain 1/2 to those of the first two, and
    # crop 1 to those of the second, once however often it is used. In each tie, the word that
    # the article has comes first.
    first, second, third = 1 / 3 + 1 / 2, 1 / 3 + 1 / 2 + 1, 1 / 3
    check("nb", crop=second, loss=second, rain=first, flood=first, town=third, fair=third)


def test_nearest_neighbour():
    # town weighs nothing, as log(3 / 3) = 0.
    # article: rain ln 2 · ln 1.5 = .28105, crop  ln 3 · ln 3 = 1.20695; length 1.23924
    # body 1:  rain ln 3 · ln 1.5 = .44545, flood ln 2 · ln 3 =  .76150; length  .88222
    # body 2:  rain ln 2 · ln 1.5 = .28105, crop  ln 2 · ln 3 =  .76150; length  .81171
    # cosine 1 = .28105 · .44545 / (1.23924 · .88222) = .11451
    # cosine 2 = (.28105 · .28105 + 1.20695 · .76150) / (1.23924 · .81171) = .99222
    check("nn", within=1e-5, crop=0.99222, loss=0.99222)


def test_reverse_ir():
    # M has six rows, and here each is the body under the word's one headline. Over those rows
    # rain has idf log(6 / 4), town log(6 / 6) and the rest log(6 / 2): the same as over the
    # bodies, so the cosines are those of the nearest neighbour. Body 3 shares only town.
    check("rir", within=1e-5, crop=0.99222, loss=0.99222, rain=0.11451, flood=0.11451)


def test_language_model():
    # λ0 = 5/8, so α · λ0 = 5. At λ = 1/2, an article adds local / (global + local) to m, and
    # local is 1/2 in the one headline that has the word.
    # crop: m = (1/2) / (1/8 + 1/2) = 4/5; λ = (4/5 + 5) / (1 + 8) = 29/45; tf = 2
    # rain: m = (1/2) / (2/8 + 1/2) = 2/3; λ = (2/3 + 5) / (2 + 8) = 17/30
    # town: m = (1/2) / (3/8 + 1/2) = 4/7; λ = (4/7 + 5) / (3 + 8) = 39/77
    check(
        LanguageModel(iterations=1, alpha=8),
        crop=2 * 29 / 45,
        hail=5 / 8,
        rain=17 / 30,
        town=39 / 77,
    )


def test_literal_language_model():
    # global = 1/5, so a body in which the word's share is s adds s / (1/5 + s) to m.
    # rain: shares 1/2, 1/3;      m = 5/7 + 5/8       = 75/56;   λ = m / 2 = 75/112
    # town: shares 1/4, 1/3, 1/2; m = 5/9 + 5/8 + 5/7 = 955/504; λ = m / 3 = 955/1512
    # hail: λ = 1/2 and af = 0
    check(
        LiteralLanguageModel(iterations=1),
        "rain town rain hail",
        rain=37 / 112 * 1 / 5 + 75 / 112 * 2 / 4,
        town=557 / 1512 * 1 / 5 + 955 / 1512 * 1 / 4,
        hail=1 / 2 * 1 / 4,
    )


def test_translation_model():
    # With the null word, 5, 4 and 3 words compete in the three bodies, and at first all are
    # equally likely. So each word of headlines 1, 2 and 3 gives these counts:
    # to rain: 2/5, 1/4, 0   of 13/10 in all; P(w | rain) = 4/13, 5/26,  0
    # to town: 1/5, 1/4, 1/3 of 47/30 in all; P(w | town) = 6/47, 15/94, 10/47
    # to crop: 0,   1/4, 0   of 1/2 in all;   P(w | crop) = 0,    1/2,   0
    # The article has five words: rain and town once, crop twice.
    first, second, third = (4 / 13 + 6 / 47) / 5, (5 / 26 + 15 / 94 + 2 / 2) / 5, 10 / 47 / 5
    expected = {"crop": second, "loss": second, "rain": first, "flood": first}
    check(TranslationModel(iterations=1), **expected, town=third, fair=third)


def test_the_first_of_two_equal_neighbours_lends_its_headline():
    selector = HeadlineSelector("nn").fit(["rain", "rain", "fair"], ["storm", "flood", "fun"])
    assert selector.predict(["rain"]) == [["storm"]]


def test_outside_words_that_tie_go_to_the_smaller_string():
    selector = HeadlineSelector("nn", k=3).fit(["rain", "fair"], ["wet cold rain grey", "fun"])
    assert selector.predict(["rain"]) == [["rain", "cold", "grey"]]
