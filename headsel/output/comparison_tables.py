"""A comparison's tables: the methods, every pair of them, and their spread over seeds."""

from collections.abc import Mapping, Sequence

from headsel.evaluation import Scores
from headsel.evaluation.statistics import LEVEL
from headsel.output.records import Difference, Row, Setup, Spread
from headsel.output.result import show_interval, show_p, show_seen
from headsel.output.tables import Cell, Column, Table

_SCORES = [
    Column("method"),
    *(Column(name, ".3f", when) for when in ("before", "after") for name in ("P", "R", "F1")),
    *(Column(name, ".3f", "exact") for name in ("F1", "95% interval")),
]
_F1_COLUMNS = [place for place, column in enumerate(_SCORES) if column.name == "F1"]


def methods_table(
    results: Sequence[Row],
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
            show_p(test.p_value) if test else "baseline" if baseline else "best",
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


def seeds_table(spread: Sequence[Spread], setups: Sequence[Setup]) -> Table:
    first = setups[0]
    names = "mean", "SD", "least", "most"
    rows = [
        (s.scorer, s.exact_f1_mean, s.exact_f1_sd, min(s.exact_f1), max(s.exact_f1))
        for s in spread
        if s.preprocessing == "after"
    ]
    split = "draws its own split" if first.split == "random" else "has the same split"
    notes = [f"Each run {split}, and gives its seed to any scorer that takes one."]
    notes += (f"Seed {s.seed}: {line}" for s in setups[1:] for line in _newly_seen(s, first))
    return Table(
        [Column("method"), *(Column(name, ".3f", "exact F1") for name in names)],
        rows,
        f"{first.label} over the seeds {', '.join(str(setup.seed) for setup in setups)}",
        notes,
        label=f"seeds {first.corpus}",
    )


def _newly_seen(setup: Setup, first: Setup) -> list[str]:
    return [line for line in show_seen(setup) if line not in show_seen(first)]
