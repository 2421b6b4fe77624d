"""The tables of an evaluation, from its records. One with no rows is not shown."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from headsel.evaluation.headlines import QUALITY
from headsel.evaluation.statistics import LEVEL
from headsel.experiment.result import show_interval, show_p
from headsel.output.tables import Cell, Column, Table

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
_WORDS = {
    prefix + key: Column(name, ".3f", group)
    for prefix, group in (("exact_", "exact"), ("", "after"))
    for key, name in (("precision", "P"), ("recall", "R"), ("f1", "F1"))
}
_TESTED = {"exact_f1": Column("exact F1", ".3f")} | {
    key: Column(_HEADLINES[key].name, _HEADLINES[key].number)
    for key in ("bleu", "chrf", "rouge_l", "p_bleu", "hmean")
}
_LEGEND = {
    "warned": "warned: the share of all its headlines that the word checks warn of, or with "
    "--meaning, either check.",
    "p_bleu": "A lower P-BLEU means more diverse headlines. HMean joins it with the row's BLEU.",
    "hmean_paper_characters": "HMean (paper) joins 1 − P-BLEU (chars) with BLEU out of 100, so it "
    "all but ignores quality.",
}
_NEAR_ZERO = 1  # of BLEU's 100
_BODY_CHARACTERS = 400


def headlines(rows: Records, references: Mapping[str, Any] | None) -> Table:
    rows = [row for row in rows if "bleu" in row]
    own = [{"system": "references", **references}] if references and references["articles"] else []
    keys = _present(_HEADLINES, [*rows, *own])
    notes = [note for key, note in _LEGEND.items() if key in keys]
    if low := [row["system"] for row in rows if row["bleu"] < _NEAR_ZERO]:
        notes.append(
            f"BLEU is near zero for {', '.join(low)}. It needs runs of four words to match, which "
            "is rare in short text: read chrF or ROUGE-L."
        )
    return _figures([*rows, *own], {key: _HEADLINES[key] for key in keys}, "Headlines", notes)


def words(rows: Records, preprocessed: bool) -> Table:
    note = "exact: words as written. after: stems, no stop words."
    note = note if preprocessed else "No stop list or stemmer applies, so after repeats exact."
    return _figures(rows, _WORDS, "Words", [note])


def intervals(rows: Records) -> Table:
    shown = _TESTED if any("bleu" in row for row in rows) else {**_TESTED, "f1": _WORDS["f1"]}
    keys = _present(shown, rows)
    cells: list[list[Cell]] = [[row["system"]] for row in rows]
    for line, row in zip(cells, rows, strict=True):
        for key in keys:
            low, high = row.get(f"{key}_low"), row.get(f"{key}_high", 0)
            line.append(None if low is None else show_interval(low, high, shown[key].number or ""))
    columns = [Column("system"), *(Column(shown[key].full_name, "") for key in keys)]
    return Table(columns, cells, "95% intervals over articles", label="evaluation intervals")


def positions(rows: Records) -> Table:
    """As in the DivHSK paper's Table 1, for the systems that write several headlines."""
    several = [row for row in rows if len(row.get("positions", ())) > 1]
    keys = _present(QUALITY, several)
    columns = [Column("system"), Column("headline", "d"), Column("articles", ",d")]
    columns += [Column(_HEADLINES[key].name, _HEADLINES[key].number) for key in keys]
    cells = [
        [row["system"], place, own["articles"], *(own[key] for key in keys)]
        for row in several
        for place, own in enumerate(row["positions"], 1)
    ]
    note = "A later position covers only the articles that got so many headlines."
    return Table(columns, cells, "By a headline's position", [note], label="evaluation positions")


def tests(pairs: Records) -> Table:
    """To fit a line, exact F1 is shown only where some system gives nothing but words."""
    keys = _present(_TESTED, [pair["p"] for pair in pairs])
    if all(pair["p"]["bleu"] is not None for pair in pairs):
        keys = [key for key in keys if key not in _WORDS]
    columns = [Column("system"), Column("against")]
    for key in keys:
        name, number = _TESTED[key].name, _TESTED[key].number
        columns += [Column("diff", f"+{number}", name), Column("p", "s", name)]
    cells: list[list[Cell]] = [[pair["system"], pair["against"]] for pair in pairs]
    for line, pair in zip(cells, pairs, strict=True):
        for key in keys:
            line += [pair["difference"][key], show_p(pair["p"][key])]
    note = f"A p under {LEVEL} is unlikely to be chance. Each column is Holm-corrected."
    return Table(columns, cells, "Paired tests", [note], label="evaluation tests")


def outputs(articles: Records) -> Table:
    cells: list[list[Cell]] = []
    for article in articles:
        body = textwrap.shorten(article["body"], _BODY_CHARACTERS, placeholder=" …")
        cells.append([article["id"], "article", body])
        for name, texts in [("references", article["references"]), *article["systems"].items()]:
            cells += ([None, None if at else name, text] for at, text in enumerate(texts or [""]))
    columns = [Column("id"), Column("from"), Column("text")]
    return Table(columns, cells, "Side by side", label="evaluation outputs")


def _figures(rows: Records, columns: Mapping[str, Column], title: str, notes: list[str]) -> Table:
    def shown(row: Mapping[str, Any], key: str) -> str:
        values = row.get(key), row.get(f"{key}_sd")
        return " ± ".join(columns[key].show(value) for value in values if value is not None)

    cells = [[row["system"], *(shown(row, key) for key in columns)] for row in rows]
    return Table(
        [Column("system"), *columns.values()], cells, title, notes, label=f"evaluation {title}"
    )


def _present(keys: Iterable[str], rows: Records) -> list[str]:
    return [key for key in keys if any(row.get(key) is not None for row in rows)]
