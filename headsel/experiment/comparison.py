"""What `compare` returns."""

from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

from headsel.evaluation import Scores
from headsel.evaluation.references import Match
from headsel.experiment.design import Design

if TYPE_CHECKING:
    import pandas


class Row(NamedTuple):
    """One scorer, "before" or "after" preprocessing. Every score is a mean over test articles.

    Attributes:
        precision, recall, f1: over words before preprocessing, and over stems after it.
        exact_f1: of the words shown against the headline's own words.
        exact_f1_low, exact_f1_high: its 95% bootstrap interval.
        p_value: of its difference from the best row's, corrected; None for the best row.
        note: what a reader should know of the scorer.
    """

    scorer: str
    preprocessing: str
    precision: float
    recall: float
    f1: float
    exact_f1: float
    exact_f1_low: float
    exact_f1_high: float
    p_value: float | None
    note: str


class Example(NamedTuple):
    """A test article with each scorer's words after preprocessing."""

    id: str
    headline: str
    body: str
    picks: dict[str, list[tuple[str, Match]]]


@dataclass(frozen=True, repr=False)
class Comparison:
    """The figures of one comparison. Printing it gives the table of `headsel compare`.

    Attributes:
        rows: two for each scorer.
        ceiling: "before" and "after", the scores of the best picks from the article's own words.
        near_copies: the ids of the test articles that have a near copy in training.
        signature: everything that the figures depend on, in one line.
    """

    rows: list[Row]
    ceiling: dict[str, Scores]
    near_copies: list[str]
    signature: str
    _design: Design = field(compare=False)
    _preprocessed: bool  # False where the language has no stop list and no stemmer
    _examples: list[Example]

    def __repr__(self) -> str:
        return self.render()

    @property
    def best(self) -> Row:
        """The row with the greatest exact F1."""
        return next(row for row in self.rows if row.p_value is None)

    def to_frame(self) -> "pandas.DataFrame":
        """`rows` as a table."""
        import pandas

        return pandas.DataFrame(self.rows).astype({"p_value": float})

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        design = self._design
        return {
            "corpus": design.train.name,
            "note": design.train.note or design.tested.note,
            "title": design.title,
            "signature": self.signature,
            "k": design.k,
            "test_articles": len(design.tested),
            "duplicates_dropped": design.duplicates,
            "near_copies": self.near_copies,
            "rows": [row._asdict() for row in self.rows],
            "ceiling": {when: scores._asdict() for when, scores in self.ceiling.items()},
        }

    def render(self, output_format: str = "table") -> str:
        """As "table", "json", "csv", "markdown", "latex" or "html"."""
        from headsel.report.comparison import render

        return render(self, output_format)

    def plot(self, path: str | PathLike[str]) -> None:
        """Draw before against after, in the format of the file's extension."""
        from headsel.report.plots import comparison_figure, save

        save(comparison_figure(self), path)
