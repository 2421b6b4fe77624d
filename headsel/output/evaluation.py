"""One system's scores, in all and article by article."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from headsel.corpora import Corpus
from headsel.errors import HeadselError
from headsel.evaluation import Predictions, Scores, rouge_l, score_headlines
from headsel.evaluation.headlines import PairScorer
from headsel.evaluation.references import Marks, References
from headsel.evaluation.statistics import bootstrap_intervals
from headsel.generation import make_generator
from headsel.generation.leaks import SeenIds, describe_leaks
from headsel.output.result import FORMATS, caveats, show_interval, to_csv, to_json
from headsel.output.tables import Cell, Column, Table
from headsel.text.preprocessing import Preprocessing
from headsel.text.words import folded_words

_MEASURES = {"P": "precision", "R": "recall", "F1": "f1"}
_MATCHES = {"exact": "exact_", "after": ""}  # and how the names of their figures start
_ROUGE_ROWS = {"ROUGE-L": "rouge_l", "ROUGE-L of the opening words": "opening_rouge_l"}


@dataclass(frozen=True, repr=False)
class Evaluation:
    """What a system gave for some articles, and its scores."""

    title: str
    articles: Corpus
    predictions: Predictions  # in the order of the articles
    preprocessing: Preprocessing
    seed: int
    signature: str
    seen: SeenIds  # the articles that each part of the system has learned from

    @property
    def near_copies(self) -> list[str] | None:
        """The ids of its own training articles, or None where those are not known."""
        return self.seen.get("training")

    def summary(self) -> dict[str, Any]:
        """The means for each article's first text. As in `compare`, plain names are over stems."""
        f1 = np.array([marks[:, 2] for marks in self._marks])
        (low, high), (exact_low, exact_high) = bootstrap_intervals(f1, self.seed).tolist()
        rouge = float(np.mean(self._rouge)) if self._rouge else None
        summary = _named(*map(Scores.mean_of, self._marks), rouge=rouge) | {
            "f1_low": low,
            "f1_high": high,
            "exact_f1_low": exact_low,
            "exact_f1_high": exact_high,
        }
        if self._rouge:
            written = make_generator("opening").generate(self.articles.bodies)
            opening = list(map(rouge_l, Predictions(written).best, self.articles.headlines))
            both = bootstrap_intervals(np.array([self._rouge, opening]), self.seed).tolist()
            summary["opening_rouge_l"] = float(np.mean(opening))
            for key, (low, high) in zip(_ROUGE_ROWS.values(), both, strict=True):
                summary |= {f"{key}_low": low, f"{key}_high": high}
        return summary

    def by_article(self) -> list[dict[str, Any]]:
        """Each article's scores, with its id, its first text and its real headline."""
        terms, exact = ([Scores(*row) for row in marks.tolist()] for marks in self._marks)
        return [
            {"id": self.articles.ids[row]}
            | _named(terms[row], exact[row], rouge=self._rouge[row] if self._rouge else None)
            | {"prediction": " ".join(text.split()), "headline": self.articles.headlines[row]}
            for row, text in enumerate(self.predictions.best)
        ]

    def headline_scores(self, **judges: PairScorer) -> dict[str, Any]:
        """`score_headlines` of all the headlines against all the references."""
        if not self.predictions.are_headlines:
            raise HeadselError(f"{self.predictions.source} gives words, not headlines")
        return score_headlines(self.predictions.texts, self.articles.references, **judges)

    def render(self, output_format: str = "table", per_article: bool = False) -> str:
        """What `headsel evaluate` prints: a table, json, csv, markdown or latex."""
        if output_format not in FORMATS:
            raise HeadselError(f"the formats are {', '.join(FORMATS)}; got {output_format!r}")
        summary, articles = self.summary(), self.by_article() if per_article else None
        if output_format == "json":
            result = {
                "corpus": self.articles.name,
                "note": self.articles.note,
                "title": self.title,
                "signature": self.signature,
                "test_articles": len(self.articles),
                "near_copies": self.near_copies,
                "seen": self.seen,
                **summary,
            }
            return to_json(result | {"articles": articles} if articles else result)
        if output_format == "csv":
            return to_csv(articles or [summary], self.articles.label, self.signature)
        notes = [
            *caveats(self.articles.note),
            "exact: words as written. after: stems, no stop words.",
        ]
        if not self.preprocessing.changes_words:
            notes[-1] = "No stop list or stemmer applies, so after repeats exact."
        if empty := sum(not text.strip() for text in self.predictions.best):
            notes.append(f"Empty predictions, each scoring 0: {empty:,}.")
        if self.near_copies is not None:
            notes.append(f"Articles with a near copy in training: {len(self.near_copies):,}.")
        others = {name: ids for name, ids in self.seen.items() if name != "training" or not ids}
        notes += describe_leaks(self.predictions.source, others, len(self.articles))
        means = _means(summary, self.title, [*notes, f"Signature: {self.signature}"])
        tables = [_articles(articles), means] if articles else [means]
        return "\n\n".join(table.render(output_format) for table in tables)

    @cached_property
    def _marks(self) -> Marks:
        picked = [set(folded_words(text)) for text in self.predictions.best]
        return References(self.articles.headlines, self.preprocessing).mark(picked)

    @cached_property
    def _rouge(self) -> list[float]:
        texts = self.predictions.best if self.predictions.are_headlines else []
        return list(map(rouge_l, texts, self.articles.headlines))


def _named(*both: Scores, rouge: float | None) -> dict[str, Any]:
    terms, exact = (scores._asdict() for scores in both)
    named = terms | {f"exact_{name}": value for name, value in exact.items()}
    return named if rouge is None else named | {"rouge_l": rouge}


def _means(summary: dict[str, Any], title: str, notes: list[str]) -> Table:
    columns = [Column("matching"), *(Column(name, ".3f") for name in (*_MEASURES, "95% interval"))]
    rows: list[list[Cell]] = [
        [
            name,
            *(summary[prefix + key] for key in _MEASURES.values()),
            show_interval(summary[f"{prefix}f1_low"], summary[f"{prefix}f1_high"]),
        ]
        for name, prefix in _MATCHES.items()
    ]
    for name, key in _ROUGE_ROWS.items():
        if key in summary:
            interval = show_interval(summary[f"{key}_low"], summary[f"{key}_high"])
            rows.append([name, None, None, summary[key], interval])
    return Table(columns, rows, title, notes)


def _articles(articles: list[dict[str, Any]]) -> Table:
    columns = [
        Column("id"),
        *(Column(name, ".3f", group) for group in _MATCHES for name in _MEASURES),
        Column("prediction"),
    ]
    keys = [prefix + key for prefix in _MATCHES.values() for key in _MEASURES.values()]
    return Table(columns, [[row[key] for key in ("id", *keys, "prediction")] for row in articles])
