import numpy as np
import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st

from headsel import HeadselError
from headsel.evaluation.headlines import harmonic_means, score_headlines

RAIN, TRAINS = "heavy rain shuts schools across the city", "trains run late after a wet night"


def test_each_position_is_scored_against_all_references():
    predictions = [[RAIN, "rain shuts schools across town"], ["mayor warns of more floods", TRAINS]]
    references = [[TRAINS, RAIN], ["mayor warns of floods"]]
    scores = score_headlines(predictions, references)
    streams = [[TRAINS, "mayor warns of floods"], [RAIN, None]]
    for position, column in zip(scores["positions"], zip(*predictions, strict=True), strict=True):
        assert position["bleu"] == pytest.approx(sacrebleu.corpus_bleu(column, streams).score)
    first, second = (position["rouge_l"] for position in scores["positions"])
    assert first == pytest.approx(((0 + 1) / 2 + 8 / 9) / 2)
    assert second == pytest.approx(((0 + 8 / 12) / 2 + 0) / 2)
    assert scores["mean"]["rouge_l"] == pytest.approx((first + second) / 2)


def test_telugu_is_scored_like_any_script():
    headline = "నేడు రాష్ట్రంలో భారీ వర్షం"
    scores = score_headlines([[headline, headline]], [[headline]])
    assert (scores["mean"]["bleu"], scores["mean"]["rouge_l"]) == pytest.approx((100, 1))
    assert score_headlines([["2024 వర్షం"]], [["2024 ఎన్నికలు"]])["mean"]["rouge_l"] == 0.5


@pytest.mark.parametrize("same", [RAIN, "rain today"])
def test_p_bleu_runs_from_unrelated_to_identical(same):
    def p_bleu(*headlines):
        scores = score_headlines([headlines], [[RAIN]])
        return scores["p_bleu"], scores["p_bleu_characters"]

    assert p_bleu(same, same, same) == pytest.approx((1, 1))
    words, characters = p_bleu(same, TRAINS, "mayor warns of floods")
    assert words == 0 < characters < 0.3
    assert 0 < p_bleu(same, same, TRAINS)[0] < 1
    assert p_bleu(same) == (None, None)


def test_the_papers_hmean_hardly_sees_quality_and_ours_does():
    def means(bleu, p_bleu):
        found = {"bleu": bleu, "p_bleu": p_bleu, "p_bleu_characters": p_bleu}
        both = harmonic_means({name: np.array([value]) for name, value in found.items()})
        return [float(mean[0]) for mean in both.values()]

    (ours, theirs), (poor, their_poor) = means(16.83, 0.647), means(5, 0.647)
    assert theirs == pytest.approx(0.690, abs=0.002)  # its figure for DivHSK
    assert their_poor > 0.95 * theirs
    assert poor < 0.5 * ours
    assert means(0, 1) == [0, 0]


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from([RAIN, TRAINS, "rain", ""]), max_size=3), min_size=1))
def test_later_headlines_leave_quality_alone_and_absent_ones_count_for_nothing(written):
    references = [[RAIN]] * len(written)
    scores = score_headlines(written, references)
    first = score_headlines([own[:1] for own in written], references)
    assert all(scores[name] == first[name] for name in ("bleu", "chrf", "rouge_l"))
    assert score_headlines([[*own, "", " "] for own in written], references) == scores
    more = score_headlines([*written, [TRAINS]], [*references, [RAIN]])
    assert (more["p_bleu"], more["positions"][1:]) == (scores["p_bleu"], scores["positions"][1:])


def test_a_missing_headline_scores_zero_and_stays_in_the_mean():
    assert score_headlines([[], [RAIN]], [[RAIN], [RAIN]])["mean"]["rouge_l"] == 0.5


def test_mismatched_input_is_refused():
    with pytest.raises(HeadselError, match="for 3 articles, but references for 1"):
        score_headlines([[RAIN]] * 3, [[RAIN]])
    with pytest.raises(HeadselError, match="not one string"):
        score_headlines([RAIN], [[RAIN]])
    with pytest.raises(HeadselError, match="a reference for each"):
        score_headlines([[RAIN]], [[]])
