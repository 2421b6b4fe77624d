"""A system's figures, with their intervals, their spread over runs, and paired tests.

A system's statistics are an array of articles by runs by positions by fields. The fields are the
marks of its first text's words, its headlines warned of, and then those of `headlines`.
"""

from collections.abc import Mapping, Sequence
from math import lcm
from typing import Any

import numpy as np

from headsel.common.arrays import Array
from headsel.evaluation import headlines
from headsel.evaluation.headlines import MEANS, named, per
from headsel.evaluation.references import MARKS
from headsel.evaluation.statistics import corpus_intervals, corpus_p_values, holm

FIGURES = *MARKS, "warned", *headlines.FIGURES
_ARTICLES, _WRITTEN, _WARNED, _HEADLINES = range(len(MARKS), len(MARKS) + 4)


def run_statistics(marks: Array, warned: Sequence[Sequence[bool]], written: Array) -> Array:
    """One run's articles by positions by fields. For lists of words, `written` is all zeros."""
    own = np.zeros((*written.shape[:2], _HEADLINES))
    own[:, 0] = np.hstack([marks, [(1, len(each), sum(each)) for each in warned]])
    return np.concatenate([own, written], axis=-1)


def measure(totals: Array, effective_order: bool = False) -> Array:
    """From draws by runs by positions by fields, to draws by `FIGURES`, as means over the runs."""
    first = totals[..., 0, :]
    marks = first[..., :_ARTICLES] / first[..., [_ARTICLES]]
    warned = per(first[..., _WARNED], first[..., _WRITTEN])
    written = headlines.measure(totals[..., _HEADLINES:], effective_order)
    return np.column_stack([marks.mean(axis=1), warned.mean(axis=1), written])


def _overall(statistics: Array) -> Array:
    """The `FIGURES`. A system that writes one headline has no mean over positions."""
    found = measure(statistics.sum(axis=0)[None])[0]
    return found if statistics[:, :, 1:].any() else np.where(np.isin(FIGURES, MEANS), np.nan, found)


def summarise(statistics: Array, seed: int) -> dict[str, Any]:
    """Each figure that applies, with its 95% interval and any standard deviation over runs."""
    totals = statistics.sum(axis=0)
    means, runs = _overall(statistics), measure(totals[:, None])
    low, high = corpus_intervals(statistics, measure, seed).T
    kinds = {"": means, "_low": low, "_high": high}
    if len(runs) > 1:
        kinds["_sd"] = runs.std(axis=0, ddof=1)
    applies = ~np.isnan(means)
    names, summary = np.array(FIGURES)[applies].tolist(), dict[str, Any]()
    for ending, values in kinds.items():
        summary |= named([name + ending for name in names], values[applies])
    summary["runs"] = [named(names, run[applies]) for run in runs]
    return summary | (headlines.by_position(totals[..., _HEADLINES:]) if "bleu" in names else {})


def paired_tests(
    systems: Mapping[str, Array], pairs: Sequence[tuple[str, str]], seed: int
) -> list[dict[str, Any]]:
    """Each pair's differences and p-values, which are Holm-corrected over the pairs."""
    means = {name: _overall(own) for name, own in systems.items()}
    gaps, p_values = np.empty((2, len(pairs), len(FIGURES)))
    for at, (one, other) in enumerate(pairs):
        # Repeating runs moves no mean, and lets the two swap any article.
        both = systems[one], systems[other]
        runs = lcm(*(own.shape[1] for own in both))
        ours, theirs = (np.tile(own, (1, runs // own.shape[1], 1, 1)) for own in both)
        gaps[at], p_values[at] = (
            means[one] - means[other],
            corpus_p_values(ours, theirs, measure, seed),
        )
    p_values[np.isnan(gaps)] = np.nan
    for column in p_values.T:
        tested = ~np.isnan(column)
        column[tested] = holm(column[tested])
    return [
        {"system": one, "against": other, "difference": named(FIGURES, gap), "p": named(FIGURES, p)}
        for (one, other), gap, p in zip(pairs, gaps, p_values, strict=True)
    ]
