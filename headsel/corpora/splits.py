"""A user's own split: a `split` column, or files, subfolders or sheets named for their parts."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any

from headsel.common.notices import Notice, Notify
from headsel.corpora.cells import as_label
from headsel.corpora.records import Record, listing
from headsel.errors import HeadselError

PARTS = "train", "dev", "test"
_LABELS = (
    dict.fromkeys(["train", "training"], "train")
    | dict.fromkeys(["dev", "devel", "development", "val", "valid", "validation"], "dev")
    | dict.fromkeys(["test", "testing"], "test")
)
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_DOCUMENTS = ".txt", ".text", ".md", ".html", ".htm", ".xhtml", ".docx"


@lru_cache(maxsize=1024)
def split_column(names: tuple[str, ...]) -> str | None:
    """The last, which is the one that `in_part` adds."""
    return next((name for name in names[::-1] if str(name).strip().lower() == "split"), None)


def part_in(fields: Mapping[str, Any], place: str) -> str:
    """The part that a record's `split` column names, or "" if it has no such column."""
    if (column := split_column(tuple(fields))) is None:
        return ""
    label = as_label(fields[column])
    if part := _LABELS.get(label.strip().lower()):
        return part
    raise HeadselError(
        f"{place}: its split is {listing([label]) if label else 'empty'}, not train, dev or test "
        "(if that column means something else, rename it)"
    )


def in_part(record: Record, part: str) -> Record:
    """The record, as one of this part whatever it says itself."""
    if not part:
        return record
    column = split_column(tuple(record.fields)) or "split"
    return record._replace(fields={**record.fields, column: part})


def named_parts(names: Sequence[str], source: str, notify: Notify) -> dict[str, str]:
    """The files or sheets to read, each with its part, or all with "" if they are not a split.

    >>> named_parts(["te_train.csv", "Valid/1.txt"], "data", print)
    {'te_train.csv': 'train', 'Valid/1.txt': 'dev'}
    >>> named_parts(["test-match.txt", "train-derails.txt"], "news", print)
    {'test-match.txt': '', 'train-derails.txt': ''}
    """
    found = {name: part for name in names if (part := _named(name))}
    is_plain = any(name.lower().split("/")[0].split(".")[0] in _LABELS for name in found)
    # A few such names among many are news, and so is a single part's, as in "test-cricket.csv".
    if 10 * len(found) < len(names) or not (is_plain or len(set(found.values())) > 1):
        return dict.fromkeys(names, "")
    if "train" not in found.values():
        return dict.fromkeys(names, "train") | found
    if others := [name for name in names if name not in found]:
        cause = "as only those named for train, dev or test belong to its split"
        notify(Notice("split", f"{source}: left out {listing(others, 3)}, {cause}"))
    return found


def _named(path: str) -> str:
    """The part of the outermost name that has exactly one. A document's name is mostly its news."""
    *folders, file = PurePosixPath(path.removesuffix(".gz")).parts
    is_news = file.lower().endswith(_DOCUMENTS) and file.lower().split(".")[0] not in _LABELS
    for name in folders if is_news else [*folders, file]:
        words = (re.sub("(data)?(set)?$", "", word.lower()) for word in _WORD.findall(name))
        if len(parts := {_LABELS[word] for word in words if word in _LABELS}) == 1:
            return parts.pop()
    return ""
