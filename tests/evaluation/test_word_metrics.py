from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from headsel import HeadselError
from headsel.evaluation import rouge_l, score_words


def test_scores_are_over_sets_and_averaged_by_article():
    scores = score_words([["a", "A", "b"], "c d e f"], ["a x y z", "c c"])
    assert scores == pytest.approx(((1 / 2 + 1 / 4) / 2, (1 / 4 + 1) / 2, (1 / 3 + 2 / 5) / 2))


def test_unequal_counts_are_both_named():
    with pytest.raises(HeadselError, match="3 predictions but 1 reference"):
        score_words([["a"], ["b"], ["c"]], ["a"])


def test_an_empty_prediction_scores_zero_and_stays_in_the_mean():
    assert score_words([[], ["వర్షం"]], ["వరద", "వర్షం"]).f1 == 0.5


def test_exact_ignores_only_case_unicode_form_and_zero_width_characters():
    assert score_words([["బస్\u200cలో", "CAFE\u0301"]], ["బస్లో, café"]).f1 == 1
    assert score_words([["రైతులకు"]], ["రైతు"]).f1 == 0


@pytest.mark.parametrize(("predictions", "headlines"), [("ab", ["a", "b"]), (["a"], "a"), ([], [])])
def test_bare_strings_and_no_articles_are_refused(predictions, headlines):
    with pytest.raises(HeadselError):
        score_words(predictions, headlines)


def test_rouge_l_reads_telugu():
    assert rouge_l("నేడు భారీ వర్షం", "నేడు భారీ వర్షం") == 1
    assert rouge_l("2024 వర్షం", "2024 ఎన్నికలు") == 0.5
    assert rouge_l("", "") == 0


@given(*[st.lists(st.sampled_from("abc"), min_size=1, max_size=7)] * 2)
def test_rouge_l_agrees_with_trying_every_subsequence(left, right):
    longest = max(n for n in range(8) if set(combinations(left, n)) & set(combinations(right, n)))
    assert rouge_l(" ".join(left), " ".join(right)) == 2 * longest / (len(left) + len(right))
