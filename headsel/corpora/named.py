"""The corpora that load by name."""

import ast
import hashlib
import re
import zlib
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from headsel.common.notices import Notify, log
from headsel.corpora.corpus import Corpus
from headsel.corpora.download import PinnedFile
from headsel.corpora.sources import read_records

_TELUGU = PinnedFile(
    corpus="telugu",
    repository="vardhin/botstalk",
    commit="2c28c7a32fd5b10ed6407e7f8c1dfe20f81359bb",
    path="news_store.db",
    sha256="81dce1f2f9efd57bfd8ce4beb8e35685b60b5a2926a28ac9cedd2841330925af",
)
_MRHEAD = PinnedFile(
    corpus="mrhead",
    repository="kaushal0494/DivHSK",
    commit="076593633520ca069aa61854bfd6cb5a52ef00a6",
    path="datasets/mr_head/news_article_with_sim_score.xlsx",
    sha256="8a9113a3918cfe070f79452fc83ee7bcb338ef3ff4123396e32c1fa2fcd26965",
)
_MRHEAD_PAPER_SPLIT = {"train": 2330, "dev": 100, "test": 582}


def _telugu(path: Path) -> Corpus:
    import sqlite3

    with closing(sqlite3.connect(":memory:")) as database:  # which leaves no lock or journal file
        database.deserialize(path.read_bytes())
        rows = database.execute("SELECT uid, title, content FROM articles ORDER BY rowid")
        ids, headlines, bodies = map(list, zip(*rows, strict=True))
    parts = ["test" if zlib.crc32(uid.encode()) % 3 == 0 else "train" for uid in ids]
    return Corpus(name="telugu", ids=ids, headlines=headlines, bodies=bodies, parts=parts)


def _mrhead(path: Path) -> Corpus:
    ids, bodies = [], []
    references: list[tuple[str, ...]] = []
    for number, (_, row, _) in enumerate(read_records(path), 1):
        others = ast.literal_eval(row["similar_headline"])
        scores = ast.literal_eval(row["similarity_scores"])
        chosen = choose_references(row["headline"], zip(others, scores, strict=True))
        if len(chosen) == 3:
            ids.append(str(number))
            bodies.append(row["content"])
            references.append(tuple(map(_mended, chosen)))
    return Corpus(
        name="mrhead",
        ids=ids,
        headlines=[chosen[0] for chosen in references],
        bodies=bodies,
        references=references,
        parts=_parts_by_digest(bodies, _MRHEAD_PAPER_SPLIT),
    )


def choose_references(headline: str, others: Iterable[tuple[str, float]]) -> tuple[str, ...]:
    """The real headline, then the two most similar usable headlines of other outlets.

    Above a similarity of 0.9 they are mostly copies, and below 0.5 other stories. Those of under
    four words are mostly site names.
    """
    chosen = {_words(headline): headline.strip()}
    for other, score in sorted(others, key=lambda pair: -pair[1]):
        if 0.5 <= score <= 0.9 and len(other.split()) >= 4:
            chosen.setdefault(_words(other), " ".join(other.split()))
    return tuple(chosen.values())[:3]


def _mended(text: str) -> str:
    r"""Undo a reading of UTF-8 as Latin-1. Sound text does not survive the round trip.

    >>> _mended("record \xc2\xa37m"), _mended("record £7m")
    ('record £7m', 'record £7m')
    """
    try:
        return text.encode("latin-1").decode("utf-8")
    except UnicodeError:
        return text


def _words(headline: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", headline.casefold()))


def _parts_by_digest(bodies: list[str], shares: dict[str, int]) -> list[str]:
    """Deal the bodies out in the order of their digests, which keeps copies in one part."""
    order = sorted(set(bodies), key=lambda body: hashlib.sha256(body.encode()).digest())
    slots = [part for part, share in shares.items() for _ in range(share)]
    part_of = {body: slots[i * len(slots) // len(order)] for i, body in enumerate(order)}
    return [part_of[body] for body in bodies]


def _sample(folder: Path) -> Corpus:
    files = sorted(folder.glob("telugu-sample-*.jsonl"))
    rows = [record.fields for file in files for record in read_records(file)]
    return Corpus(
        name="telugu-sample",
        ids=[row["id"] for row in rows],
        headlines=[row["headline"] for row in rows],
        bodies=[row["body"] for row in rows],
        note="model-written",
    )


@dataclass(frozen=True)
class NamedCorpus:
    """What a corpus is, how to read it, and its published file unless it is bundled."""

    description: str
    read: Callable[[Path], Corpus]
    file: PinnedFile | None = None

    def load(self, notify: Notify = log) -> Corpus:
        return self.read(self.file.fetch(notify) if self.file else Path(__file__).parent / "data")


NAMED_CORPORA = {
    "telugu": NamedCorpus("Telugu news from Eenadu, Sakshi and TV9, 2025", _telugu, _TELUGU),
    "mrhead": NamedCorpus("English Inshorts stories with three headlines each", _mrhead, _MRHEAD),
    "telugu-sample": NamedCorpus("model-written Telugu news about invented events", _sample),
}
