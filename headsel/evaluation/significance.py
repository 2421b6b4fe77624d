"""Intervals, paired tests and the spread over runs, from the statistics of `headlines`."""

from collections.abc import Mapping, Sequence
from math import lcm
from typing import Any

import numpy as np

from headsel.common.arrays import Array
from headsel.evaluation.headlines import figures, number
from headsel.evaluation.statistics import corpus_intervals, corpus_p_values, holm

TESTED = (
    *("bleu", "chrf", "rouge_l", "bertscore", "bartscore", "hmean"),
    *("p_bleu", "p_bleu_characters", "hmean_paper_characters"),
)


def uncertainty(statistics: Array, seed: int) -> dict[str, Any]:
    """A system's 95% intervals over articles, each run's figures, and their standard deviation."""
    by_run = figures(statistics.sum(axis=0))
    runs = np.column_stack([by_run[name] for name in TESTED])
    intervals = zip(TESTED, corpus_intervals(statistics, _measure, seed).tolist(), strict=True)
    return {
        "intervals": {name: None if np.isnan(ends[0]) else ends for name, ends in intervals},
        "runs": list(map(_named, runs)),
        "spread": _named(runs.std(axis=0, ddof=1)) if len(runs) > 1 else None,
    }


def paired_tests(
    systems: Mapping[str, Array], pairs: Sequence[tuple[str, str]], seed: int
) -> list[dict[str, Any]]:
    """Each pair's differences and p-values, which are Holm-corrected over the pairs."""
    p_values = np.empty((len(pairs), len(TESTED)))
    for row, (one, other) in zip(p_values, pairs, strict=True):
        row[:] = corpus_p_values(*_same_shape(systems[one], systems[other]), _measure, seed)
    for column in p_values.T:
        tested = ~np.isnan(column)
        column[tested] = holm(column[tested])
    means = {name: _measure(own.sum(axis=0)[None])[0] for name, own in systems.items()}
    return [
        {"system": one, "against": other}
        | {"difference": _named(means[one] - means[other]), "p": _named(row)}
        for row, (one, other) in zip(p_values, pairs, strict=True)
    ]


def _measure(totals: Array) -> Array:
    by_run = figures(totals)
    return np.column_stack([by_run[name].mean(axis=-1) for name in TESTED])


def _same_shape(one: Array, other: Array) -> tuple[Array, Array]:
    """Repeat runs and positions, which moves no mean, until the two can swap any article."""
    runs, positions = map(lcm, one.shape[1:3], other.shape[1:3])
    one, other = (
        np.tile(own, (1, runs // own.shape[1], positions // own.shape[2], 1))
        for own in (one, other)
    )
    return one, other


def _named(values: Array) -> dict[str, float | None]:
    return dict(zip(TESTED, map(number, values), strict=True))
