"""A comparison's tables and its chart."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from headsel.evaluation import Scores
from headsel.evaluation.statistics import (
    LEVEL,
)
from headsel.experiment.differences import Difference
from headsel.experiment.result import Setup, show_interval, show_p
from headsel.output.escaping import escape_terminal
from headsel.output.tables import Cell, Column, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from headsel.experiment.comparison import Row, Spread

_SCORES = [
    Column("method"),
    *(Column(name, ".3f", when) for when in ("before", "after") for name in ("P", "R", "F1")),
    *(Column(name, ".3f", "exact") for name in ("F1", "95% interval")),
]
_F1_COLUMNS = [place for place, column in enumerate(_SCORES) if column.name == "F1"]


def methods_table(
    results: Sequence["Row"],
    ceiling: Mapping[str, Scores],
    differences: Sequence[Difference],
    baseline: str | None,
) -> Table:
    """A line for each method. Its one p tests the exact F1 beside it."""
    tested = {d.scorer: d for d in differences if d.preprocessing == "after"}
    columns = list(_SCORES)
    if tested:
        other = differences[-1].against
        columns += [Column("diff.", "+.3f", "exact")] if baseline else []
        columns += [Column(f"p vs {other}", "s", "exact")]

    rows: list[list[Cell]] = []
    for before, after in zip(results[::2], results[1::2], strict=True):
        test = tested.get(after.scorer)
        cells: list[Cell] = [
            *(before.method, before.precision, before.recall, before.f1),
            *(after.precision, after.recall, after.f1, after.exact_f1),
            show_interval(after.exact_f1_low, after.exact_f1_high),
            *([test.difference if test else None] if baseline else []),
            show_p(test.p_value if test else None, "baseline" if baseline else "best"),
        ]
        rows.append(cells[: len(columns)])
    best = {column: max(float(row[column] or 0) for row in rows) for column in _F1_COLUMNS}
    strong = [(i, at) for i, row in enumerate(rows) for at in best if row[at] == best[at]]
    top: list[Cell] = ["ceiling", *ceiling["before"], *ceiling["after"], ceiling["before"].f1]
    return Table(columns, [*rows, top + [None] * (len(columns) - len(top))], strong=strong)


def pairs_table(pairs: Sequence[Difference], setup: Setup) -> Table:
    figures = Column("difference", "+.3f"), Column("95% interval", "s"), Column("p", "s")
    rows = [
        (d.scorer, d.against, d.difference, f"{d.low:+.3f} to {d.high:+.3f}", show_p(d.p_value))
        for d in pairs
    ]
    return Table(
        [Column("method"), Column("against"), *figures],
        rows,
        f"Exact F1 of every pair of methods on {setup.label}",
        ["p is Holm-corrected for all these pairs; the intervals are not."],
        [(place, 4) for place, pair in enumerate(pairs) if pair.p_value < LEVEL],
        f"pairs {setup.corpus}",
    )


def seeds_table(spread: Sequence["Spread"], setups: Sequence[Setup]) -> Table:
    first = setups[0]
    names = "mean", "SD", "least", "most"
    rows = [
        (s.scorer, s.exact_f1_mean, s.exact_f1_sd, min(s.exact_f1), max(s.exact_f1))
        for s in spread
        if s.preprocessing == "after"
    ]
    split = "draws its own split" if first.split == "random" else "has the same split"
    notes = [f"Each run {split}, and gives its seed to any scorer that takes one."]
    notes += (
        f"Seed {s.seed}: {line}" for s in setups[1:] for line in s.leaks if line not in first.leaks
    )
    return Table(
        [Column("method"), *(Column(name, ".3f", "exact F1") for name in names)],
        rows,
        f"{first.label} over the seeds {', '.join(str(setup.seed) for setup in setups)}",
        notes,
        label=f"seeds {first.corpus}",
    )


def chart(results: list["Row"], ceiling: float) -> "Figure":
    """Each method before against after: precision, recall, F1, and exact F1 with intervals."""
    from headsel.output.plots import PALE, STRONG, new_figure

    methods = [escape_terminal(row.method) for row in results[::2]]
    places = np.arange(len(methods))
    figure = new_figure(10, 2.2 + 0.8 * len(methods))
    *own, exact = figure.subplots(2, 2, sharex=True, sharey=True).flat
    for rows, shift, colour in (results[::2], -0.2, PALE), (results[1::2], 0.2, STRONG):
        when = rows[0].preprocessing
        *scores, exact_f1, low, high = np.array([row[2:8] for row in rows]).T
        for axes, values in zip(own, scores, strict=True):
            bars = axes.barh(places + shift, values, 0.4, color=colour)
            axes.bar_label(bars, fmt="%.3f", padding=3, fontsize=8)
        bars = exact.barh(places + shift, exact_f1, 0.4, color=colour)
        bars.set_label(f"{when} preprocessing")
        exact.hlines(places + shift, low, high, color="#1d2430", linewidth=1.2)
    for axes, name in zip(own, ("precision", "recall", "F1"), strict=True):
        axes.set_title(f"{name} (after: over stems)", fontsize=10)
        axes.set_yticks(places, methods, parse_math=False)
    exact.set_title(f"exact F1 with its 95% interval (ceiling {ceiling:.3f})", fontsize=10)
    exact.invert_yaxis()
    exact.set_xlim(0, 1.12 * max(0.01, *(max(row[2:8]) for row in results)))
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return figure
