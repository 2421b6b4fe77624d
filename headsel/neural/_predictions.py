"""Another system's headlines, from a file in the form that `generate` writes."""

from collections.abc import Sequence
from pathlib import Path

from headsel.corpora import Record, read_records
from headsel.corpora.records import listing
from headsel.errors import HeadselError


def read_predictions(path: Path, ids: Sequence[str]) -> list[list[str]]:
    """The headlines of these articles, matched by id or, in a file without ids, by order."""
    records = [
        Record(place, {name.strip().lower(): value for name, value in fields.items()})
        for place, fields in read_records(path, key_column="headlines")
    ]
    if not any("id" in record.fields for record in records):
        if len(records) != len(ids):
            raise HeadselError(
                f"{path} has headlines for {len(records)} articles, but {len(ids)} are being "
                "scored: give each record an id, or check --split and --limit"
            )
        return [_headlines(record) for record in records]
    found = {}
    for record in records:
        article = str(record.fields.get("id", "")).strip()
        if not article or article in found:
            raise HeadselError(f"{record.place}: each record needs an id of its own")
        found[article] = _headlines(record)
    if len(set(ids)) < len(ids):
        raise HeadselError("The corpus repeats an id, so predictions cannot be matched by id")
    if missing := [article for article in ids if article not in found]:
        raise HeadselError(
            f"{path} has headlines for {len(ids) - len(missing)} of the {len(ids)} articles being "
            f"scored (none for id {listing(missing, most=3)}): check --split and --limit"
        )
    return [found[article] for article in ids]


def _headlines(record: Record) -> list[str]:
    headlines = record.fields.get("headlines")
    if not isinstance(headlines, list) or not all(isinstance(text, str) for text in headlines):
        raise HeadselError(f'{record.place}: expected "headlines", a JSON list of texts')
    return headlines
