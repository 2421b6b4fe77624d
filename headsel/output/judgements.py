"""What `tally_sheets` returns."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from headsel.output.records import Setup
from headsel.output.result import Result
from headsel.output.sweep import show_p
from headsel.output.tables import Column, Table


class Outcome(NamedTuple):
    """A system against another on one criterion or, with no `against`, its diversity.

    `win`, `lose` and `tie` are shares of the judgements. `mean`, with its interval, is over
    articles: of win (1), lose (-1) and tie (0), or of the rating.
    """

    criterion: str
    system: str
    against: str
    judgements: int
    win: float | None
    lose: float | None
    tie: float | None
    mean: float
    low: float
    high: float
    p_value: float | None
    agreement: float | None


_LAST = Column("agreement", ".2f"), Column("judgements", ",d")
_PAIRS = [Column("system"), Column("against"), Column("criterion")]
_PAIRS += [*(Column(name, ".1%") for name in ("win", "lose", "tie")), Column("p", ".3f"), *_LAST]
_DIVERSITY = [Column("system"), Column("diversity, 1 to 5", ".2f"), Column("95% interval"), *_LAST]


@dataclass(frozen=True, repr=False)
class Judgements(Result):
    """Printing it gives the tables of `headsel human tally`. `blank` counts unanswered verdicts."""

    rows: list[Outcome]
    judges: int
    blank: int
    signature: str
    setup: Setup

    def to_dict(self) -> dict[str, Any]:
        own = {"judges": self.judges, "blank": self.blank, "rows": self._records()}
        return super().to_dict() | own

    def render(self, output_format: str = "table") -> str:
        whole = super().render(output_format)
        rated = [
            (row.system, row.mean, f"{row.low:.2f}–{row.high:.2f}", row.agreement, row.judgements)
            for row in self.rows
            if not row.against
        ]
        if output_format in ("json", "csv") or not rated:
            return whole
        first = self._table()
        tables = replace(first, notes=()), Table(_DIVERSITY, rated, "Diversity", first.notes)
        return "\n\n".join(table.render(output_format) for table in tables)

    def _table(self) -> Table:
        rows = [
            (
                r.system,
                r.against,
                r.criterion,
                r.win,
                r.lose,
                r.tie,
                show_p(r.p_value),
                r.agreement,
                r.judgements,
            )
            for r in self.rows
            if r.against
        ]
        agreement = "Agreement is Krippendorff's alpha: 1 is full, 0 is chance."
        if self.judges == 1:
            agreement = "There is one judge, so agreement can't be measured."
        elif any(row.agreement is None for row in self.rows):
            agreement += " It is blank where every answer is the same, or no two judges overlap."
        blank = [f"Verdicts left blank, and not counted: {self.blank:,}."] * bool(self.blank)
        notes = self._notes("p tests wins against losses, article by article.", agreement, *blank)
        return Table(_PAIRS, rows, self.setup.title, notes)
