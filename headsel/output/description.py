"""What `corpus_statistics` returns."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from headsel.output.records import Setup
from headsel.output.result import Result
from headsel.output.tables import Column, Table


class Part(NamedTuple):
    """Lengths are means. A headline's word or bigram is novel if its own body lacks it."""

    part: str
    articles: int
    references: float | None
    body_words: float | None
    body_sentences: float | None
    headline_words: float | None
    body_vocabulary: int
    headline_vocabulary: int
    novel_words: float | None
    novel_bigrams: float | None


_LINES = {
    "articles": ",d",
    "references per article": ".2f",
    "words per body": ",.1f",
    "sentences per body": ",.1f",
    "words per headline": ".1f",
    "distinct words in bodies": ",d",
    "distinct words in headlines": ",d",
    "novel headline words": ".1%",
    "novel headline bigrams": ".1%",
}


@dataclass(frozen=True, repr=False)
class CorpusStatistics(Result):
    """A row for each part, and last for "all". Printing it gives `headsel corpora --stats`."""

    rows: list[Part]
    signature: str
    setup: Setup

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"rows": self._records()}

    def _table(self) -> Table:
        parts, *figures = zip(*self.rows, strict=True)
        rows = [
            [name, *map(Column(name, number).show, values)]
            for (name, number), values in zip(_LINES.items(), figures, strict=True)
        ]
        columns = [Column("statistic"), *(Column(part, "") for part in parts)]
        notes = self._notes("Novel means not in the headline's own body, with no stemming.")
        return Table(columns, rows, self.setup.title, notes)
