"""What `convergence` returns, as a table or a chart."""

from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any

from headsel.output.records import Setup, Step, Verdict
from headsel.output.result import Result
from headsel.output.tables import Column, Table

_SUMMARY_ITERATIONS = 10
_COLUMNS = [
    Column("scorer"),
    Column("iteration", "d"),
    Column("objective", ",.3f"),
    Column("largest change", ".1e"),
    Column("seconds", ".4f"),
    Column("F1", ".4f", "held out"),
    Column("exact F1", ".4f", "held out"),
]


@dataclass(frozen=True, repr=False)
class Convergence(Result):
    """EM's steps and verdicts. Printing it gives the table of `headsel convergence`."""

    rows: list[Step]
    verdicts: list[Verdict]
    signature: str
    setup: Setup = field(default_factory=Setup)

    def to_dict(self) -> dict[str, Any]:
        verdicts = [verdict._asdict() for verdict in self.verdicts]
        return super().to_dict() | {"rows": self._records(), "verdicts": verdicts}

    def plot(self, path: str | PathLike[str]) -> None:
        """Draw each scorer's curves, in the format of the file's extension."""
        from headsel.output.plots import convergence_figure, save

        save(convergence_figure(self.rows), self.setup.title, path)

    def _tables(self, output_format: str) -> list[Table]:
        """A paper also gets a summary, with one row a scorer."""
        if output_format != "latex":
            return [self._table()]
        most = max(verdict.iterations for verdict in self.verdicts)
        shown = sorted({*range(1, min(most, _SUMMARY_ITERATIONS) + 1), most})
        columns = [Column(str(n), ".4f", "held-out exact F1 after iteration") for n in shown]
        f1 = {(step.scorer, step.iteration): step.exact_f1 for step in self.rows}
        rows = [(v.scorer, *(f1.get((v.scorer, n)) for n in shown)) for v in self.verdicts]
        steps = self._table()
        label = f"iterations {self.setup.corpus}"
        title = f"Each EM iteration on {self.setup.label}"
        return [
            replace(steps, columns=[Column("scorer"), *columns], rows=rows),
            replace(steps, title=title, notes=(), label=label),
        ]

    def _table(self) -> Table:
        notes = self._notes(*map(_in_words, self.verdicts))
        return Table(_COLUMNS, self.rows, self.setup.title, notes)


def _in_words(verdict: Verdict) -> str:
    name, iterations, _, gain, p_value, enough = verdict
    if enough is None:
        return f"{name}: stopped at iteration {iterations}, too soon to tell if four are enough."
    answer = f"{name}: four iterations are {'enough' if enough else 'not enough'}."
    if gain is None or p_value is None:
        return f"{answer} It converged at iteration {iterations}."
    if gain <= 0:
        return f"{answer} None up to {iterations} raises the exact F1."
    return f"{answer} Up to {iterations}, exact F1 gains {gain:.4f} (p = {p_value:.3f})."
