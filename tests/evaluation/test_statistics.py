import numpy as np
import pytest
from scipy import stats

from headsel.evaluation.statistics import bootstrap_intervals, holm, paired_p_values


def test_the_interval_agrees_with_scipy():
    scores = np.random.RandomState(1).beta(1, 4, size=(1, 700))
    expected = stats.bootstrap(tuple(scores), np.mean, method="percentile", random_state=2)
    assert bootstrap_intervals(scores, 0)[0] == pytest.approx(
        expected.confidence_interval, abs=1e-3
    )


def test_an_interval_depends_on_the_seed_but_not_on_other_rows():
    scores = np.random.RandomState(1).rand(3, 50)
    together = bootstrap_intervals(scores, 7)
    assert together[2].tolist() == bootstrap_intervals(scores[2:], 7)[0].tolist()
    assert together.tolist() != bootstrap_intervals(scores, 8).tolist()


def test_p_values_agree_with_trying_every_swap():
    differences = np.array([0.3, 0.1, -0.2, 0.4, 0.0, 0.2, 0.1, -0.1, 0.3, 0.2])
    exact = stats.permutation_test((differences,), np.mean, permutation_type="samples").pvalue
    found = paired_p_values(np.array([differences, -differences]), 0)
    assert found == pytest.approx([exact, exact], abs=0.01)


def test_no_difference_gives_one_and_no_p_value_is_zero():
    assert paired_p_values(np.array([[0.0] * 40, [0.1] * 40]), 0).tolist() == [1, 1 / 10_001]


def test_equal_systems_differ_about_one_time_in_twenty():
    p_values = paired_p_values(np.random.RandomState(3).normal(size=(600, 40)), 0)
    assert 0.03 < (p_values < 0.05).mean() < 0.07


def test_holm_by_hand():
    assert holm(np.array([0.6, 0.01, 0.012, 0.7])) == pytest.approx([1, 0.04, 0.04, 1])
