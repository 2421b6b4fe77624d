"""A corpus in figures."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from headsel.common.progress import track
from headsel.corpora import load_corpus
from headsel.corpora.loading import Source
from headsel.evaluation.signature import digest, sign
from headsel.experiment.result import Result, Setup
from headsel.output.tables import Column, Table
from headsel.text.sentences import split_sentences
from headsel.text.words import folded_words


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

    def _tables(self) -> list[Table]:
        parts, *figures = zip(*self.rows, strict=True)
        rows = [
            [name, *map(Column(name, number).show, values)]
            for (name, number), values in zip(_LINES.items(), figures, strict=True)
        ]
        return [Table([Column("statistic"), *(Column(part, "") for part in parts)], rows)]


def corpus_statistics(corpus: Source) -> CorpusStatistics:
    """Lengths, vocabulary and novelty, for each part of a fixed split and for the whole.

    >>> rows = [{"headline": "Rain floods city", "body": "Rain floods roads. Trains stop."}]
    >>> whole = corpus_statistics(rows).rows[-1]
    >>> whole.body_sentences, whole.body_words, whole.novel_bigrams
    (2.0, 5.0, 0.5)
    """
    whole = load_corpus(corpus)
    sums: dict[str, Counter[str]] = defaultdict(Counter)
    in_bodies, in_headlines = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for row in track(range(len(whole)), "Counting"):
        body, headlines = (
            folded_words(whole.bodies[row]),
            [*map(folded_words, whole.references[row])],
        )
        counts = _count(body, headlines) | {"sentences": len(split_sentences(whole.bodies[row]))}
        for name in ("all", *whole.parts[row : row + 1]):
            sums[name].update(counts)
            in_bodies[name].update(body)
            in_headlines[name].update(*headlines)

    def describe(name: str) -> Part:
        def per(top: str, bottom: str) -> float | None:
            return sums[name][top] / sums[name][bottom] if sums[name][bottom] else None

        return Part(
            name,
            sums[name]["articles"],
            per("references", "articles"),
            per("words", "articles"),
            per("sentences", "articles"),
            per("headline_words", "references"),
            len(in_bodies[name]),
            len(in_headlines[name]),
            per("novel_words", "headline_words"),
            per("novel_bigrams", "bigrams"),
        )

    signature = sign(corpus=whole.name, data=digest(whole))
    notes = ["Novel means not in the headline's own body, with no stemming."]
    rows = [describe(name) for name in ("train", "dev", "test", "all") if name in (*sums, "all")]
    return CorpusStatistics(Setup([whole], f"Statistics of {whole.label}", signature, notes), rows)


def _count(body: list[str], headlines: list[list[str]]) -> dict[str, int]:
    known = {*body, *pairwise(body)}
    words = [word for headline in headlines for word in headline]
    bigrams = [pair for headline in headlines for pair in pairwise(headline)]
    return {
        "articles": 1,
        "words": len(body),
        "references": len(headlines),
        "headline_words": len(words),
        "bigrams": len(bigrams),
        "novel_words": sum(word not in known for word in words),
        "novel_bigrams": sum(pair not in known for pair in bigrams),
    }
