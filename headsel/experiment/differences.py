"""Paired tests between systems that were scored on the same articles."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from headsel.common.arrays import Array
from headsel.evaluation.statistics import bootstrap_intervals, holm, paired_p_values

_Scores = Mapping[str, Array]  # each system's score on each article


class Difference(NamedTuple):
    """One system's mean score less another's, with its 95% interval and its corrected p-value."""

    scorer: str
    against: str
    preprocessing: str
    difference: float
    low: float
    high: float
    p_value: float


def against_one(
    scores: _Scores, seed: int, baseline: str | None = None, when: str = "after"
) -> list[Difference]:
    """Every other system against the baseline, or else against the best."""
    other = baseline or _ranked(scores)[0]
    return _test(scores, [(name, other) for name in scores if name != other], when, seed)


def between_all(scores: _Scores, seed: int) -> list[Difference]:
    """Every two systems, the better one first."""
    return _test(scores, list(combinations(_ranked(scores), 2)), "after", seed)


def _ranked(scores: _Scores) -> list[str]:
    """Best first; of equals, the earlier."""
    return sorted(scores, key=lambda name: -scores[name].mean())


def _test(
    scores: _Scores, pairs: Sequence[tuple[str, str]], when: str, seed: int
) -> list[Difference]:
    """The pairs are one family for Holm's correction."""
    if not pairs:
        return []
    gaps = np.array([scores[one] - scores[other] for one, other in pairs])
    p_values = holm(paired_p_values(gaps, seed))
    figures = np.column_stack([gaps.mean(axis=1), bootstrap_intervals(gaps, seed), p_values])
    return [
        Difference(*pair, when, *own) for pair, own in zip(pairs, figures.tolist(), strict=True)
    ]
