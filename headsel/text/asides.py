"""What interrupts a story: hidden text, captions, links to other stories."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from headsel.text.layout import POINTING, any_of

# What a link's text stands between, in the lines that `without_links` takes.
LINK_START, LINK_END = "\ufdd2", "\ufdd3"
_LINK = f"{LINK_START}[^{LINK_START}{LINK_END}]*+{LINK_END}"
_LABEL = rf"(?:[^\s:{LINK_START}]++ ?){{1,3}}+:(?=(?:\s*+\S++){{5}})"  # before a title
_ONLY_LINKS = re.compile(rf"(?:{_LABEL})?(?:[^\w{LINK_START}]*+(?:\d\d?[.)]\s*+)?{_LINK})++\W*+")
_SENTENCE = re.compile(r"[^.][.।][\"”’]?$")
_LONGEST_TEASER = 300

_ASIDE_TAGS = ("aside", "figcaption", "nav", "script")
HIDING_STYLE = re.compile(
    r"(?i)display\s*+:\s*+none|visibility\s*+:\s*+hidden|(?<![\w-])(?:left|text-indent):\s*+-\d{4}"
)
_ASIDE_CLASS = re.compile(
    r"(?:is-)?hidden|hide|d-none|sr-only|visually-?hidden|screen-reader-text"
    r"|(?!(?:has|with|no|tag|category)[-_])(?:.{0,40}[-_])?"
    r"(?:(?:img|image|photo)?caption|also[-_]?read|read[-_]?also|related(?:posts|news)?)(?:[-_].*)?"
)
_SHOWN_WHEN_WIDE = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|inline|grid)")


def is_aside(tag: str, attributes: Mapping[str, str]) -> bool:
    """Whether an HTML element is hidden, a caption, or named as a box of other stories."""
    if not attributes or tag in ("html", "body"):
        return tag in _ASIDE_TAGS
    classes = attributes.get("class", "").lower()
    return (
        tag in _ASIDE_TAGS
        or "hidden" in attributes
        or attributes.get("aria-hidden") == "true"
        or attributes.get("role") == "complementary"
        or bool(HIDING_STYLE.search(attributes.get("style", "")))
        or (
            any(map(_ASIDE_CLASS.fullmatch, classes.split()))
            and not _SHOWN_WHEN_WIDE.search(classes)
        )
    )


def is_also_read(line: str) -> bool:
    """Whether a line only sends the reader to another story, by a language's `layout.toml`.

    >>> is_also_read("ఇదీ చదవండి: మిర్చి ధర పతనం"), is_also_read("Related cases are pending.")
    (True, False)
    """
    return len(line) <= _LONGEST_TEASER and bool(_patterns()[0].match(line))


def without_links(lines: Iterable[tuple[str, bool]]) -> Iterator[str]:
    """Each line less its pointers to other stories. A line comes with whether it is a list's item.

    A link within a sentence is prose, and so is a whole sentence that is a link, unless cued.
    """
    cued = False
    for line, is_item in lines:
        if LINK_START in line:
            line = _patterns()[1].sub("", line)
        text = unmarked(line).strip()
        if not text:
            yield ""
        elif is_also_read(text):
            cued = bool(_patterns()[0].fullmatch(text))
            yield ""
        elif (cued and is_item and not _SENTENCE.search(text)) or (
            _ONLY_LINKS.fullmatch(line) and (cued or not _SENTENCE.search(text))
        ):
            yield ""
        else:
            cued = False
            yield text


def unmarked(line: str) -> str:
    """The line with its links as plain text."""
    return line.replace(LINK_START, "").replace(LINK_END, "")


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A cue that opens a line; and a cue with its link, between sentences or in brackets."""
    cue, sign = rf"{any_of('also_read')}\s*+", rf"{POINTING}[-:.>\s]*+"
    start = r"(?:^[^\w\ufdd2\"“‘']{0,6}|(?<=[.!?।])\s?|[(\[]\s?)"
    linked = rf"{cue}{sign}{_LINK}|{cue}{_LINK}\W*+$|(?={LINK_START}{cue}{sign}){_LINK}"
    return (
        re.compile(rf"[^\w\"“‘']{{0,6}}{cue}(?:{sign}|[.!)\]]*+$)", re.IGNORECASE),
        re.compile(rf"{start}(?:{linked})(?:[\s|,]*+{_LINK}(?=\W*+$))?[)\]]?\.?", re.IGNORECASE),
    )
