"""One system's scores, in all and article by article."""

from typing import Any

from headsel.corpora import Corpus
from headsel.errors import HeadselError
from headsel.report.formats import caveats, show_interval, to_csv, to_json
from headsel.report.tables import Cell, Column, Table

_FORMATS = "table", "json", "csv", "markdown", "latex"
_MEASURES = {"P": "precision", "R": "recall", "F1": "f1"}
_MATCHES = {"exact": "exact_", "after": ""}  # and how the names of their figures start


def render(
    summary: dict[str, Any],
    articles: list[dict[str, Any]] | None,
    output_format: str,
    *,
    corpus: Corpus,
    title: str,
    signature: str,
    near_copies: list[str] | None,
    stemmed: bool,
    empty: int,
) -> str:
    if output_format not in _FORMATS:
        raise HeadselError(f"the formats are {', '.join(_FORMATS)}; got {output_format!r}")
    if output_format == "json":
        result = {
            "corpus": corpus.name,
            "note": corpus.note,
            "title": title,
            "signature": signature,
            "test_articles": len(corpus),
            "near_copies": near_copies,
            **summary,
        }
        return to_json(result | {"articles": articles} if articles else result)
    if output_format == "csv":
        return to_csv(articles or [summary], corpus.label, signature)
    notes = [*caveats(corpus), "exact: words as written. after: stems, no stop words."]
    if not stemmed:
        notes[-1] = "No stop list or stemmer applies, so after repeats exact."
    if empty:
        notes.append(f"Empty predictions, each scoring 0: {empty:,}.")
    if near_copies is not None:
        notes.append(f"Articles with a near copy in training: {len(near_copies):,}.")
    means = _means(summary, title, [*notes, f"Signature: {signature}"])
    tables = [_articles(articles), means] if articles else [means]
    return "\n\n".join(table.render(output_format) for table in tables)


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
    if "rouge_l" in summary:
        rows.append(["ROUGE-L", None, None, summary["rouge_l"], None])
    return Table(columns, rows, title, notes)


def _articles(articles: list[dict[str, Any]]) -> Table:
    columns = [
        Column("id"),
        *(Column(name, ".3f", group) for group in _MATCHES for name in _MEASURES),
        Column("prediction"),
    ]
    keys = [prefix + key for prefix in _MATCHES.values() for key in _MEASURES.values()]
    return Table(columns, [[row[key] for key in ("id", *keys, "prediction")] for row in articles])
