"""The tables of an evaluation, from its records."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from headsel.evaluation.headlines import MEANS, QUALITY
from headsel.evaluation.statistics import LEVEL
from headsel.experiment.result import MARK_COLUMNS
from headsel.output.tables import P_VALUE, Cell, Column, Table

Records = Sequence[Mapping[str, Any]]

_HEADLINES = {
    "bleu": Column("BLEU", ".2f", "first headline"),
    "chrf": Column("chrF", ".1f", "first headline"),
    "rouge_l": Column("ROUGE-L", ".3f", "first headline"),
    "bertscore": Column("BERTScore", ".3f", "first headline"),
    "bartscore": Column("BARTScore", ".2f", "first headline"),
    "warned": Column("warned", ".1%"),
    "p_bleu": Column("P-BLEU", ".3f", "diversity"),
    "hmean": Column("HMean", ".3f", "diversity"),
    "p_bleu_characters": Column("P-BLEU (chars)", ".3f", "diversity"),
    "hmean_paper_characters": Column("HMean (paper)", ".3f", "diversity"),
}
_TESTED = {"exact_f1": Column("exact F1", ".3f"), "f1": Column("after F1", ".3f"), **_HEADLINES}
_LEGEND = {
    "warned": "warned: the share of all its headlines that the check warns of.",
    "p_bleu": "A lower P-BLEU means more diverse headlines. HMean joins it with the row's BLEU.",
    "hmean_paper_characters": "HMean (paper) joins 1 − P-BLEU (chars) with BLEU out of 100, so it "
    "all but ignores quality.",
}
_SYSTEM = {"system": Column("system")}
_NEAR_ZERO = 1  # of BLEU's 100
_BODY_CHARACTERS = 400


def headlines(rows: Records, references: Mapping[str, Any] | None) -> Table:
    rows = [row for row in rows if "bleu" in row]
    own = [{"system": "references", **references}] if references and references["articles"] else []
    columns = _present(_HEADLINES, [*rows, *own])
    notes = [note for key, note in _LEGEND.items() if key in columns]
    if low := [row["system"] for row in rows if row["bleu"] < _NEAR_ZERO]:
        notes.append(
            f"BLEU is near zero for {', '.join(low)}. It needs runs of four words to match, which "
            "is rare in short text: read chrF or ROUGE-L."
        )
    return Table.of(map(_with_spread, [*rows, *own]), _SYSTEM | columns, notes=notes)


def words(rows: Records, after: str) -> Table:
    notes = [f"exact: words as written. after: {after}."]
    columns = _SYSTEM | MARK_COLUMNS
    return Table.of(map(_with_spread, rows), columns, title="Words", notes=notes, label="words")


def positions(rows: Records) -> Table:
    """The DivHSK paper's Table 1, for the systems that write several headlines."""
    records = []
    for row in rows:
        if len(row.get("positions", ())) > 1:
            own = [{"headline": place, **each} for place, each in enumerate(row["positions"], 1)]
            own[0]["system"] = row["system"]
            records += [*own, {**row, **row["mean"], "system": "", "headline": "all"}]
    columns = _SYSTEM | {"headline": Column("headline", "d"), "articles": Column("articles", ",d")}
    for key, column in _present([*QUALITY, "p_bleu", "warned"], records).items():
        columns[key] = replace(column, group="")
    notes = ["A later position covers only the articles that got so many headlines."]
    return Table.of(records, columns, title="Headlines by position", notes=notes, label="positions")


def tests(rows: Records, pairs: Records) -> list[Table]:
    """For each figure, every system's interval, and its tests against the others."""
    families = {"words": ["exact_f1", "f1"]}
    if any("bleu" in row for row in rows):
        families = {
            "the first headline": ["exact_f1", *QUALITY],
            "all headlines": [*MEANS, "warned"],
            "diversity": ["p_bleu", "p_bleu_characters", "hmean"],
        }
    columns = [Column("figure"), Column("system"), Column("value", ""), Column("95% interval", "")]
    columns += [Column("against"), Column("diff.", ""), Column("p", P_VALUE)] if pairs else []
    note = f"A p under {LEVEL} is unlikely to be chance. It is Holm-corrected, figure by figure."
    return [
        Table(
            columns,
            [line[: len(columns)] for key in keys for line in _tested(key, rows, pairs)],
            f"Intervals{' and paired tests' if pairs else ''}: {family}",
            [note] if pairs and not place else [],
            label=f"tests {family}",
        )
        for place, (family, keys) in enumerate(families.items())
    ]


def outputs(articles: Records) -> Table:
    cells: list[list[Cell]] = []
    for article in articles:
        body = textwrap.shorten(article["body"], _BODY_CHARACTERS, placeholder=" …")
        cells.append([article["id"], "article", body])
        for name, texts in [("references", article["references"]), *article["systems"].items()]:
            cells += ([None, None if at else name, text] for at, text in enumerate(texts or [""]))
    columns = [Column("id"), Column("from"), Column("text")]
    return Table(columns, cells, "Side by side", label="outputs")


def _tested(key: str, rows: Records, pairs: Records) -> list[list[Cell]]:
    """A line for each system that has this figure, and a further one for each further test."""
    column = _TESTED[key.removeprefix("mean_")]
    signed, lines = replace(column, number=f"+{column.number}"), list[list[Cell]]()
    for row in (row for row in rows if key in row):
        low, high = row[f"{key}_low"], row[f"{key}_high"]
        interval = None if low is None else (low, high)  # some resample lacked the figure
        own: list[Cell] = [row["system"], column.show(row[key]), column.show(interval)]
        tests = [
            [pair["against"], signed.show(pair["difference"][key]), pair["p"][key]]
            for pair in pairs
            if pair["system"] == row["system"] and pair["p"][key] is not None
        ]
        for test in tests or [[None] * 3]:
            lines.append([None if lines else column.name, *own, *test])
            own = [None] * len(own)
    return lines


def _with_spread(row: Mapping[str, Any]) -> dict[str, Any]:
    """With each figure of several runs as its mean ± its standard deviation."""
    return dict(row) | {
        key: f"{column.show(row[key])} ± {column.show(row[f'{key}_sd'])}"
        for key, column in (_HEADLINES | MARK_COLUMNS).items()
        if row.get(f"{key}_sd") is not None
    }


def _present(keys: Iterable[str], rows: Records) -> dict[str, Column]:
    return {key: _HEADLINES[key] for key in keys if any(row.get(key) is not None for row in rows)}
