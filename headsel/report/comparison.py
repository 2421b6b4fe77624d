"""A comparison as a table or a web page."""

import base64
from typing import TYPE_CHECKING

from headsel.evaluation.statistics import LEVEL
from headsel.report.formats import caveats, check_format, show_interval, to_csv, to_json
from headsel.report.tables import Cell, Column, Table

if TYPE_CHECKING:
    from headsel.experiment.comparison import Comparison, Row

FORMATS = ("table", "json", "csv", "markdown", "latex", "html")
_COLUMNS = [
    Column("method"),
    *(Column(name, ".3f", "before") for name in ("P", "R", "F1", "p")),
    *(Column(name, ".3f", "after") for name in ("P", "R", "F1")),
    *(Column(name, ".3f", "exact") for name in ("F1", "95% interval", "p")),
]
_F1_COLUMNS = [place for place, column in enumerate(_COLUMNS) if column.name == "F1"]


def render(comparison: "Comparison", output_format: str) -> str:
    check_format(output_format, FORMATS)
    if output_format == "json":
        return to_json(comparison.to_dict())
    if output_format == "csv":
        return _csv(comparison)
    if output_format == "html":
        return _page(comparison)
    return _table(comparison).render(output_format)


def pairs(comparison: "Comparison") -> list[tuple["Row", "Row"]]:
    """Each scorer's rows before and after."""
    return list(zip(comparison.rows[::2], comparison.rows[1::2], strict=True))


def method_name(row: "Row") -> str:
    return f"{row.scorer} ({row.note})" if row.note else row.scorer


def _table(comparison: "Comparison") -> Table:
    rows: list[list[Cell]] = [
        [
            method_name(before),
            *(before.precision, before.recall, before.f1, _show_p(before)),
            *(after.precision, after.recall, after.f1, after.exact_f1),
            *(show_interval(after.exact_f1_low, after.exact_f1_high), _show_p(after)),
        ]
        for before, after in pairs(comparison)
    ]
    best = {column: max(float(row[column] or 0) for row in rows) for column in _F1_COLUMNS}
    strong = [(i, at) for i, row in enumerate(rows) for at in best if row[at] == best[at]]
    exact, stemmed = comparison.ceiling["before"], comparison.ceiling["after"]
    rows.append(["ceiling", *exact, None, *stemmed, exact.f1, None, None])
    return Table(_COLUMNS, rows, comparison._design.title, _notes(comparison), strong)


def _show_p(row: "Row") -> str:
    if row.p_value is None:
        return "best"
    return "<0.001" if row.p_value < 0.001 else f"{row.p_value:.3f}"


def _notes(comparison: "Comparison") -> list[str]:
    design = comparison._design
    legend = (
        "before: words as written. after: stems, no stop words. exact: after's picks as written."
    )
    if not comparison._preprocessed:
        legend = "No stop list or stemmer applies to this text, so after and exact repeat before."
    copies = (
        f"Test articles with a near copy in training: {len(comparison.near_copies):,} of "
        f"{len(design.tested):,}"
    )
    if design.overlap:
        copies += f" ({design.overlap * 100:g}% were leaked on purpose)"
    if design.duplicates:
        copies += f". Duplicates dropped: {design.duplicates:,}"
    return [
        *caveats(design.train, design.tested),
        legend,
        f"p: paired test of exact F1 against the best, Holm-corrected; significant under {LEVEL}.",
        f"{copies}.",
        f"Signature: {comparison.signature}",
    ]


def _csv(comparison: "Comparison") -> str:
    records = [row._asdict() for row in comparison.rows]
    for record in records:
        record["ceiling_f1"] = comparison.ceiling[record["preprocessing"]].f1
    return to_csv(records, comparison._design.train.label, comparison.signature)


def _page(comparison: "Comparison") -> str:
    from headsel.report.html import generate
    from headsel.report.plots import comparison_figure, to_svg

    chart = base64.b64encode(to_svg(comparison_figure(comparison, titled=False))).decode()
    pieces = generate(
        "compare.html.j2",
        table=_table(comparison),
        chart=chart,
        examples=comparison._examples,
        names={row.scorer: method_name(row) for row in comparison.rows},
        caveat=comparison._design.tested.note,
    )
    return "".join(pieces).rstrip()
