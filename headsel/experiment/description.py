"""A corpus in figures."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from headsel.common.progress import track
from headsel.corpora import Corpus, load_corpus
from headsel.corpora.loading import Source
from headsel.evaluation.signature import digest, sign
from headsel.experiment.result import Result, Setup
from headsel.output.tables import Column, Table
from headsel.text.sentences import split_sentences
from headsel.text.words import folded_words

_PARTS = ["train", "dev", "test"]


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

    def _tables(self, output_format: str) -> list[Table]:
        parts, *figures = zip(*self.rows, strict=True)
        rows = [
            [name, *map(Column(name, number).show, values)]
            for (name, number), values in zip(_LINES.items(), figures, strict=True)
        ]
        columns = [Column("statistic"), *(Column(part, "") for part in parts)]
        notes = self._notes("Novel means not in the headline's own body, with no stemming.")
        return [Table(columns, rows, self.setup.title, notes)]


def corpus_statistics(corpus: Source) -> CorpusStatistics:
    """Lengths, vocabulary and novelty, for each part of a fixed split and for the whole.

    >>> rows = [{"headline": "Rain floods city", "body": "Rain floods roads. Trains stop."}]
    >>> whole = corpus_statistics(rows).rows[-1]
    >>> whole.body_sentences, whole.body_words, whole.novel_bigrams
    (2.0, 5.0, 0.5)
    """
    whole = load_corpus(corpus)
    parts = {name: _Sums() for name in _PARTS if name in whole.parts} | {"all": _Sums()}
    for row in track(range(len(whole)), "Counting"):
        counted = _Sums.of(whole, row)
        for name in {"all", *whole.parts[row : row + 1]} & parts.keys():
            parts[name].add(counted)
    setup = Setup(whole.name, whole.label, whole.note, title=f"Statistics of {whole.label}")
    rows = [sums.part(name) for name, sums in parts.items()]
    return CorpusStatistics(rows, sign(corpus=whole.name, data=digest(whole)), setup)


class _Sums:
    def __init__(self) -> None:
        self.counts, self.body_words, self.headline_words = Counter[str](), set[str](), set[str]()

    @classmethod
    def of(cls, corpus: Corpus, row: int) -> "_Sums":
        own, body = cls(), corpus.bodies[row]
        words = folded_words(body)
        own.body_words, pairs = set(words), set(pairwise(words))
        own.counts.update(articles=1, words=len(words), sentences=len(split_sentences(body)))
        for headline in map(folded_words, corpus.references[row]):
            own.headline_words.update(headline)
            own.counts.update(
                references=1,
                headline_words=len(headline),
                bigrams=len(headline[1:]),
                novel_words=sum(word not in own.body_words for word in headline),
                novel_bigrams=sum(pair not in pairs for pair in pairwise(headline)),
            )
        return own

    def add(self, other: "_Sums") -> None:
        self.counts.update(other.counts)
        self.body_words |= other.body_words
        self.headline_words |= other.headline_words

    def part(self, name: str) -> Part:
        def per(top: str, bottom: str) -> float | None:
            return self.counts[top] / self.counts[bottom] if self.counts[bottom] else None

        return Part(
            name,
            self.counts["articles"],
            per("references", "articles"),
            per("words", "articles"),
            per("sentences", "articles"),
            per("headline_words", "references"),
            len(self.body_words),
            len(self.headline_words),
            per("novel_words", "headline_words"),
            per("novel_bigrams", "bigrams"),
        )
