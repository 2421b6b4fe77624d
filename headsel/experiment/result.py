"""What every experiment's result can do: be printed, and be given as records."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from headsel.corpora import Corpus
from headsel.corpora.streams import StrPath
from headsel.errors import HeadselError
from headsel.languages import language
from headsel.output.escaping import escape_terminal, json_line
from headsel.output.records import Record, csv_lines, write_records
from headsel.output.tables import Column, Table
from headsel.text.preprocessing import Preprocessing

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

MARK_COLUMNS = {
    prefix + key: Column(name, ".3f", group)
    for prefix, group in (("exact_", "exact"), ("", "after"))
    for key, name in (("precision", "P"), ("recall", "R"), ("f1", "F1"))
}


class Setup(NamedTuple):
    """What an experiment ran on, and what a reader of its figures should know."""

    corpora: Sequence[Corpus]  # any that it trained on comes first
    title: str
    signature: str
    notes: Sequence[str] = ()
    seen: Mapping[str, list[str] | None] = {}  # the ids of scored articles that each learner saw

    @property
    def caveat(self) -> str:
        """Why figures on these articles are not results: "model-written"."""
        return " and ".join(dict.fromkeys(corpus.note for corpus in self.corpora if corpus.note))


@dataclass(frozen=True, repr=False)
class Result(ABC):
    """A subclass gives its tables. Its fields go into JSON, but for those with `repr=False`."""

    formats: ClassVar[tuple[str, ...]] = "table", "json", "csv", "markdown", "latex"
    setup: Setup = field(repr=False)
    rows: Sequence[Any]

    def __repr__(self) -> str:
        return self.render()

    @property
    def title(self) -> str:
        return self.setup.title

    @property
    def signature(self) -> str:
        """Everything that the figures depend on, in one line."""
        return self.setup.signature

    @property
    def seen(self) -> Mapping[str, list[str] | None]:
        """The ids of the scored articles that each part of any system has learned from."""
        return self.setup.seen

    def render(self, output_format: str = "table", *, title: str | None = None) -> str:
        """In one of its `formats`. With a `title`, the usual one becomes a note."""
        return self._render(output_format, title)

    def to_dict(self) -> Record:
        """What `--format json` prints."""
        corpora, title, signature, notes, seen = self.setup
        about: Record = {"corpus": corpora[0].name, "note": self.setup.caveat, "title": title}
        about |= {"signature": signature, "notes": list(notes), "seen": dict(seen)}
        return about | {f.name: _plain(getattr(self, f.name)) for f in fields(self) if f.repr}

    def to_frame(self) -> "DataFrame":
        """The rows as a table."""
        return _frame(self._records())

    def _render(
        self, output_format: str, title: str | None, articles: Sequence[Record] = ()
    ) -> str:
        """The scores of any `articles` come last. In CSV, they take the place of the rows."""
        if output_format not in self.formats:
            formats = ", ".join(self.formats)
            raise HeadselError(f"there is no format {output_format!r}; choose from {formats}")
        if output_format == "json":
            own = {
                key: value for key, value in {"title": title, "articles": articles}.items() if value
            }
            return json_line(self.to_dict() | own, indent=2, allow_nan=False)
        if output_format == "csv":  # it has no title, so every row says where it came from
            source = {"corpus": self.setup.corpora[0].label, "signature": self.signature}
            records = articles or self._csv_records()
            blank = dict.fromkeys(key for record in records for key in record)
            return "\n".join(csv_lines(blank | record | source for record in records))

        first, *rest = [table for table in (*self._tables(), _listing(articles)) if table.rows]
        notes = [f"{self.title}."] if title else []
        if caveat := self.setup.caveat:
            notes.append(f"The articles are {caveat}: do not quote these figures as results.")
        notes += [*first.notes, *self.setup.notes]
        tables = [replace(first, title=title or self.title, notes=notes, label=""), *rest]
        signed = f"Signature: {self.signature}"
        if output_format == "latex":  # a paper has no room for the signature
            name, kind = title or self.setup.corpora[0].name, type(self).__name__
            floats = (replace(t, label=f"{t.label or kind} {name}").render("latex") for t in tables)
            return "\n\n".join(floats) + f"\n% {escape_terminal(signed)}"
        tables[-1] = replace(tables[-1], notes=[*tables[-1].notes, signed])
        return self._page(tables, output_format)

    def _page(self, tables: list[Table], output_format: str) -> str:
        return "\n\n".join(table.render(output_format) for table in tables)

    def _records(self) -> list[Record]:
        """The rows, with nothing nested."""
        return _plain(self.rows)

    def _csv_records(self) -> list[Record]:
        return self._records()

    @abstractmethod
    def _tables(self) -> list[Table]:
        """The first one gets the title and the notes. One with no rows is not shown."""


class PlottedResult(Result):
    """A result with a chart."""

    def plot(self, path: StrPath, title: str | None = None) -> None:
        """Draw it as .png, .svg or .pdf. An empty `title` leaves that to a caption."""
        from headsel.output.plots import save

        if title and self.setup.caveat:
            title += f" ({self.setup.caveat})"
        save(self._chart(), self.title if title is None else title, path)

    @abstractmethod
    def _chart(self) -> "Figure": ...


class ArticleResult(Result):
    """A result that keeps each article's scores."""

    def render(
        self, output_format: str = "table", per_article: bool = False, *, title: str | None = None
    ) -> str:
        """In one of its `formats`, and if asked with each article's scores."""
        return self._render(output_format, title, self.by_article() if per_article else ())

    def by_article(self) -> list[Record]:
        """A record for each system, seed and article."""
        return list(self._by_article())

    def per_article(self) -> "DataFrame":
        """`by_article` as a table."""
        return _frame(self._by_article())

    def save_per_article(self, path: StrPath) -> None:
        """Write `by_article` as a .csv or .jsonl file."""
        write_records(self._by_article(), path)

    @abstractmethod
    def _by_article(self) -> Iterable[Record]: ...


def describe_after(preprocessing: Preprocessing) -> str:
    """What "after" means for these articles.

    >>> describe_after(Preprocessing("ta", frozenset(["ஒரு"])))
    'no stop words (Tamil has no stemmer here)'
    """
    steps = {"stemmer": "stems", "stop list": "no stop words"}
    used = {"stemmer": preprocessing.stemmer, "stop list": preprocessing.stop_words}
    otherwise = "one spelling of each word" if preprocessing.changes_words else "the same as before"
    done = ", ".join(steps[step] for step in steps if used[step]) or otherwise
    lacking = " or ".join(step for step in steps if not used[step])
    name = language(preprocessing.language).name or "this language"
    return f"{done} ({name} has no {lacking} here)" if lacking else done


def _plain(value: Any) -> Any:
    """With named tuples as dictionaries."""
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {key: _plain(own) for key, own in value.items()}
    return value._asdict() if hasattr(value, "_asdict") else value


def _frame(records: Iterable[Record]) -> "DataFrame":
    import pandas

    return pandas.DataFrame(records)


def _listing(articles: Sequence[Record]) -> Table:
    """The figures that fit on a line, and those labels that tell its lines apart."""
    labels = "system", "run", "scorer", "preprocessing", "seed"
    varied = [key for key in labels if len({article.get(key) for article in articles}) > 1]
    columns = {key: Column(key) for key in ("id", *varied)} | MARK_COLUMNS
    if any("prediction" in article for article in articles):
        columns["prediction"] = Column("prediction")
    return Table.of(articles, columns, title="Each article's scores", label="articles")
