"""Which columns hold the headline, the body and the id."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, Literal

from headsel.common.notices import Notice, Notify, log
from headsel.corpora.cells import is_list
from headsel.corpora.records import Record, listing
from headsel.corpora.streams import NOT_TEXT, UNDECODED
from headsel.errors import HeadselError

Job = Literal["select", "check", "train", "rows"]

# JSON records may leave keys out, so a column is missing only if this many records lack it.
_RECORDS_SEARCHED = 1000
_IGNORED = re.compile(r"[\s_.:*\-\u200b-\u200f\ufeff]+")
_LONGEST_NAME = 200


def _tier(names: str, prefixes: str = "") -> set[str]:
    return {prefix + name for prefix in ["", *prefixes.split()] for name in names.split()}


_OWNERS = "article news story post"
# Each role's usual names. A name in an earlier tier is the likelier one.
_USUAL_NAMES = {
    "headline": [
        _tier("headline"),
        _tier("headline headlines title titles heading headings శీర్షిక హెడ్లైన్", _OWNERS),
        _tier("titlerendered"),
    ],
    "body": [
        _tier("body"),
        _tier("body bodies text texts content contents bodytext fulltext maintext", _OWNERS),
        _tier("article articles story news newsarticle వార్త కథనం"),
        _tier("contentrendered"),
    ],
    "id": [
        _tier("id"),
        _tier("id", f"{_OWNERS} doc document"),
        _tier("uid uuid guid"),
        _tier("sno slno srno serialno"),
    ],
}
# Columns of further headlines for the same article: "headline-2", or a list of them.
_REFERENCE = re.compile(r"(?:headline|title|heading|reference|శీర్షిక)(\d{1,2})|references")
_LINKS = _tier("url link permalink", f"{_OWNERS} web")
# A row that names a body is likelier to be the header than one that names everything else.
_WEIGHTS = {"body": 4, "headline": 2, "id": 1}


def _plain(name: object) -> str:
    """A column's name without case, spaces or joining signs: "Article_Text" is "articletext"."""
    return _folded(str(name)[:_LONGEST_NAME])


@lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    return _IGNORED.sub("", name).casefold()


@lru_cache(maxsize=1024)
def links(names: tuple[str, ...]) -> list[str]:
    """The columns that may hold an article's address on the web."""
    return [name for name in names if _plain(name) in _LINKS]


def _follow(value: Any, path: Sequence[str]) -> Any:
    """What a dotted name leads to, or KeyError. In a list, it leads into each item."""
    for place, step in enumerate(path):
        if is_list(value) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        elif is_list(value):
            items = (item for item in value if isinstance(item, Mapping) and step in item)
            if found := [_follow(item, path[place:]) for item in items]:
                return found
            raise KeyError(step)
        elif isinstance(value, Mapping):
            value = value[step if step in value else {_plain(k): k for k in value}[_plain(step)]]
        else:
            raise KeyError(step)
    return value


class Columns:
    """Recognises columns by the names that the user gave, else by their usual names.

    Readers also use it to tell the articles from what surrounds them: the header row from a
    title, the right sheet from the others, a JSON list from its wrapper. There is one for
    each reading of a source, and its readers give their notices to `notify`.

    The `job` says what must be read. "select" needs a body. "check" uses the headline too.
    "train" needs both, so a text's first line is its headline. "rows" uses every column.
    """

    def __init__(
        self,
        headline: str | None = None,
        body: str | None = None,
        id: str | None = None,
        notify: Notify = log,
        job: Job = "rows",
    ) -> None:
        self.notify, self.job = notify, job
        named = {"headline": headline, "body": body, "id": id}
        self.given = {role: name for role, name in named.items() if name is not None}
        taken = {_plain(name) for name in self.given.values()}
        self._tiers = {
            role: [{_plain(self.given[role])}]
            if role in self.given
            else [tier - taken for tier in tiers]
            for role, tiers in _USUAL_NAMES.items()
        }
        self._paths = {role: name.split(".") for role, name in self.given.items() if "." in name}
        self._announced: set[tuple[str, str]] = set()

    def roles(self, names: Iterable[object]) -> set[str]:
        """The roles that these names could fill, themselves or by a field nested in them."""
        plain = {_plain(name) for name in names}
        nested = {role for role, path in self._paths.items() if _plain(path[0]) in plain}
        return nested | self.filled(plain)

    def filled(self, names: Iterable[object]) -> set[str]:
        """The roles that these very names could fill."""
        plain = {_plain(name) for name in names}
        found = {role for role, tiers in self._tiers.items() if any(plain & t for t in tiers)}
        return found | {"headline"} if "headline" not in found and self.references(plain) else found

    def references(self, names: Iterable[str]) -> list[str]:
        """The numbered headline columns in order, then any list of references."""
        if "headline" in self.given:
            return []
        taken = set(map(_plain, self.given.values()))
        matches = ((_REFERENCE.fullmatch(_plain(name)), name) for name in names)
        ranks = {name: int(m[1] or 100) for m, name in matches if m and m[0] not in taken}
        return sorted(ranks, key=ranks.__getitem__)

    def reach(self, fields: Mapping[str, Any]) -> Mapping[str, Any]:
        """The fields, with what dotted names lead to, and WordPress's {"rendered": …} opened."""
        reached = {
            name: value["rendered"]
            for name, value in fields.items()
            if isinstance(value, dict) and "rendered" in value
        }
        for role, path in self._paths.items():
            if self.given[role] not in fields:
                with suppress(KeyError):
                    reached[self.given[role]] = _follow(fields, path)
        return {**fields, **reached} if reached else fields

    def score(self, names: Iterable[object]) -> int:
        """How much these names look like an article's columns; 0 for not at all."""
        return sum(_WEIGHTS[role] for role in self.roles(names))

    def find(self, role: str, names: Sequence[str], place: str) -> str | None:
        """The column for a role. Equally likely rivals are an error, lesser ones a notice."""
        if self.given.get(role) in names:
            return self.given[role]
        tiers = [[name for name in names if _plain(name) in tier] for tier in self._tiers[role]]
        best = next(filter(None, tiers), None)
        if best is None:
            return None
        if len(best) > 1:
            if role == "headline" and self.job == "select" and role not in self.given:
                return None  # not worth a refusal where no headline is needed
            raise HeadselError(
                f"{place}: the {role} could be any of {listing(best)}; choose with --{role}-column"
            )
        rivals = [name for tier in tiers for name in tier if name != best[0]]
        if rivals and role != "id":
            choice = f"reading the {role} from {listing(best)}, not {listing(rivals)}"
            self.announce(role, best[0], f"{place}: {choice}; --{role}-column changes that")
        return best[0]

    def announce(self, role: str, name: str, message: str) -> None:
        """Tell of a choice about a column, the first time that it is made."""
        if (role, name) not in self._announced:
            self._announced.add((role, name))
            self.notify(Notice("column", message))

    def requiring(
        self, roles: Sequence[str], records: Iterable[Record], source: str
    ) -> Iterator[Record]:
        """The records, `reach`ed, once the opening ones have shown a column for each role."""
        records = (
            r if (fields := self.reach(r.fields)) is r.fields else r._replace(fields=fields)
            for r in records
        )
        opening: list[Record] = []
        for record in records:
            if record.error and not opening:
                yield record
                continue
            opening.append(record)
            roles = [role for role in roles if role not in self.filled(record.fields)]
            if not roles or len(opening) == _RECORDS_SEARCHED:
                break
        if roles and opening:
            names = dict.fromkeys(name for record in opening for name in record.fields)
            raise self.missing(roles[0], names, source)
        yield from opening
        yield from records

    def missing(self, role: str, names: Iterable[str], source: str) -> HeadselError:
        """The error for a source that has no column for a role."""
        names = list(names)
        if any(UNDECODED in str(name) for name in names):
            return HeadselError(f"{source}: its header is {NOT_TEXT}")
        if role in self.given:
            cause, fix = f"column '{self.given[role]}'", "correct"
        else:
            cause, fix = f"{role} column", "name it with"
        return HeadselError(
            f"{source} has no {cause} (its columns: {listing(names)}); {fix} --{role}-column"
        )
