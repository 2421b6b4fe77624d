"""One system's scores, in all and article by article."""

from typing import TYPE_CHECKING, Any

from headsel.report.formats import caveats, show_interval, to_csv, to_json
from headsel.report.tables import Cell, Column, Table

if TYPE_CHECKING:
    from headsel.experiment.evaluating import Evaluation

_MEASURES = {"P": "precision", "R": "recall", "F1": "f1"}
_MATCHES = {"exact": "exact_", "after": ""}  # and how the names of their figures start


def render(evaluation: "Evaluation", output_format: str, per_article: bool) -> str:
    corpus, summary = evaluation.articles, evaluation.summary()
    if output_format == "json":
        result = {
            "corpus": corpus.name,
            "note": corpus.note,
            "title": evaluation.title,
            "signature": evaluation.signature,
            "test_articles": len(corpus),
            "near_copies": evaluation.near_copies,
            **summary,
        }
        return to_json(result | {"articles": evaluation.by_article()} if per_article else result)
    if output_format == "csv":
        records = evaluation.by_article() if per_article else [summary]
        return to_csv(records, corpus.label, evaluation.signature)
    tables = [_articles(evaluation)] if per_article else []
    return "\n\n".join(t.render(output_format) for t in [*tables, _means(evaluation, summary)])


def _means(evaluation: "Evaluation", summary: dict[str, Any]) -> Table:
    columns = [Column("matching"), *(Column(name, ".3f") for name in (*_MEASURES, "95% interval"))]
    rows: list[list[Cell]] = [
        [
            name,
            *(summary[prefix + key] for key in _MEASURES.values()),
            show_interval(summary[f"{prefix}f1_low"], summary[f"{prefix}f1_high"]),
        ]
        for name, prefix in _MATCHES.items()
    ]
    if "rouge_l" in summary:
        rows.append(["ROUGE-L", None, None, summary["rouge_l"], None])
    notes = [*caveats(evaluation.articles), "exact: words as written. after: stems, no stop words."]
    if not evaluation.preprocessing.changes_words:
        notes[-1] = "No stop list or stemmer applies, so after repeats exact."
    if empty := sum(not text.strip() for text in evaluation.predictions):
        notes.append(f"Empty predictions, each scoring 0: {empty:,}.")
    if evaluation.near_copies is not None:
        notes.append(f"Articles with a near copy in training: {len(evaluation.near_copies):,}.")
    return Table(columns, rows, evaluation.title, [*notes, f"Signature: {evaluation.signature}"])


def _articles(evaluation: "Evaluation") -> Table:
    columns = [
        Column("id"),
        *(Column(name, ".3f", group) for group in _MATCHES for name in _MEASURES),
        Column("prediction"),
    ]
    keys = [prefix + key for prefix in _MATCHES.values() for key in _MEASURES.values()]
    rows = [[row[key] for key in ("id", *keys, "prediction")] for row in evaluation.by_article()]
    return Table(columns, rows)
