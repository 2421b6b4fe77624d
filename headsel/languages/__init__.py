"""A language is a folder of data, named for its code. Code asks it for traits, never for its code.

docs/languages.md lists a folder's files.
`und/` has no `language.toml`: it holds what serves the languages that have no folder.
`others.toml` names some of those, and `scripts.toml` gives each script's usual language.
"""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from headsel.errors import HeadselError

FOLDER = Path(__file__).parent
UNDETERMINED = "und"
DEFAULT = "te"  # whose bundled model answers for a language that has none
_GRAMMARS = "none", "partial", "full"


@dataclass(frozen=True, eq=False)
class Language:
    """A language's traits. The defaults describe one that has no folder.

    Attributes:
        name, aliases: what a user may type in place of the code.
        script: the first word of its letters' Unicode names, in any case.
        signs: common words that no other language of its script uses, as `words.toml` writes them.
        normaliser: what makes one word of its spelling variants; see `text/spelling.py`.
        stemmer: "rules" for those in `stemmer.toml`, or the name of a Snowball stemmer.
        check_stemmer: the same for the check alone, where stemming would pick worse words.
        grammar: what `words.toml` covers. "partial" is negation and attribution. With "full", the
            check lacks nothing and drafts shorten a statement.
        usual_length: the written characters past which a headline is long. A syllable is one.
        head_final: whether a phrase comes before its head, and auxiliaries after their verb.
        suffixing: whether words take many endings and join, so that a long start marks a word.
        claim_follows_verb: whether reported words may come after the verb of saying.
        negation_before_verb: whether "not" stands just before the verb, though heads are final.
        capitals: whether a headline opens with a capital.
        before_speaker: what a headline writes between a claim and its speaker.
        labels: its words for "headline", which a chat model may put before one.
        after_kicker: what parts two statements in one headline, where its desks write them so.
        english_models: whether models that were pretrained on English alone can read it.
    """

    code: str
    name: str = ""
    aliases: Sequence[str] = ()
    script: str = ""
    signs: str = ""
    normaliser: str = ""
    stemmer: str = ""
    check_stemmer: str = ""
    grammar: str = "none"
    usual_length: int = 80
    head_final: bool = True
    suffixing: bool = True
    claim_follows_verb: bool = False
    negation_before_verb: bool = False
    capitals: bool = False
    before_speaker: str = ": "
    labels: Sequence[str] = ()
    after_kicker: str = ""
    english_models: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "script", self.script.upper())
        if self.grammar not in _GRAMMARS:
            raise ValueError(f"grammar must be one of {', '.join(_GRAMMARS)}")

    def __reduce__(self) -> tuple[Any, ...]:
        return language, (self.code, self.script)

    def file(self, name: str) -> Path | None:
        """A file of its folder, if it has that one."""
        path = FOLDER / self.code / name
        return path if path.is_file() else None

    def for_script(self, script: str) -> "Language":
        """The language of a word in this script, within a text in this language."""
        return self if script == self.script else written_in(script)[0]


def read_table(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise HeadselError(f"cannot read {path}: {error}") from None


@cache
def tables(name: str) -> dict[str, dict[str, Any]]:
    """The TOML file of this name in each folder that has one, by code."""
    return {path.parent.name: read_table(path) for path in sorted(FOLDER.glob(f"*/{name}.toml"))}


@cache
def languages() -> dict[str, Language]:
    """Those that have a folder, by code, with the default first."""
    found = {}
    for code, traits in sorted(tables("language").items(), key=lambda item: item[0] != DEFAULT):
        try:
            found[code] = Language(code, **traits)
        except (AttributeError, TypeError, ValueError) as error:
            raise HeadselError(f"{FOLDER / code / 'language.toml'}: {error}") from None
    return found


def language(code: str, script: str = "") -> Language:
    """The traits of any code, with a folder or without. `script` is for one that names none.

    >>> language("ta").head_final, language("en").head_final, language("si").grammar
    (True, False, 'none')
    """
    known = _known().get(code)
    if known and known.script and (code != UNDETERMINED or script == known.script):
        return known
    return _bare(code, known.name if known else "", script)


def language_code(name: str) -> str:
    """The code for what a user typed: `TE`, `te-IN` and `Telugu` are all `te`."""
    code = re.split("[-_]", str(name).strip().lower())[0]
    for each in _known().values():
        if code and code in map(str.lower, (each.name, *each.aliases)):
            return each.code
    if not re.fullmatch("[a-z]{2,3}", code):
        raise HeadselError(f"{name!r} is not a language code; give one such as te, ta or en")
    return code


@cache
def written_in(script: str) -> list[Language]:
    """A script's languages, the usual one first."""
    usual = read_table(FOLDER / "scripts.toml").get(script)
    found = [each for each in _known().values() if script and each.script == script]
    return sorted(found, key=lambda each: each.code != usual) or [language(UNDETERMINED, script)]


@cache
def _known() -> dict[str, Language]:
    others = read_table(FOLDER / "others.toml")
    lacking = {code: Language(code, **others[code]) for code in others if code not in languages()}
    return languages() | lacking


@cache
def _bare(code: str, name: str, script: str) -> Language:
    return Language(code, name, script=script)
