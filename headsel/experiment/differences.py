"""Paired tests between systems that were scored on the same articles."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from headsel.common.arrays import Array
from headsel.evaluation.statistics import bootstrap_intervals, holm, paired_p_values
from headsel.output.records import Difference

_Scores = Mapping[str, Array]  # each system's exact F1 on each article


def ranked(scores: _Scores) -> list[str]:
    """Best first; of equals, the earlier."""
    return sorted(scores, key=lambda name: -scores[name].mean())


def against_one(scores: _Scores, other: str, when: str, seed: int) -> list[Difference]:
    return _test(scores, [(name, other) for name in scores if name != other], when, seed)


def between_all(scores: _Scores, when: str, seed: int) -> list[Difference]:
    return _test(scores, list(combinations(ranked(scores), 2)), when, seed)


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
