"""What `compare` returns, as a table, a chart or a web page."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from statistics import fmean, stdev
from typing import TYPE_CHECKING, Any

from headsel.evaluation import Scores
from headsel.evaluation.statistics import LEVEL
from headsel.output import per_article
from headsel.output.comparison_tables import methods_table, pairs_table, seeds_table
from headsel.output.records import Difference, Example, Row, Setup, Spread
from headsel.output.result import Result
from headsel.output.tables import Cell, Table

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True, repr=False)
class Comparison(Result):
    """The figures of one comparison. Printing it gives the table of `headsel compare`.

    Attributes:
        rows: two for each scorer, before and then after.
        ceiling: "before" and "after", the scores of the best picks from the article's own words.
        near_copies: the ids of the test articles that have a near copy in training.
        signature: everything that the figures depend on, in one line.
        preprocessed: False where the language has no stop list and no stemmer.
        baseline: the row that was named to test the others against.
        differences: the tests that the table shows, of the "after" rows against the best of them.
            With a baseline, those of every row against its row with the same preprocessing.
        pairs: with `all_pairs`, each two "after" rows, the better one first.
        words_given: for each system among the predictions, its mean count of words an article.
        repeats: with `seeds`, the comparison under each further seed.
    """

    _FORMATS = (*Result._FORMATS, "html")

    rows: list[Row]
    ceiling: dict[str, Scores]
    near_copies: list[str]
    signature: str
    setup: Setup = field(default_factory=Setup)
    preprocessed: bool = True
    examples: Sequence[Example] = ()
    baseline: str | None = None
    differences: Sequence[Difference] = ()
    pairs: Sequence[Difference] = ()
    words_given: Mapping[str, float] = field(default_factory=dict)
    repeats: Sequence["Comparison"] = ()
    _scores: per_article.ArticleScores | None = field(default=None, compare=False)

    @property
    def best(self) -> Row:
        """The row with the greatest exact F1."""
        return next(row for row in self.rows if row.p_value is None)

    @property
    def spread(self) -> list[Spread]:
        """Each row over the seeds; nothing with only one."""
        runs = zip(self.rows, *(repeat.rows for repeat in self.repeats), strict=True)
        scores = [(rows[0], [row.exact_f1 for row in rows]) for rows in runs if self.repeats]
        return [Spread(r.scorer, r.preprocessing, f1, fmean(f1), stdev(f1)) for r, f1 in scores]

    def to_frame(self) -> "pandas.DataFrame":
        import pandas

        frame = pandas.DataFrame(self._rows())
        return frame.astype({name: float for name in ("p_value", "p_baseline") if name in frame})

    def per_article(self) -> "pandas.DataFrame":
        """The scores of each test article, for each row and seed."""
        import pandas

        return pandas.DataFrame(self._article_rows(), columns=per_article.FIELDS)

    def save_per_article(self, path: str | PathLike[str]) -> None:
        """Write `per_article` as a .csv or .jsonl file."""
        per_article.write(self._article_rows(), path)

    def to_dict(self) -> dict[str, Any]:
        asked_for: dict[str, Any] = {
            "baseline": self.baseline,
            "pairs": [pair._asdict() for pair in self.pairs],
            "words_given": dict(self.words_given),
            "seeds": [run.setup.seed for run in (self, *self.repeats) if self.repeats],
            "spread": [row._asdict() for row in self.spread],
        }
        return super().to_dict() | {
            "k": self.setup.k,
            "test_articles": self.setup.test_articles,
            "duplicates_dropped": self.setup.duplicates_dropped,
            "near_copies": self.near_copies,
            "rows": self._rows(),
            "ceiling": {when: scores._asdict() for when, scores in self.ceiling.items()},
            "differences": [difference._asdict() for difference in self.differences],
            **{key: value for key, value in asked_for.items() if value},
        }

    def render(self, output_format: str = "table") -> str:
        """As "table", "json", "csv", "markdown", "latex" or "html"."""
        return self._page() if output_format == "html" else super().render(output_format)

    def plot(self, path: str | PathLike[str]) -> None:
        """Draw precision, recall and F1, before and after, as the file's extension asks."""
        from headsel.output.plots import comparison_figure, save

        save(comparison_figure(self._shown, self.ceiling["before"].f1), self.setup.title, path)

    @property
    def _shown(self) -> list[Row]:
        """Only one row is called the baseline."""
        return [
            row._replace(note="") if self.baseline and row.note == "baseline" else row
            for row in self.rows
        ]

    def _rows(self) -> list[dict[str, Any]]:
        records = {row[:2]: row._asdict() for row in self.rows}
        if self.baseline is not None:
            for record in records.values():
                record.update(difference=0.0, p_baseline=None)
            for test in self.differences:
                record = records[test.scorer, test.preprocessing]
                record.update(difference=test.difference, p_baseline=test.p_value)
        for scorer, when, _, mean, deviation in self.spread:
            records[scorer, when].update(exact_f1_mean=mean, exact_f1_sd=deviation)
        return list(records.values())

    def _records(self) -> list[dict[str, Any]]:
        if self.pairs:
            return [pair._asdict() for pair in self.pairs]
        return [r | {"ceiling_f1": self.ceiling[r["preprocessing"]].f1} for r in self._rows()]

    def _article_rows(self) -> Iterator[tuple[Cell, ...]]:
        for run in self, *self.repeats:
            yield from run._scores.rows(run.setup.seed) if run._scores else ()

    def _tables(self, output_format: str) -> list[Table]:
        tables = [self._table()]
        if self.pairs:
            tables.append(pairs_table(self.pairs, self.setup))
        if self.repeats:
            tables.append(seeds_table(self.spread, [run.setup for run in (self, *self.repeats)]))
        return tables

    def _table(self) -> Table:
        copies = f"{len(self.near_copies):,} of {self.setup.test_articles:,}"
        if self.setup.overlap:
            copies += f" ({self.setup.overlap * 100:g}% were leaked on purpose)"
        if self.setup.duplicates_dropped:
            copies += f". Duplicates dropped: {self.setup.duplicates_dropped:,}"
        tested = f"p: paired test of exact F1, Holm-corrected; significant under {LEVEL}."
        notes = self._notes(
            "before: words as written. after: stems, no stop words. "
            "exact: after's picks as written."
            if self.preprocessed
            else "No stop list or stemmer applies to this text, so after and exact repeat before.",
            *([tested] if self.differences else []),
            *(f"{name} gave {n:.1f} words an article." for name, n in self.words_given.items()),
            f"Test articles with a near copy in training: {copies}.",
        )
        title = self.setup.title + (f", seed {self.setup.seed}" if self.repeats else "")
        table = methods_table(self._shown, self.ceiling, self.differences, self.baseline)
        return replace(table, title=title, notes=notes)

    def _page(self) -> str:
        from headsel.output.html import generate
        from headsel.output.plots import comparison_figure, draw

        chart = draw(comparison_figure(self._shown, self.ceiling["before"].f1), "svg")
        pieces = generate(
            "compare.html.j2",
            tables=self._tables("html"),
            chart=base64.b64encode(chart).decode(),
            examples=self.examples,
            names={row.scorer: row.method for row in self._shown},
            caveat=self.setup.test_note,
        )
        return "".join(pieces).rstrip()
