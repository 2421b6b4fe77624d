"""What a paper prints around a story: footers, links to other stories, bylines and datelines.

The phrases come from every language's `layout.toml`, whose lists are described in `en/`'s.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from headsel.languages import FOLDER, read_table

Span = tuple[int, int]
STOPPED = re.compile(r"(?:(?<!\.)\.|[।॥۔෴᱾])[\s\u200c’”\"')]*$")

_SIGNS = r" \t#*_>•👉➡▶►(\["
_DECORATION = f"[{_SIGNS}]{{0,8}}+"
_AFTER_SENTENCE = r"(?<=[.!?।॥۔…\]”])"
_FULL_STOP = r"(?:(?<=[^\s.]{4})\.|।)(?= )"  # too long a word for an abbreviation
# "Police held a reporter." is no credit.
_PROSE = re.compile(r"^[^,]*\.\s*$|^[^(]* (?!and |by\b|on\b|updated|report|corresp)[a-z]+ ")
_JOINERS = "[\u200c\u200d]?"
_LAST_CHARACTERS, _FIRST_CHARACTERS = 250, 3000


@cache
def phrases(name: str) -> tuple[str, ...]:
    """One list, merged over the languages."""
    if name == "also_read":
        lines = (p.read_text("utf-8").splitlines() for p in sorted(FOLDER.glob("*/also_read.txt")))
        return tuple(line for own in lines for line in own if line.strip() and line[0] != "#")
    return tuple(phrase for table in _tables() for phrase in table.get(name, ()))


@cache
def _tables() -> list[dict[str, list[str]]]:
    return [read_table(path) for path in sorted(FOLDER.glob("*/layout.toml"))]


def _any_of(name: str) -> str:
    """A pattern for a list's phrases, in which a star stands for a title or a site."""
    spelt = {unicodedata.normalize(form, p) for p in phrases(name) for form in ("NFC", "NFD")}
    spelt |= {p.replace("\u09af\u09bc", "\u09df").replace("\u09a1\u09bc", "\u09dc") for p in spelt}
    spelt |= {p.replace("\u0922\u093c", "\u095d") for p in spelt}
    patterns = (
        " .{1,300}? ".join(map(re.escape, phrase.split(" * "))).replace(r"\ ", f"{_JOINERS} ")
        for phrase in sorted(spelt, key=lambda phrase: (-len(phrase), phrase))
    )
    return f"(?i:{'|'.join(patterns) or '(?!)'}){_JOINERS}"


@cache
def _footers() -> tuple[re.Pattern[str], ...]:
    """On the first line, on a later one, and after the last sentence."""
    # Words in lower case after the phrase, and a full stop, make it prose.
    footer = rf"{_DECORATION}{_any_of('footers')}(?![^\s:.…»→“\"])(?! [a-z]+ [a-z]+\b.*\.\s*$)"
    # Looking at one letter first is quicker than trying each phrase.
    letters = {case(phrase[0]) for phrase in phrases("footers") for case in (str.lower, str.upper)}
    footer = rf"(?=[{''.join(sorted(letters))}{_SIGNS}]){footer}"
    return (
        re.compile(rf"{footer}.{{0,300}}$", re.MULTILINE),
        re.compile(rf"\n({footer}.{{0,300}}$)", re.MULTILINE),
        re.compile(rf"[.!?।॥۔…\]”]({footer}.{{0,300}})\s*\Z"),
    )


def footers(text: str) -> Iterator[Span]:
    """What a feed adds to each story: "The post TITLE appeared first on SITE.\""""
    first, later, last = _footers()
    if opening := first.match(text):
        yield opening.span()
    for found in later.finditer(text):
        yield found.span(1)
    if closing := last.search(text, max(len(text) - _LAST_CHARACTERS, 0)):
        yield closing.span(1)


@cache
def _link() -> re.Pattern[str]:
    cue = rf"{_DECORATION}{_any_of('also_read')}[ *]*(?:[:ः|–—…]|-(?![a-z]))"
    bullets = r"(?:\s*\n[ \t]*[-•*] .{1,250}$)*"
    return re.compile(
        rf"^{cue}(?:.{{0,250}}?(?:$|{_FULL_STOP})){bullets}"
        rf"|{_AFTER_SENTENCE}{cue}(?:(?!{_FULL_STOP} *\S).){{0,250}}$",
        re.MULTILINE,
    )


def links(text: str) -> list[Span]:
    """Pointers to other stories: "Also read: TITLE"."""
    return [found.span() for found in _link().finditer(text)] if _link_hint(text) else []


def _link_hint(text: str) -> bool:
    return any(map(text.__contains__, _link_words()))


@cache
def _link_words() -> set[str]:
    """How the phrases' last words go on, which is far quicker to look for than the phrases."""
    lasts = {phrase.split()[-1].lower() for phrase in phrases("also_read")}
    return {w for last in lasts for w in (last[1:4], last[1:4].upper()) if last.isascii()} | {
        last[:1] if "\u093c" in last or "\u09bc" in last else last[:3]
        for last in lasts
        if not last.isascii()
    }


@cache
def _title_cue() -> re.Pattern[str]:
    opening = rf"^{_DECORATION}(?:{_any_of('also_read')}|{_any_of('footers')})(?! ?[a-z])"
    return re.compile(rf"{opening}|(?<![a-zA-Z]){_any_of('around_title')}")


def frames_title(line: str) -> bool:
    """Whether it has a phrase that sites put beside a story's title."""
    return bool(_title_cue().search(line))


@cache
def _byline() -> re.Pattern[str]:
    word = r"[^\s,:।|()]{1,25}"
    name = r"[A-Z][\w.'’-]{0,20}+"
    aside = r"(?: ?\([^()\n]{1,80}\))?"
    place = rf"(?:{_any_of('before_place')} )?{word}"
    cue = _any_of("bylines")
    date = rf"(?:{word} \d\d?|\d\d? {word})"
    credit = rf"(?:(?:{word} ){{0,3}}{cue}|{word} ?\((?:{word} )?{cue}\))"
    beside = rf"{word}(?: {word}){{0,2}}{aside}"
    end = r" ?(?:[:ः।॥|]|[-–—] |\.(?= )|\.?[ \t\r]*$)"
    kinds = (
        rf"(?:{beside} ?[,|/] ?){{0,2}}{credit}{aside}(?: ?[,|/] ?{beside}){{0,2}}?{end}",
        rf"\A(?:{word}(?: {word}){{0,2}}, ?)?{place}{aside} ?[ः।](?=\s*\S)",  # इंदौर।
        rf"{_any_of('before_author')} ?{name}(?:(?: | and |, | \| ){name}){{1,7}}+(?<!\.)[ \r]*$",
        rf"{_any_of('credits')} ?[:ः–-].{{1,60}}$",
        rf"[A-Z]{{3,20}}(?: [A-Z]{{2,20}}){{0,2}}(?:, {beside}){{0,2}}{aside} ?(?:[–—]|--?) ",
        rf"{word}(?: {word})?, ?{date}(?:,? \d{{4}})?(?:{aside} ?(?:[:ः।–—]|- |$)| \({word}\))",
    )
    return re.compile(rf"^[ \t(]{{0,8}}(?:{'|'.join(kinds)})", re.MULTILINE)


def bylines(text: str) -> list[Span]:
    """Who wrote the story, and where and when, as the lines near its top may say."""
    top = text if len(text) <= _FIRST_CHARACTERS else text[:_FIRST_CHARACTERS] + "…" * 100
    return [found.span() for found in _byline().finditer(top) if not _PROSE.search(found[0])]
