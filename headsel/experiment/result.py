"""What every experiment's result can do: be printed, and be given as records."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from headsel.errors import HeadselError
from headsel.evaluation.seen import LEARNERS
from headsel.output.records import Record, csv_lines, to_json, write_records
from headsel.output.tables import Column, Table

if TYPE_CHECKING:
    import pandas


class Setup(NamedTuple):
    """What an experiment ran on."""

    corpus: str = ""
    label: str = ""  # the corpus's name with its note
    training_note: str = ""  # why figures on these articles are not results: "model-written"
    test_note: str = ""
    title: str = ""
    k: int = 0
    test_articles: int = 0
    duplicates_dropped: int = 0
    overlap: float = 0.0
    split: str = ""
    seed: int = 0
    seen: Mapping[str, list[str]] = {}  # the ids of the test articles that each learner has seen

    @property
    def leaks(self) -> list[str]:
        total = self.test_articles
        return [
            f"Not held out: {LEARNERS[learner]} {len(ids):,} of the {total:,} test articles."
            for learner, ids in self.seen.items()
        ]


class Result(ABC):
    """A subclass gives its tables, and what JSON and CSV hold beyond its rows."""

    formats: ClassVar[tuple[str, ...]] = "table", "json", "csv", "markdown", "latex"
    rows: Sequence[Any]
    signature: str
    setup: Setup

    def __repr__(self) -> str:
        return self.render()

    def render(self, output_format: str = "table") -> str:
        """In one of its `formats`."""
        return self._render(output_format)

    def to_dict(self) -> Record:
        """What `--format json` prints."""
        return {
            "corpus": self.setup.corpus,
            "note": self.setup.training_note or self.setup.test_note,
            "title": self.setup.title,
            "signature": self.signature,
            "seen": dict(self.setup.seen),
            "rows": self._records(),
        }

    def to_frame(self) -> "pandas.DataFrame":
        """The rows as a table."""
        import pandas

        return pandas.DataFrame(self._records())

    def _render(self, output_format: str, articles: Sequence[Record] = ()) -> str:
        """The scores of any `articles` come first. In CSV, they take the place of the rows."""
        if output_format not in self.formats:
            formats = ", ".join(self.formats)
            raise HeadselError(f"there is no format {output_format!r}; choose from {formats}")
        if output_format == "json":
            return to_json(self.to_dict() | ({"articles": articles} if articles else {}))
        if output_format == "csv":  # it has no title, so every row says where it came from
            source = {"corpus": self.setup.label, "signature": self.signature}
            return "\n".join(csv_lines(row | source for row in articles or self._csv_records()))
        tables = [_article_table(articles)] if articles else []
        tables += self._tables(output_format)
        if output_format == "html":
            return self._page(tables)
        label = f"{type(self).__name__} {self.setup.corpus}"
        return "\n\n".join(replace(t, label=t.label or label).render(output_format) for t in tables)

    def _records(self) -> list[Record]:
        return [row._asdict() for row in self.rows]

    def _csv_records(self) -> list[Record]:
        return self._records()

    def _notes(self, *own: str) -> list[str]:
        notes = dict.fromkeys(filter(None, [self.setup.training_note, self.setup.test_note]))
        caveats = (f"The articles are {n}: do not quote these figures as results." for n in notes)
        return [*caveats, *own, *self.setup.leaks, f"Signature: {self.signature}"]

    def _page(self, tables: list[Table]) -> str:
        raise NotImplementedError  # by any result with "html" among its formats

    @abstractmethod
    def _tables(self, output_format: str) -> list[Table]: ...


class ArticleResult(Result):
    """A result that keeps each article's scores."""

    def render(self, output_format: str = "table", per_article: bool = False) -> str:
        """In one of its `formats`, and if asked with each article's scores."""
        return self._render(output_format, self.by_article() if per_article else ())

    def by_article(self) -> list[Record]:
        """A record for each system, seed and article."""
        return list(self._by_article())

    def per_article(self) -> "pandas.DataFrame":
        """`by_article` as a table."""
        import pandas

        return pandas.DataFrame(self._by_article())

    def save_per_article(self, path: str | PathLike[str]) -> None:
        """Write `by_article` as a .csv or .jsonl file."""
        write_records(self._by_article(), path)

    @abstractmethod
    def _by_article(self) -> Iterable[Record]: ...


def show_interval(low: float, high: float, number: str = ".3f") -> str:
    return f"{low:{number}}–{high:{number}}"


def show_p(p_value: float | None, otherwise: str = "") -> str:
    return otherwise if p_value is None else "<0.001" if p_value < 0.001 else f"{p_value:.3f}"


def _article_table(articles: Sequence[Record]) -> Table:
    """The figures that fit on a line, and those labels that tell its lines apart."""
    labels = "system", "run", "scorer", "preprocessing", "seed"
    varied = [key for key in labels if len({article.get(key) for article in articles}) > 1]
    columns = {key: Column(key) for key in ("id", *varied)}
    for prefix, group in ("exact_", "exact"), ("", "stems"):
        names = {"precision": "P", "recall": "R", "f1": "F1"}
        columns |= {prefix + key: Column(name, ".3f", group) for key, name in names.items()}
    if "prediction" in articles[0]:
        columns["prediction"] = Column("prediction")
    rows = [[article[key] for key in columns] for article in articles]
    return Table(list(columns.values()), rows, "Each article's scores")
