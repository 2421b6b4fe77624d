"""What `compare` returns, as a table, a chart or a web page."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, Any

from headsel.evaluation import Scores
from headsel.evaluation.statistics import LEVEL
from headsel.report.records import Example, Row, Setup
from headsel.report.result import Result, show_interval
from headsel.report.tables import Cell, Column, Table

if TYPE_CHECKING:
    import pandas

_COLUMNS = [
    Column("method"),
    *(Column(name, ".3f", "before") for name in ("P", "R", "F1", "p")),
    *(Column(name, ".3f", "after") for name in ("P", "R", "F1")),
    *(Column(name, ".3f", "exact") for name in ("F1", "95% interval", "p")),
]
_F1_COLUMNS = [place for place, column in enumerate(_COLUMNS) if column.name == "F1"]


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """The figures of one comparison. Printing it gives the table of `headsel compare`.

    Attributes:
        rows: two for each scorer, before and then after.
        ceiling: "before" and "after", the scores of the best picks from the article's own words.
        near_copies: the ids of the test articles that have a near copy in training.
        signature: everything that the figures depend on, in one line.
        preprocessed: False where the language has no stop list and no stemmer.
    """

    _FORMATS = (*Result._FORMATS, "html")

    rows: list[Row]
    ceiling: dict[str, Scores]
    near_copies: list[str]
    signature: str
    setup: Setup = field(default_factory=Setup)
    preprocessed: bool = True
    examples: Sequence[Example] = ()

    @property
    def best(self) -> Row:
        """The row with the greatest exact F1."""
        return next(row for row in self.rows if row.p_value is None)

    def to_frame(self) -> "pandas.DataFrame":
        return super().to_frame().astype({"p_value": float})

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {
            "k": self.setup.k,
            "test_articles": self.setup.test_articles,
            "duplicates_dropped": self.setup.duplicates_dropped,
            "near_copies": self.near_copies,
            "rows": [row._asdict() for row in self.rows],
            "ceiling": {when: scores._asdict() for when, scores in self.ceiling.items()},
        }

    def render(self, output_format: str = "table") -> str:
        """As "table", "json", "csv", "markdown", "latex" or "html"."""
        return self._page() if output_format == "html" else super().render(output_format)

    def plot(self, path: str | PathLike[str]) -> None:
        """Draw before against after, in the format of the file's extension."""
        from headsel.report.plots import comparison_figure, save

        save(comparison_figure(self.rows, self.ceiling["before"].f1), self.setup.title, path)

    def _records(self) -> list[dict[str, Any]]:
        return [r._asdict() | {"ceiling_f1": self.ceiling[r.preprocessing].f1} for r in self.rows]

    def _table(self) -> Table:
        rows: list[list[Cell]] = [
            [
                *(before.method, before.precision, before.recall, before.f1, _show_p(before)),
                *(after.precision, after.recall, after.f1, after.exact_f1),
                *(show_interval(after.exact_f1_low, after.exact_f1_high), _show_p(after)),
            ]
            for before, after in zip(self.rows[::2], self.rows[1::2], strict=True)
        ]
        best = {column: max(float(row[column] or 0) for row in rows) for column in _F1_COLUMNS}
        strong = [(i, at) for i, row in enumerate(rows) for at in best if row[at] == best[at]]
        exact, stemmed = self.ceiling["before"], self.ceiling["after"]
        rows.append(["ceiling", *exact, None, *stemmed, exact.f1, None, None])

        copies = f"{len(self.near_copies):,} of {self.setup.test_articles:,}"
        if self.setup.overlap:
            copies += f" ({self.setup.overlap * 100:g}% were leaked on purpose)"
        if self.setup.duplicates_dropped:
            copies += f". Duplicates dropped: {self.setup.duplicates_dropped:,}"
        notes = self._notes(
            "before: words as written. after: stems, no stop words. "
            "exact: after's picks as written."
            if self.preprocessed
            else "No stop list or stemmer applies to this text, so after and exact repeat before.",
            "p: paired test of exact F1 against the best, Holm-corrected; "
            f"significant under {LEVEL}.",
            f"Test articles with a near copy in training: {copies}.",
        )
        return Table(_COLUMNS, rows, self.setup.title, notes, strong)

    def _page(self) -> str:
        from headsel.report.html import generate
        from headsel.report.plots import comparison_figure, draw

        chart = draw(comparison_figure(self.rows, self.ceiling["before"].f1), "svg")
        pieces = generate(
            "compare.html.j2",
            table=self._table(),
            chart=base64.b64encode(chart).decode(),
            examples=self.examples,
            names={row.scorer: row.method for row in self.rows},
            caveat=self.setup.test_note,
        )
        return "".join(pieces).rstrip()


def _show_p(row: Row) -> str:
    if row.p_value is None:
        return "best"
    return "<0.001" if row.p_value < 0.001 else f"{row.p_value:.3f}"
