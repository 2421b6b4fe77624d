"""Reading a judge's sheet, however it was sorted, typed and saved."""

import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from headsel.common.notices import Notice, log
from headsel.corpora.cells import as_label
from headsel.corpora.columns import Columns
from headsel.corpora.records import listing
from headsel.corpora.sources import read_path
from headsel.corpora.streams import StrPath
from headsel.errors import HeadselError
from headsel.experiment.human.sheets import text_check
from headsel.experiment.human.workbook import CRITERIA, DIVERSITY

_VERDICTS = {"a": 1, "b": -1} | dict.fromkeys(["tie", "t", "same", "equal", "="], 0)
_BLANKS = {"", "n/a", "na", "#n/a"}
_ASKED = [*CRITERIA, *DIVERSITY]


class _SheetColumns(Columns):
    """Has the readers refuse a repeated column of answers, as they do a repeated body."""

    def score(self, names: Iterable[object]) -> int:
        names = list(names)
        return super().score(names) + any(_plain(str(n)) in map(_plain, _ASKED) for n in names)


def read_sheet(path: StrPath, items: Mapping[str, Any]) -> dict[tuple[str, str], int]:
    """Answers by item and column: 1 for A, -1 for B and 0 for a tie, or a rating."""
    answers: dict[tuple[str, str], int] = {}
    checks = {item["check"] for item in items.values()}
    columns = _SheetColumns(body="item", notify=_notify)
    for record in read_path(path, None, columns):
        if record.error:
            raise HeadselError(record.error)
        place, fields, _ = record
        row = {_plain(name): as_label(value) for name, value in fields.items()}
        if missing := [name for name in ["item", *_ASKED] if _plain(name) not in row]:
            raise HeadselError(f"{place}: no column {listing(missing)} (it has {listing(fields)})")
        code, cells = _plain(row["item"]), {name: row[_plain(name)] for name in _ASKED}
        cells = {name: text for name, text in cells.items() if _plain(text) not in _BLANKS}
        if not cells:
            continue
        if code not in items:
            raise HeadselError(
                f"{place}, column 'item': the key has no item {listing([row['item']])}; "
                "restore the code, or give the key that was written with this sheet"
            )
        shown = row.get("headlinesa")
        if shown and text_check(shown) in checks - {items[code]["check"]}:
            raise HeadselError(
                f"{place}, column 'headlines A': these are another item's; sort only whole rows"
            )
        for name, text in cells.items():
            value = _answer(name, text, f"{place}, column '{name}'")
            if answers.setdefault((code, name), value) != value:
                raise HeadselError(f"{place}, column '{name}': {code} has another answer above")
    if not answers:
        raise HeadselError(f"{path} has no judgements: fill it in, or leave it out")
    return answers


def _answer(column: str, text: str, cell: str) -> int:
    plain = _plain(text).rstrip(".")
    if column in CRITERIA:
        if plain in _VERDICTS:
            return _VERDICTS[plain]
        raise HeadselError(f"{cell}: write A, B or tie, or nothing; got {listing([text])}")
    with suppress(ValueError):
        if (rating := float(text.strip(" '").replace(",", "."))) in range(1, 6):
            return int(rating)
    raise HeadselError(f"{cell}: write a whole number from 1 to 5; got {listing([text])}")


def _plain(text: str) -> str:
    """Without case, spaces, underscores, quotes or invisible characters."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in text if c.isprintable() and c not in " _'\"")


def _notify(notice: Notice) -> None:
    if notice.kind not in ("unread-sheets", "short-rows"):  # the instructions; blank last cells
        log(notice)
