"""EM's record as a table."""

from typing import TYPE_CHECKING

from headsel.report.formats import caveats, check_format, to_csv, to_json
from headsel.report.tables import Column, Table

if TYPE_CHECKING:
    from headsel.experiment.converging import Convergence, Verdict

_COLUMNS = [
    Column("scorer"),
    Column("iteration", "d"),
    Column("objective", ",.3f"),
    Column("largest change", ".1e"),
    Column("seconds", ".4f"),
    Column("F1", ".4f", "held out"),
    Column("exact F1", ".4f", "held out"),
]


def render(result: "Convergence", output_format: str) -> str:
    check_format(output_format, ("table", "json", "csv", "markdown", "latex"))
    design = result._design
    if output_format == "json":
        return to_json(result.to_dict())
    if output_format == "csv":
        return to_csv([row._asdict() for row in result.rows], design.train.label, result.signature)
    notes = [
        *caveats(design.train, design.tested),
        *map(_in_words, result.verdicts),
        f"Signature: {result.signature}",
    ]
    return Table(_COLUMNS, result.rows, design.title, notes).render(output_format)


def _in_words(verdict: "Verdict") -> str:
    name, iterations, _, gain, p_value, enough = verdict
    if enough is None:
        return f"{name}: stopped at iteration {iterations}, too soon to tell if four are enough."
    answer = f"{name}: four iterations are {'enough' if enough else 'not enough'}."
    if gain is None or p_value is None:
        return f"{answer} It converged at iteration {iterations}."
    if gain <= 0:
        return f"{answer} None up to {iterations} raises the exact F1."
    return f"{answer} Up to {iterations}, exact F1 gains {gain:.4f} (p = {p_value:.3f})."
