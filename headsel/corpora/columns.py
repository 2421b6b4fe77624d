"""Which columns hold the headline, the body and the id."""

import re
from collections.abc import Iterable, Sequence

from headsel.common.notices import Notice, Notify, log
from headsel.corpora.records import listing
from headsel.errors import HeadselError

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
    ],
    "body": [
        _tier("body"),
        _tier("body bodies text texts content contents bodytext fulltext maintext", _OWNERS),
        _tier("article articles story news newsarticle వార్త కథనం"),
    ],
    "id": [
        _tier("id"),
        _tier("id", f"{_OWNERS} doc document"),
        _tier("uid uuid guid"),
        _tier("sno slno srno serialno"),
    ],
}
# A row that names a body is likelier to be the header than one that names everything else.
_WEIGHTS = {"body": 4, "headline": 2, "id": 1}


def _plain(name: object) -> str:
    """A column's name without case, spaces or joining signs: "Article_Text" is "articletext"."""
    return _IGNORED.sub("", str(name)[:_LONGEST_NAME]).casefold()


class Columns:
    """Recognises columns by the names that the user gave, else by their usual names.

    Readers also use it to tell the articles from what surrounds them: the header row from a
    title, the right sheet from the others, a JSON list from its wrapper. There is one for
    each reading of a source, and its readers give their notices to `notify`.
    """

    def __init__(
        self,
        headline: str | None = None,
        body: str | None = None,
        id: str | None = None,
        notify: Notify = log,
    ) -> None:
        self.notify = notify
        named = {"headline": headline, "body": body, "id": id}
        self.given = {role: name for role, name in named.items() if name is not None}
        taken = {_plain(name) for name in self.given.values()}
        self._tiers = {
            role: [{_plain(self.given[role])}]
            if role in self.given
            else [tier - taken for tier in tiers]
            for role, tiers in _USUAL_NAMES.items()
        }
        self._announced: set[tuple[str, str]] = set()

    def roles(self, names: Iterable[object]) -> set[str]:
        """The roles that these names could fill."""
        plain = {_plain(name) for name in names}
        return {role for role, tiers in self._tiers.items() if any(plain & t for t in tiers)}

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
            raise HeadselError(
                f"{place}: the {role} could be any of {listing(best)}; choose with --{role}-column"
            )
        rivals = [name for tier in tiers for name in tier if name != best[0]]
        if rivals and role != "id" and (role, best[0]) not in self._announced:
            self._announced.add((role, best[0]))
            choice = f"{place}: reading the {role} from {listing(best)}, not {listing(rivals)}"
            self.notify(Notice("column", f"{choice}; --{role}-column changes that"))
        return best[0]

    def missing(self, role: str, names: Iterable[str], source: str) -> HeadselError:
        """The error for a source that has no column for a role."""
        if role in self.given:
            cause, fix = f"column '{self.given[role]}'", "correct"
        else:
            cause, fix = f"{role} column", "name it with"
        return HeadselError(
            f"{source} has no {cause} (its columns: {listing(names)}); {fix} --{role}-column"
        )
