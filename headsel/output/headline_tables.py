"""The tables of a comparison of generators, from its plain records."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from headsel.evaluation.statistics import LEVEL
from headsel.output.tables import Cell, Column, Table

Records = Sequence[Mapping[str, Any]]

_COLUMNS = {
    "bleu": Column("BLEU", ".2f"),
    "chrf": Column("chrF", ".1f"),
    "rouge_l": Column("ROUGE-L", ".3f"),
    "bertscore": Column("BERTScore", ".3f"),
    "bartscore": Column("BARTScore", ".2f"),
    "hmean": Column("HMean", ".3f"),
    "p_bleu": Column("P-BLEU", ".3f", "diversity"),
    "p_bleu_characters": Column("P-BLEU (chars)", ".3f", "diversity"),
    "hmean_paper_characters": Column("HMean (paper)", ".3f", "diversity"),
}
_MAIN = "bleu", "chrf", "rouge_l", "p_bleu", "hmean"
_BODY_CHARACTERS = 400


def scores(rows: Records, references: Mapping[str, Any], title: str, notes: list[str]) -> Table:
    named = [(row["system"], {**row, **row["mean"]}, row["spread"] or {}) for row in rows]
    if references["articles"]:
        named.append(("references", dict(references), {}))
    keys = [key for key in _COLUMNS if any(own.get(key) is not None for _, own, _ in named)]
    cells = [
        [name, *(_shown(key, " ± ", own.get(key), spread.get(key)) for key in keys)]
        for name, own, spread in named
    ]
    legend = []
    if "p_bleu" in keys:
        legend.append("A lower P-BLEU means more diverse headlines.")
    if "hmean_paper_characters" in keys:
        legend.append(
            "HMean (paper) all but ignores quality: it is about 2 × (1 − P-BLEU (chars))."
        )
    if not references["articles"]:
        legend.append("Each article has one reference, so the references have no diversity.")
    if runs := [f"{row['system']} ({len(row['runs'])})" for row in rows if row["spread"]]:
        legend.append(f"Mean ± standard deviation over the runs of {', '.join(runs)}.")
    columns = [Column("system"), *(_COLUMNS[key] for key in keys)]
    return Table(columns, cells, title, [*legend, *notes], label="headlines")


def intervals(rows: Records) -> Table:
    keys = [key for key in _MAIN if any(row["intervals"][key] for row in rows)]
    cells = [
        [row["system"], *(_shown(key, "–", *row["intervals"][key] or ()) for key in keys)]
        for row in rows
    ]
    columns = [Column("system"), *(Column(_COLUMNS[key].name, "") for key in keys)]
    return Table(columns, cells, "95% intervals over articles", label="headline intervals")


def positions(rows: Records) -> Table:
    """Empty, unless some system writes several headlines."""
    width, keys = max(len(row["positions"]) for row in rows), ("bleu", "rouge_l")
    columns = [
        Column(str(at + 1), _COLUMNS[key].number, _COLUMNS[key].name)
        for key in keys
        for at in range(width)
    ]
    cells = []
    for row in rows if width > 1 else ():
        padded = row["positions"] + [{}] * (width - len(row["positions"]))
        cells.append([row["system"], *(own.get(key) for key in keys for own in padded)])
    title = "By a headline's position"
    return Table([Column("system"), *columns], cells, title, label="headline positions")


def tests(pairs: Records) -> Table:
    keys = [key for key in _MAIN if any(pair["p"][key] is not None for pair in pairs)]
    columns = [Column("system"), Column("against")]
    for key in keys:
        name, number = _COLUMNS[key].name, _COLUMNS[key].number
        columns += [Column("diff", f"+{number}", name), Column("p", ".3f", name)]
    cells: list[list[Cell]] = [[pair["system"], pair["against"]] for pair in pairs]
    for row, pair in zip(cells, pairs, strict=True):
        for key in keys:
            p = pair["p"][key]
            row += [pair["difference"][key], "<.001" if p is not None and p < 0.001 else p]
    note = f"A p under {LEVEL} is unlikely to be chance. Each column is Holm-corrected."
    return Table(columns, cells, "Paired tests", [note], label="headline tests")


def outputs(articles: Records) -> Table:
    cells: list[list[Cell]] = []
    for article in articles:
        body = textwrap.shorten(article["body"], _BODY_CHARACTERS, placeholder=" …")
        cells.append([article["id"], "article", body])
        for name, texts in [("references", article["references"]), *article["systems"].items()]:
            cells += ([None, None if at else name, text] for at, text in enumerate(texts or [""]))
    columns = [Column("id"), Column("from"), Column("text")]
    return Table(columns, cells, "Headlines side by side", label="headline outputs")


def _shown(key: str, between: str, *values: float | None) -> str:
    return between.join(_COLUMNS[key].show(value) for value in values if value is not None)
