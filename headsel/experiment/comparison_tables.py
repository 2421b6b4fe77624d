"""A comparison's tables and its chart."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from headsel.evaluation.statistics import LEVEL
from headsel.output.tables import P_VALUE, Cell, Column, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from headsel.experiment.comparison import Comparison, Difference, Gain

_SCORES = [
    Column("method"),
    *(Column(name, ".3f", when) for when in ("before", "after") for name in ("P", "R", "F1")),
    *(Column(name, ".3f", "exact") for name in ("F1", "95% interval")),
]
_F1_COLUMNS = [place for place, column in enumerate(_SCORES) if column.name == "F1"]


def methods(result: "Comparison") -> Table:
    """A line for each method. Its one p tests the exact F1 beside it."""
    tested = {d.scorer: d for d in result.differences if d.preprocessing == "after"}
    columns, baseline, notes = list(_SCORES), result.baseline, []
    if tested:
        columns += [Column("diff.", "+.3f", "exact")] if baseline else []
        columns += [Column(f"p vs {result.differences[-1].against}", P_VALUE, "exact")]
        notes = [f"p: paired test of exact F1, Holm-corrected; significant under {LEVEL}."]

    rows: list[list[Cell]] = []
    for before, after in zip(result.rows[::2], result.rows[1::2], strict=True):
        test = tested.get(after.scorer)
        cells: list[Cell] = [
            *(before.method, before.precision, before.recall, before.f1),
            *(after.precision, after.recall, after.f1, after.exact_f1),
            (after.exact_f1_low, after.exact_f1_high),
            *([test.difference if test else None] if baseline else []),
            test.p_value if test else "baseline" if baseline else "best",
        ]
        rows.append(cells[: len(columns)])
    scores = np.array([[row[column] for column in _F1_COLUMNS] for row in rows])
    strong = [(row, _F1_COLUMNS[at]) for row, at in np.argwhere(scores == scores.max(axis=0))]
    before_top, after_top = result.ceiling.values()
    top: list[Cell] = ["ceiling", *before_top, *after_top, before_top.f1]
    return Table(columns, [*rows, top + [None] * (len(columns) - len(top))], "", notes, strong)


def gains(result: "Comparison") -> Table:
    """The study's claim by its own measure, and beside it the fair test."""
    names, half = {row.scorer: row.method for row in result.rows}, len(result.gains) // 2
    both = zip(result.gains[:half], result.gains[half:], strict=True)
    return Table(
        [Column("method"), *_tested("gain", "F1, as in the study"), *_tested("gain", "exact F1")],
        [[names[own.scorer], *_cells(own), *_cells(exact)] for own, exact in both],
        f"What preprocessing gains on {result.setup.corpora[0].label}: after, less before",
        [
            "The study's F1 also preprocesses the headline, which by itself makes matches easier. "
            "Exact F1 holds both to the same words, so it is the fair test.",
            "p: paired test, Holm-corrected over the methods.",
        ],
        label="preprocessing",
    )


def pairs(result: "Comparison") -> Table:
    return Table(
        [Column("method"), Column("against"), *_tested("difference")],
        [[pair.scorer, pair.against, *_cells(pair)] for pair in result.pairs],
        f"Exact F1 of every pair of methods on {result.setup.corpora[0].label}",
        ["p is Holm-corrected for all these pairs; the intervals are not."],
        [(place, 4) for place, pair in enumerate(result.pairs) if pair.p_value < LEVEL],
        "pairs",
    )


def seeds(result: "Comparison", notes: Sequence[str]) -> Table:
    names = "mean", "SD", "least", "most"
    return Table(
        [Column("method"), *(Column(name, ".3f", "exact F1") for name in names)],
        [(name, mean, sd, min(f1), max(f1)) for name, _, f1, mean, sd in result.spread[1::2]],
        f"{result.setup.corpora[0].label} over the seeds {', '.join(map(str, result.seeds))}",
        [*notes, "The other tables are the first seed's."],
        label="seeds",
    )


def chart(result: "Comparison") -> "Figure":
    """Each method before against after: precision, recall, F1, and exact F1 with intervals."""
    from headsel.output.plots import PALE, STRONG, as_label, new_figure

    names = [as_label(row.method) for row in result.rows[::2]]
    figure, places = new_figure(1.5 + 0.4 * len(names)), np.arange(len(names))
    panels = figure.subplots(1, 4, sharex=True, sharey=True)
    stages = [("before", -0.2, PALE), (f"after: {result.after}", 0.2, STRONG)]
    for start, (label, shift, colour) in enumerate(stages):
        *scores, low, high = np.array([row[2:8] for row in result.rows[start::2]]).T
        for axes, values in zip(panels, scores, strict=True):
            ends = np.abs([values - low, high - values]) if axes is panels[-1] else None
            bars = axes.barh(places + shift, values, 0.4, color=colour, xerr=ends)
            axes.bar_label(bars, fmt="%.3f", padding=2, fontsize=8)
        bars.set_label(label)
    for axes, name in zip(panels, ("precision", "recall", "F1", "exact F1 (95% CI)"), strict=True):
        axes.set_title(name, fontsize=10)
    axes.set_yticks(places, names)
    axes.invert_yaxis()
    axes.set_xlim(0, 1.35 * max(0.01, *(max(row[2:8]) for row in result.rows)))
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure


def _tested(name: str, group: str = "") -> list[Column]:
    return [
        *(Column(own, "+.3f", group) for own in (name, "95% interval")),
        Column("p", P_VALUE, group),
    ]


def _cells(test: "Difference | Gain") -> list[Cell]:
    return [test.difference, (test.low, test.high), test.p_value]
