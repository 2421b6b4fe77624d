"""A desk's own rules for headlines, and the file that holds them."""

import os
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from headsel.checking.findings import written_length
from headsel.errors import HeadselError
from headsel.text.words import WORD

_MAX_BYTES = 2**20
_KEYS = ("max_chars", "count", "banned", "spellings", "caution", "style", "examples")
_MAX_STYLE = 1500  # characters, which a chat model reads with every article
_SYNTAX = (
    "Write each rule once, as key = value, with every word in straight quotes and commas in a "
    'list: banned = ["a", "b"], or "wrong" = "right"'
)


class Caution(NamedTuple):
    """What to tell the editor when a story has one of these words or phrases."""

    words: Sequence[str]
    message: str


@dataclass(frozen=True)
class Rules:
    """A desk's rules. A word also matches its inflected forms, and `word*` all that start so.

    Attributes:
        max_chars: the longest headline.
        banned: words and phrases that no headline may have.
        cautions: a (words, message) pair for each topic that needs care.
        spellings: for each spelling to avoid, the house's own.
        count: what every length limit counts. A reader sees syllables; a push alert counts
            code points.
        style: a line of instruction for a chat model.
        examples: a few headlines in that style.
    """

    max_chars: int | None = None
    banned: Sequence[str] = ()
    cautions: Sequence[Caution] = ()
    spellings: Mapping[str, str] = field(default_factory=dict, hash=False)
    count: Literal["syllables", "code points"] = "syllables"
    style: str = ""
    examples: Sequence[str] = ()

    def __post_init__(self) -> None:
        limit = self.max_chars
        if limit is not None and (type(limit) is not int or limit < 1):
            raise HeadselError(f"max_chars must be a whole number from 1 up; got {limit!r:.40}")
        checked = {
            "banned": _phrases(self.banned, "banned"),
            "cautions": tuple(_caution(*each) for each in self.cautions),
            "spellings": _spellings(self.spellings),
            "count": _one_of(self.count, ("syllables", "code points"), "count"),
            "examples": _examples(self.examples, self.style),
        }
        vars(self).update(checked)  # it is frozen

    def length(self, text: str) -> int:
        """A headline's length as this desk counts it.

        >>> Rules().length("రైతులకు"), Rules(count="code points").length("రైతులకు")
        (4, 7)
        """
        return (len if self.count == "code points" else written_length)(text.strip())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a TOML file with the attributes as keys, and each caution under `[[caution]]`."""
        try:
            with Path(path).open("rb") as file:
                data = file.read(_MAX_BYTES + 1)
            if len(data) > _MAX_BYTES:
                raise HeadselError(f"a rules file may have at most {_MAX_BYTES:,} bytes")
            table = _keyed(tomllib.loads(data.decode("utf-8-sig")), _KEYS)
            topics = table.pop("caution", [])
            if not isinstance(topics, list) or not all(isinstance(t, dict) for t in topics):
                raise HeadselError("start each caution with [[caution]], in double brackets")
            topics = [_keyed(_placed(t, "[[caution]]"), Caution._fields) for t in topics]
            return cls(**table, cautions=[_caution(**topic) for topic in topics])
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise HeadselError(f"{path}: not valid TOML: {error}. {_SYNTAX}") from None
        except OSError as error:
            raise HeadselError(f"cannot read the rules in {path}: {error.strerror}") from None
        except UnicodeDecodeError:
            raise HeadselError(f"{path}: save the rules file as UTF-8") from None
        except HeadselError as error:
            raise HeadselError(f"{path}: {error}") from None


def _one_of(typed: object, known: Sequence[str], what: str) -> str:
    """The known name, however its letter case and its spaces were typed."""
    for name in known:
        if re.fullmatch(re.sub("[ _]", "[-_ ]?", name), str(typed).lower()):
            return name
    raise HeadselError(f"unknown {what} {typed!r:.40}; choose from {', '.join(known)}")


def _keyed(table: Mapping[str, Any], known: Sequence[str]) -> dict[str, Any]:
    keyed = {_one_of(key, known, "key"): value for key, value in table.items()}
    if len(keyed) < len(table):
        raise HeadselError(f"a key is given twice, among {', '.join(table)}")
    return keyed


def _placed(table: Mapping[str, Any], title: str) -> Mapping[str, Any]:
    """TOML gives a table every line below its title, so a rule added at the end goes astray."""
    if astray := [key for key in table if key in _KEYS]:
        raise HeadselError(f"move {astray[0]} to the top of the file: it is now part of {title}")
    return table


def _caution(words: object = (), message: object = "") -> Caution:
    if not isinstance(message, str) or not message.strip():
        raise HeadselError('each caution needs a message, such as message = "Name no victim."')
    if not (phrases := _phrases(words, "words")):
        raise HeadselError('each caution needs words, such as words = ["minor"]')
    return Caution(phrases, message)


def _spellings(table: object) -> dict[str, str]:
    values = _placed(table, "[spellings]").values() if isinstance(table, Mapping) else ()
    if not isinstance(table, Mapping) or not all(isinstance(right, str) for right in values):
        raise HeadselError('under [spellings], write one "wrong" = "right" a line, both in quotes')
    _phrases([*table, *table.values()], "spellings")
    if both := [right for right in values if right in table]:
        raise HeadselError(f"spellings offers {both[0]!r:.40}, and avoids it too")
    return {wrong.strip(): right.strip() for wrong, right in table.items()}


def _examples(listed: object, style: object) -> tuple[str, ...]:
    if not isinstance(style, str):
        raise HeadselError('style must be a line in quotes, such as style = "Use present tense."')
    if not isinstance(listed, list | tuple) or not all(isinstance(one, str) for one in listed):
        raise HeadselError('examples must be a list of headlines, such as ["Rain shuts schools"]')
    if len(style) + sum(map(len, listed)) > _MAX_STYLE:
        raise HeadselError(f"style and examples may have at most {_MAX_STYLE:,} characters in all")
    return tuple(" ".join(one.split()) for one in listed if one.strip())


def _phrases(listed: object, name: str) -> tuple[str, ...]:
    if not isinstance(listed, list | tuple):
        raise HeadselError(f'{name} must be a list of words, such as ["shocking"]')
    for phrase in listed:
        if not isinstance(phrase, str) or not WORD.search(phrase):
            raise HeadselError(f"{name} has {phrase!r:.40}, which is no word")
    return tuple(listed)
