"""What a paper prints around a story: footers, links to other stories, bylines and datelines.

The phrases come from every language's `layout.toml`, whose lists are described in `en/`'s.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from headsel.languages import tables

Span = tuple[int, int]

_SIGNS = r" \t#*_>•👉➡▶►(\["
_DECORATION = f"[{_SIGNS}]{{0,8}}+"
_STOPS = r".!?।॥۔…\]”"
FULL_STOP = r"(?:(?<=[^\s.]{4})\.|।)(?= )"  # too long a word for an abbreviation
POINTING = r"[\s*]*+(?:[:ः|»>→👉…–—]|\.\.|-(?![a-z]))"  # from "also read" to the other story
# "Police held a reporter." is no credit.
_PROSE = re.compile(r"^[^,]*\.\s*$|^[^(]* (?!and |by\b|on\b|updated|report|corresp)[a-z]+ ")
_JOINERS = "[\u200c\u200d]?"
# Letters with a nukta, which are also typed as one character, though no normal form has them so.
_WITH_NUKTA = {unicodedata.normalize("NFD", each): each for each in "\u09df\u09dc\u095d"}
_LAST_CHARACTERS, _FIRST_CHARACTERS = 250, 3000


@cache
def phrases(name: str) -> tuple[str, ...]:
    """One list, merged over the languages."""
    return tuple(phrase for table in tables("layout").values() for phrase in table.get(name, ()))


def any_of(name: str) -> str:
    """A pattern for a list's phrases, in which a star stands for a title or a site."""
    spelt = {unicodedata.normalize(form, p) for p in phrases(name) for form in ("NFC", "NFD")}
    for parts, letter in _WITH_NUKTA.items():
        spelt |= {phrase.replace(parts, letter) for phrase in spelt}
    patterns = (
        " .{1,300}? ".join(map(re.escape, phrase.split(" * "))).replace(r"\ ", f"{_JOINERS} ?")
        for phrase in sorted(spelt, key=lambda phrase: (-len(phrase), phrase))
    )
    # Looking at one letter first is quicker than trying each phrase.
    letters = re.escape("".join(sorted({phrase[0] for phrase in spelt})))
    return f"(?i:(?=[{letters}])(?:{'|'.join(patterns)})){_JOINERS}"


@cache
def _footers() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """On a line of its own, and after the story's last words."""
    # Words in lower case after the phrase, and a full stop, make it prose.
    footer = rf"{_DECORATION}{any_of('footers')}(?![^\s:.…»→“\"])(?! [a-z]+ [a-z]+\b.*\.\s*$)"
    return (
        re.compile(rf"\n({footer}.{{0,300}}$)", re.MULTILINE),
        re.compile(rf"[ {_STOPS}](?:(?<! )|(?=The ))({footer}.{{0,300}})\s*\Z"),
    )


def footers(text: str) -> Iterator[Span]:
    """What a feed adds to each story: "The post TITLE appeared first on SITE.\""""
    line, last = _footers()
    for found in line.finditer(f"\n{text}"):
        yield found.start(), found.end() - 1
    if closing := last.search(text, max(len(text) - _LAST_CHARACTERS, 0)):
        yield closing.span(1)


@cache
def _link() -> re.Pattern[str]:
    cue = rf"{_DECORATION}{any_of('also_read')}(?!\s*\n){POINTING}"
    bullets = r"(?:\s*\n[ \t]*[-•*] .{1,250}$)*"
    return re.compile(
        rf"^{cue}(?:.{{0,250}}?(?:$|{FULL_STOP})){bullets}"
        rf"|(?<=[{_STOPS}]){cue}(?:(?!{FULL_STOP} *\S).){{0,250}}$",
        re.MULTILINE,
    )


def links(text: str) -> list[Span]:
    """Pointers to other stories: "Also read: TITLE"."""
    return [found.span() for found in _link().finditer(text)]


@cache
def _title_cue() -> re.Pattern[str]:
    opening = rf"^{_DECORATION}(?:{any_of('also_read')}|{any_of('footers')})(?! ?[a-z])"
    return re.compile(rf"{opening}|(?<![a-zA-Z]){any_of('around_title')}")


def frames_title(line: str) -> bool:
    """Whether it has a phrase that sites put beside a story's title."""
    return bool(_title_cue().search(line))


@cache
def _byline() -> re.Pattern[str]:
    word = r"[^\s,:।|()]{1,25}"
    name = r"[A-Z][\w.'’-]{0,20}+"
    aside = r"(?: ?\([^()\n]{1,80}\))?"
    place = rf"(?:{any_of('before_place')} )?{word}"
    cue = any_of("bylines")
    date = rf"(?:{word} \d\d?|\d\d? {word})"
    credit = rf"(?:(?:{word} ){{0,3}}{cue}|{word} ?\((?:{word} )?{cue}\))"
    beside = rf"{word}(?: {word}){{0,2}}{aside}"
    end = r" ?(?:[:ः।॥|]|[-–—] |\.(?= )|\.?[ \t\r]*$)"
    kinds = (
        rf"(?:{beside} ?[,|/] ?){{0,2}}{credit}{aside}(?: ?[,|/] ?{beside}){{0,2}}?{end}",
        rf"\A(?:{word}(?: {word}){{0,2}}, ?)?{place}{aside} ?[ः।](?=\s*\S)",  # इंदौर।
        rf"{any_of('before_author')} ?{name}(?:(?: | and |, | \| ){name}){{1,7}}+(?<!\.)[ \r]*$",
        rf"{any_of('credits')} ?[:ः–-].{{1,60}}$",
        rf"[A-Z]{{3,20}}(?: [A-Z]{{2,20}}){{0,2}}(?:, {beside}){{0,2}}{aside} ?(?:[–—]|--?) ",
        rf"{word}(?: {word})?, ?{date}(?:,? \d{{4}})?(?:{aside} ?(?:[:ः।–—]|- |$)| \({word}\))",
    )
    return re.compile(rf"^[ \t(]{{0,8}}(?:{'|'.join(kinds)})", re.MULTILINE)


def bylines(text: str) -> list[Span]:
    """Who wrote the story, and where and when, as the lines near its top may say."""
    top = text if len(text) <= _FIRST_CHARACTERS else text[:_FIRST_CHARACTERS] + "…" * 100
    return [found.span() for found in _byline().finditer(top) if not _PROSE.search(found[0])]
