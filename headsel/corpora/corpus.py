"""A set of articles with their headlines, and the ways to divide it."""

import hashlib
import random
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from headsel.common.notices import Notice, Notify, log
from headsel.corpora.records import listing
from headsel.corpora.splits import PARTS
from headsel.corpora.tags import strip_tag
from headsel.errors import HeadselError

_OPENING, _MARGIN = 48, 16  # characters


@dataclass(frozen=True, repr=False, kw_only=True)
class Corpus:
    """Articles as parallel lists. Only `headlines` and `bodies` are required.

    `ids` default to row numbers from 1. `references` holds each article's acceptable headlines,
    the real one first. `parts` fixes the split by naming each article "train", "dev" or "test".
    `note` is a caveat on the data, which `label` shows with the name.

    >>> corpus = Corpus(headlines=["Rain", "Heat", "Wind"], bodies=["Wet.", "Hot.", "Gusty."])
    >>> corpus.take([2, 0]).ids
    ['3', '1']
    >>> [len(part) for part in corpus.split()]
    [2, 1]
    """

    name: str = "corpus"
    ids: list[str] = field(default_factory=list)
    headlines: list[str]
    bodies: list[str]
    references: list[tuple[str, ...]] = field(default_factory=list)
    note: str = ""
    parts: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        for column in ("bodies", "headlines", "ids", "references", "parts"):
            given = getattr(self, column)
            if isinstance(given, str):
                raise HeadselError(
                    f"{column} must be a list with one item an article, not a string"
                )
            values = list(given)
            if column == "ids":
                values = list(map(str, values or range(1, len(self) + 1)))
            elif column == "references":
                values = values or [(headline,) for headline in self.headlines]
            object.__setattr__(self, column, values)
            if len(values) != len(self) and (values or column != "parts"):
                raise HeadselError(f"got {len(self):,} bodies but {len(values):,} {column}")
        if unknown := set(self.parts).difference(PARTS):
            raise HeadselError(f"parts must be train, dev or test, not {listing(unknown, most=3)}")

    def __len__(self) -> int:
        return len(self.bodies)

    def __repr__(self) -> str:
        return f"<Corpus {self.label}: {len(self):,} articles>"

    @property
    def label(self) -> str:
        """The name with its note, for wherever the corpus is named to a reader."""
        return f"{self.name} ({self.note})" if self.note else self.name

    @property
    def has_fixed_split(self) -> bool:
        """Whether `split` gives the same parts whatever the seed."""
        return bool(self.parts)

    def take(self, indices: Iterable[int]) -> "Corpus":
        """The articles at these positions, in this order."""
        rows = list(indices)
        return replace(
            self,
            ids=[self.ids[i] for i in rows],
            headlines=[self.headlines[i] for i in rows],
            bodies=[self.bodies[i] for i in rows],
            references=[self.references[i] for i in rows],
            parts=[self.parts[i] for i in rows] if self.parts else [],
        )

    def split(self, seed: int = 0) -> tuple["Corpus", "Corpus"]:
        """(train, test): the fixed split, with any dev articles in train, else two to one.

        In a fixed split that has no test part, dev stands in for it.
        """
        if not self.parts:
            return self._hold_out(self._draw(1 / 3, seed))
        if "train" not in self.parts:
            raise HeadselError(f"{self.label} has no train part to learn from")
        return self._hold_out(self._rows("test") or self._rows("dev"))

    def split_with_dev(self, seed: int = 0) -> tuple["Corpus", "Corpus", "Corpus"]:
        """(train, dev, test): as `split`, with the fixed dev part or a tenth of train set aside."""
        rest, test = self.split(seed)
        if "dev" in self.parts:
            whole = replace(self, parts=[])
            return whole.take(self._rows("train")), whole.take(self._rows("dev")), test
        return *rest._hold_out(rest._draw(1 / 10, seed)), test

    def folds(self, n: int) -> Iterator[tuple["Corpus", "Corpus"]]:
        """(train, test) for each of `n` folds. Row i is a test article of fold i mod n."""
        if not 2 <= n <= len(self):
            raise HeadselError(
                f"can't make {n} folds of the {len(self):,} articles in {self.label}: "
                "use at least two folds, and no more folds than articles"
            )
        return (self._hold_out(range(fold, len(self), n)) for fold in range(n))

    def deduplicated(self) -> "Corpus":
        """The first article of each body, ignoring white space, letter case and Unicode form.

        In a fixed split, a test article comes before a dev one, and that before a train one.
        """
        keys, first = self._keys(), dict[str | bytes, int]()
        for row in [row for part in PARTS[::-1] for row in self._rows(part)] or range(len(self)):
            first.setdefault(keys[row], row)
        return self.take(sorted(first.values()))

    def without_leaks(self, notify: Notify = log) -> "Corpus":
        """Of a body that is in several parts, only the rows of the part most held out."""
        if not self.parts:
            return self
        keys = self._keys()
        home = {keys[row]: part for part in PARTS for row in self._rows(part)}
        leaks = {row for row, key in enumerate(keys) if home[key] != self.parts[row]}
        if leaks:
            ids = listing((self.ids[row] for row in sorted(leaks)), most=3)
            message = f"left out {len(leaks):,} of its rows for repeating a test or dev article"
            notify(Notice("split", f"{self.label}: {message} (id {ids})"))
        if set(self.parts) == {"train", "dev"}:
            notify(Notice("split", f"{self.label} has no test part, so dev stands in for it"))
        return self.take(row for row in range(len(self)) if row not in leaks)

    def without_tags(self) -> "Corpus":
        """The corpus without the Latin topic tags ("Hyderabad: …") that open some headlines."""
        return replace(
            self,
            headlines=[strip_tag(headline) for headline in self.headlines],
            references=[tuple(map(strip_tag, headlines)) for headlines in self.references],
        )

    def _rows(self, part: str) -> list[int]:
        return [row for row, own in enumerate(self.parts) if own == part]

    def _keys(self) -> list[str | bytes]:
        """Equal for the same bodies. Folding is slow, so only those that open alike get it."""
        openings = [_opening(body) for body in self.bodies]
        sharing = Counter(openings)
        pairs = zip(self.bodies, openings, strict=True)
        return [_digest(body) if sharing[opening] > 1 else opening for body, opening in pairs]

    def _draw(self, share: float, seed: int) -> list[int]:
        """A share of the rows. Only `random()` is promised to repeat across Python versions."""
        generator = random.Random(int(seed))
        shuffled = sorted(range(len(self)), key=lambda _: generator.random())
        return shuffled[: max(1, round(share * len(self)))]

    def _hold_out(self, rows: Iterable[int]) -> tuple["Corpus", "Corpus"]:
        """(the other rows, these rows), each in corpus order and free to be split again."""
        held = set(rows)
        if not 0 < len(held) < len(self):
            raise HeadselError(f"{self.label} has too few articles to split: a part would be empty")
        whole = replace(self, parts=[])
        return whole.take(i for i in range(len(self)) if i not in held), whole.take(sorted(held))


def _fold(text: str) -> str:
    return "".join(unicodedata.normalize("NFKD", text).casefold().split())


def _opening(body: str) -> str:
    """The start of the folded body. The margin keeps it clear of marks that the cut reorders."""
    start = _fold(body[: 2 * _OPENING])
    return (start if len(start) > _OPENING + _MARGIN else _fold(body))[:_OPENING]


def _digest(body: str) -> bytes:
    """Stands for the folded body, so that no second copy of the corpus is held."""
    return hashlib.sha256(_fold(body).encode("utf-16-le", "surrogatepass")).digest()
