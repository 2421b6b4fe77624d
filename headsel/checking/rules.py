"""A desk's own rules for headlines, and the file that holds them."""

import os
import tomllib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from headsel.errors import HeadselError
from headsel.text.words import WORD

_MAX_BYTES = 2**20


class Caution(NamedTuple):
    """What to tell the editor when a story has one of these words or phrases."""

    words: Sequence[str]
    message: str


@dataclass(frozen=True)
class Rules:
    """A desk's rules. A word also matches its inflected forms, and `word*` all that start so.

    Attributes:
        max_chars: the longest headline, in written characters.
        banned: words and phrases that no headline may have.
        cautions: a (words, message) pair for each topic that needs care.
    """

    max_chars: int | None = None
    banned: Sequence[str] = ()
    cautions: Sequence[Caution] = ()

    def __post_init__(self) -> None:
        limit = self.max_chars
        if limit is not None and (type(limit) is not int or limit < 1):
            raise HeadselError(f"max_chars must be a whole number from 1 up; got {limit!r:.40}")
        if not all(isinstance(message, str) and message.strip() for _, message in self.cautions):
            raise HeadselError('each caution needs a message, such as message = "Name no victim."')
        cautions = [Caution(_phrases(words, "words"), text) for words, text in self.cautions]
        if not all(caution.words for caution in cautions):
            raise HeadselError('each caution needs words, such as words = ["minor"]')
        object.__setattr__(self, "banned", _phrases(self.banned, "banned"))
        object.__setattr__(self, "cautions", tuple(cautions))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a TOML file with any of `max_chars`, `banned` and `[[caution]]` tables."""
        try:
            with Path(path).open("rb") as file:
                data = file.read(_MAX_BYTES + 1)
            if len(data) > _MAX_BYTES:
                raise HeadselError(f"a rules file may have at most {_MAX_BYTES:,} bytes")
            table = tomllib.loads(data.decode("utf-8-sig"))
            _check_keys(table, ("max_chars", "banned", "caution"))
            topics = table.get("caution", [])
            if not isinstance(topics, list) or not all(isinstance(t, dict) for t in topics):
                raise HeadselError("start each caution with [[caution]], in double brackets")
            for topic in topics:
                _check_keys(topic, ("words", "message"), " in a [[caution]]")
            cautions = [Caution(t.get("words", []), t.get("message", "")) for t in topics]
            return cls(table.get("max_chars"), table.get("banned", ()), cautions)
        except OSError as error:
            raise HeadselError(f"cannot read the rules in {path}: {error.strerror}") from None
        except UnicodeDecodeError:
            raise HeadselError(f"{path}: save the rules file as UTF-8") from None
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise HeadselError(f"{path} is not valid TOML: {error}") from None
        except HeadselError as error:
            raise HeadselError(f"{path}: {error}") from None


def _check_keys(table: dict[str, Any], known: Collection[str], where: str = "") -> None:
    for key in table:
        if key not in known:
            raise HeadselError(f"unknown key {key!r:.40}{where}; the keys are {', '.join(known)}")


def _phrases(listed: object, name: str) -> tuple[str, ...]:
    if not isinstance(listed, list | tuple):
        raise HeadselError(f'{name} must be a list of words, such as ["shocking"]')
    for phrase in listed:
        if not isinstance(phrase, str) or not WORD.search(phrase):
            raise HeadselError(f"{name} has {phrase!r:.40}, which is no word")
    return tuple(listed)
