"""A system's figures, with their intervals, their spread over runs, and paired tests.

A system's statistics are an array of articles by runs by fields. The fields are the marks of its
first text's words, its headlines written and warned of, and the first position's of `headlines`.
"""

from collections.abc import Mapping, Sequence
from math import lcm
from typing import Any

import numpy as np

from headsel.common.arrays import Array
from headsel.evaluation import headlines
from headsel.evaluation.headlines import DIVERSITY, QUALITY, harmonic_means, named
from headsel.evaluation.references import MARKS, Marks
from headsel.evaluation.statistics import corpus_intervals, corpus_p_values, holm

FIGURES = *MARKS, *QUALITY, "warned", *DIVERSITY, "hmean", "hmean_paper_characters"
_ARTICLES, _WRITTEN, _WARNED = range(len(MARKS), len(MARKS) + 3)


def run_statistics(marks: Marks, warned: Sequence[Sequence[bool]], first: Array | None) -> Array:
    """One run's articles by fields. Lists of words have no `first` headlines."""
    counts = [(1, len(own), sum(own)) for own in warned]
    first = np.zeros((len(counts), headlines.FIELDS)) if first is None else first
    return np.hstack([*marks, counts, first])


def measure(totals: Array, effective_order: bool = False) -> Array:
    """From draws by runs by fields, to draws by `FIGURES`. HMean is that of the runs' means."""
    found = {name: totals[..., at] / totals[..., _ARTICLES] for at, name in enumerate(MARKS)}
    written = totals[..., _WRITTEN]
    found["warned"] = totals[..., _WARNED] / np.where(written > 0.5, written, np.nan)
    found |= headlines.figures(totals[..., _WARNED + 1 :], effective_order)
    found = {name: runs.mean(axis=-1) for name, runs in found.items()}
    found |= harmonic_means(found)
    return np.column_stack([found[name] for name in FIGURES])


def summarise(statistics: Array, seed: int) -> dict[str, Any]:
    """Each figure that applies, with its 95% interval and any standard deviation over runs."""
    totals = statistics.sum(axis=0)
    runs = measure(totals[:, None])
    low, high = corpus_intervals(statistics, measure, seed).T
    kinds = {"": measure(totals[None])[0], "_low": low, "_high": high}
    if len(runs) > 1:
        kinds["_sd"] = runs.std(axis=0, ddof=1)
    found = {ending: named(FIGURES, values) for ending, values in kinds.items()}
    applying = [name for name in FIGURES if found[""][name] is not None]
    summary = {name + ending: own[name] for ending, own in found.items() for name in applying}
    by_run = [named(FIGURES, run) for run in runs]
    return summary | {"runs": [{name: run[name] for name in applying} for run in by_run]}


def paired_tests(
    systems: Mapping[str, Array], pairs: Sequence[tuple[str, str]], seed: int
) -> list[dict[str, Any]]:
    """Each pair's differences and p-values, which are Holm-corrected over the pairs."""
    p_values = np.empty((len(pairs), len(FIGURES)))
    for row, (one, other) in zip(p_values, pairs, strict=True):
        # Repeating runs moves no mean, and lets the two swap any article.
        both = systems[one], systems[other]
        runs = lcm(*(own.shape[1] for own in both))
        ours, theirs = (np.tile(own, (1, runs // own.shape[1], 1)) for own in both)
        row[:] = corpus_p_values(ours, theirs, measure, seed)
    for column in p_values.T:
        tested = ~np.isnan(column)
        column[tested] = holm(column[tested])
    means = {name: measure(own.sum(axis=0)[None])[0] for name, own in systems.items()}
    return [
        {"system": one, "against": other}
        | {"difference": named(FIGURES, means[one] - means[other]), "p": named(FIGURES, row)}
        for row, (one, other) in zip(p_values, pairs, strict=True)
    ]
