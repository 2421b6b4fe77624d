"""Parts of corpus files, which a worker can read for itself."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Self

from headsel.common import limits
from headsel.common.notices import Notice, Notify, log
from headsel.corpora.articles import Article, to_articles
from headsel.corpora.columns import Columns
from headsel.corpora.faults import BadRecords
from headsel.corpora.formats.json_records import line_records
from headsel.corpora.loading import source_articles
from headsel.corpora.reading import Reading
from headsel.corpora.sources import format_of
from headsel.corpora.streams import decode, display_name, opened, split_lines
from headsel.errors import HeadselError

PART_BYTES = 32 * 2**20


@dataclass(frozen=True)
class Part:
    """A file or folder, or the whole lines between two byte offsets of a JSON Lines file."""

    path: str
    reading: Reading
    start: int = 0
    end: int | None = None

    def split(self, size: int) -> list[Self]:
        """Parts of about `size` bytes. Only plain JSON Lines can be entered halfway."""
        if not os.path.lexists(self.path):
            raise HeadselError(
                f"a worker has no file or folder {self.path}; each must see it at that path"
            )
        path = Path(self.path)
        if not path.is_file() or (total := path.stat().st_size) <= size:
            return [self]
        if format_of(path, self.reading.input_format) not in ("json", "jsonl"):
            return [self]
        with path.open("rb") as file:
            opening = (file.readline(limits.MAX_ROW_CHARACTERS) for _ in range(2))
            if not all(map(_is_object, opening)):
                return [self]
            bounds = [0]
            while file.seek(bounds[-1] + size) < total:
                if not file.readline(limits.MAX_ROW_CHARACTERS).endswith(b"\n"):
                    if file.tell() < total:
                        return [self]  # a line past the limit, which reading it whole will refuse
                    break
                bounds.append(file.tell())
        return [replace(self, start=a, end=b) for a, b in pairwise([*bounds, total]) if a < b]

    def articles(self, notify: Notify = log) -> Iterator[Article]:
        """Those to learn from. With the option `skip_bad`, a bad record has an `error`."""
        parts: set[str] = set()
        for article in BadRecords(self.reading.skip_bad).watch(self._read(notify)):
            if article.part and not parts:
                message = f"{display_name(self.path)} is split: learning from its train part alone"
                notify(Notice("split", message))
            if article.part:
                parts.add(article.part)
            if article.part in ("", "train"):
                yield article
        if parts and "train" not in parts and self.end is None:
            raise HeadselError(f"{display_name(self.path)} has no train part to learn from")

    def _read(self, notify: Notify) -> Iterable[Article]:
        if self.end is None:
            return source_articles(self.path, self.reading, "train", notify)
        columns = self.reading.columns("train", notify)
        with suppress(HeadselError):
            articles = self._read_range(self.end, columns, first_line=1)
            if not self.start or not any(article.error for article in articles):
                return articles
        # Only a message needs true line numbers, which cost a scan.
        return self._read_range(self.end, columns, 1 + self._lines_before())

    def _read_range(self, end: int, columns: Columns, first_line: int) -> list[Article]:
        with opened(self.path) as file:
            file.seek(self.start)
            text = decode([file.read(end - self.start)], self.path, first_line, lenient=True)
        lines = split_lines(text, self.path, limits.MAX_ROW_CHARACTERS, lenient=True)
        records = line_records(enumerate(lines, first_line), self.path)
        # The file's opening must show its columns. After it, any run of records may lack one.
        return list(to_articles(records, columns, self.path, opens=not self.start))

    def _lines_before(self) -> int:
        with opened(self.path) as file:
            chunks = iter(lambda: file.read(min(2**24, self.start - file.tell())), b"")
            return sum(chunk.count(b"\n") for chunk in chunks)


def _is_object(line: bytes) -> bool:
    line = line.removeprefix(b"\xef\xbb\xbf").strip()
    return line.startswith(b"{") and line.endswith(b"}")
