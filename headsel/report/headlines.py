"""Several systems' headlines, scored on the same articles by the same judges."""

from collections.abc import Mapping, Sequence
from typing import Any

from headsel.report.result import to_json
from headsel.report.tables import Column, Table

_QUALITY = {
    "bleu": Column("BLEU", ".2f"),
    "rouge_l": Column("ROUGE-L", ".3f"),
    "bertscore": Column("BERTScore", ".3f"),
    "bartscore": Column("BARTScore", ".2f"),
    "hmean": Column("HMean", ".3f"),
    "hmean_paper": Column("HMean (paper)", ".3f"),
}
_OVERALL = {
    "p_bleu": Column("P-BLEU", ".3f"),
    "p_bleu_characters": Column("P-BLEU (characters)", ".3f"),
    "rouge_l_error": Column("standard error of ROUGE-L", ".3f"),
}


def render(rows: Sequence[Mapping[str, Any]], about: Mapping[str, Any], output_format: str) -> str:
    """A row is what `score_headlines` gives, with a "system" and perhaps its "decoding"."""
    decoded = [row["decoding"] for row in rows if "decoding" in row]
    settings = {  # one in which the systems differ lists all its values
        key: "/".join(dict.fromkeys(str(own[key]) for own in decoded if key in own))
        for decoding in decoded
        for key in decoding
    }
    signed = {**about, **settings, "bleu": rows[0]["bleu_signature"]}
    # The layout that the JSON of `neural evaluate` promises: "corpus our news; split test".
    signature = "; ".join(f"{name} {value}" for name, value in signed.items())
    if output_format == "json":
        return to_json({"corpus": about["corpus"], "signature": signature, "rows": rows})
    quality = [
        [row["system"], str(position), *(scores[key] for key in _QUALITY)]
        for row in rows
        for position, scores in [*enumerate(row["positions"], 1), ("mean", row["mean"])]
    ]
    overall = [[row["system"], *(row[key] for key in _OVERALL)] for row in rows]
    notes = ["A lower P-BLEU means more diverse headlines.", signature]
    tables = [
        Table([Column("system"), Column("headline"), *_QUALITY.values()], quality),
        Table([Column("system"), *_OVERALL.values()], overall, notes=notes),
    ]
    return "\n\n".join(table.render(output_format) for table in tables)
