"""A headline that its body repeats, where it would vouch for itself."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate, islice, pairwise

import regex

from headsel.text.layout import FULL_STOP, Span, bylines, frames_title, phrases
from headsel.text.lists import word_classes
from headsel.text.words import WORD, find_words, fold, fold_all, folded_words
from headsel.text.wrapping import has_ended, runs_on

_BAR = r"(?:[|»>•·(){}\[\]–—]|:(?!\d)|\s-+\s|\s[/~]\s)"  # parts a title from a tag or a site's name
_PARTS = re.compile(_BAR)
_OPENING = re.compile(rf"[\n\r\u2028]|{FULL_STOP} |[!?] ")
_REST = re.compile(r"([^\n\r\u2028]{0,200})\r?\n?(.{0,60})")  # of a line, and the next one's start
_SIGNS = r"[^\p{L}\p{N}]*"
_BEFORE = regex.compile(rf"(?:.*{_BAR}|\d+\.)?{_SIGNS}")
_AFTER = regex.compile(rf"{_SIGNS}(?:{_BAR}.*|http\S+)?|,? (?:\S+ ){{2}}\d{{4}}\b.*")  # or a date
_STOPPED = re.compile(r"(?:(?<!\.)\.|[।॥۔෴᱾])[\s\u200c’”\"')]*$")
_GLUE = re.compile(
    r"\u200c?(?: ?(?:[:|–—]|- )|!|\.\.+|…)\s*+(?![a-z])| (?=(?:The|An?) [a-z])|[”’\"] (?=[A-Z])"
)
_RUNS_ON = re.compile(r",? ?[a-z\u0900-\u0963\u0970-\u0dff]")
_FEWEST, _MOST, _MOST_BESIDE = 3, 20, 14  # words: of a title that is no chance match, and beside it
_EXTRA, _REACH = 110, 300  # characters: beside a title, and looked at on either side
_SLACK = 8  # characters, of closing signs
_MOST_PLACES = 5000  # which bounds the time on a text that is all headline
_REWORDED = 0.7  # of its words, which an edited headline still shares with the old one


def may_repeat(text: str, headline: str, cut: bool) -> bool:
    """Whether its ends have the headline, or its short lines most of it. This spares folding."""
    if not headline:
        return False
    reach, core = len(headline) + _EXTRA, max(_PARTS.split(headline), key=len).strip(" .!।") or " "
    top, end = text[:reach].replace(core.upper(), core), text[-len(core) - _SLACK :]
    _, is_on_top, rest = top.partition(core)
    if not cut and (core in end or (is_on_top and not _RUNS_ON.match(rest))):
        return True
    lines = " ".join(line.strip() for line in text.split("\n") if len(line) <= reach).lower()
    words = core.lower().split() if lines else []
    probes = [f"{a[-4:]} {b[:3]}" for a, b in pairwise(words)] or [w[1:4] or w for w in words]
    return bool(probes) and 3 * sum(map(lines.__contains__, probes)) >= 2 * len(probes)


def repeats(text: str, headline: str, cut: bool, *, joined: bool) -> Iterator[Span]:
    """Where it stands as a heading; once wrapped lines are `joined`, also run into other text.

    One that may have been `cut` from the story is a repeat only as a line with no full stop.
    """
    for start, end, size in islice(_places(text, headline), _MOST_PLACES):
        back = max(start - _REACH, 0)
        first = max((stop.end() for stop in _OPENING.finditer(text, back, start)), default=back)
        before, (after, below) = text[first:start], _REST.findall(text, end, end + _REACH)[0]
        line, last = text[first:end] + after, end + len(after)
        opens_line = not first or text[first - 1] in "\n\r\u2028"
        beside = len(WORD.findall(f"{before} {after}"))
        is_short, is_tagged = beside <= min(_MOST_BESIDE, 4 * size), _BEFORE.fullmatch(before)
        is_framed = is_short and frames_title(line) and not frames_title(headline)
        is_bare = is_short and is_tagged and _AFTER.fullmatch(after) and not _STOPPED.search(line)
        if not joined:
            above = text[back:first].removesuffix("\n").rpartition("\n")[2].strip()
            goes_on = below.strip() and (_PARTS.match(below) or runs_on(line, below.lstrip()))
            is_apart = not goes_on and (not above or has_ended(above) or bylines(above))
            if opens_line and is_bare and is_apart and not is_framed:
                yield first, last
        elif is_framed or (opens_line and (is_bare or not (beside or cut or size > _MOST))):
            yield first, last
        elif is_tagged and _FEWEST <= size <= _MOST and not cut:
            is_top, is_end = opens_line and start < _EXTRA, len(text) - last < 4 and not beside
            if is_top and (glue := _GLUE.match(after)):
                yield first, end + glue.end()
            elif is_end and is_bare:
                yield first, last
            elif (is_top or is_end) and _STOPPED.match(after[:1]):
                others = text[back:first] + text[end : end + _REACH]
                if _is_heading(text[start:end], others):
                    yield first, end + 1


def _places(text: str, headline: str) -> Iterator[tuple[int, int, int]]:
    """The start, end and number of words of each match of its letters, or its longest part's."""
    found = find_words(text)
    keys = list(map(_key, fold_all([word for word, _, _ in found])))
    bounds, letters = [0, *accumulate(map(len, keys))], "".join(keys)
    whole, part = folded_words(headline), folded_words(max(_PARTS.split(headline), key=len))
    wanted = (re.escape(_key("".join(words))) for words in (whole, part if part[1:] else whole))
    for match in re.finditer("|".join(wanted), letters) if whole else ():
        first, past = (bisect_left(bounds, place) for place in match.span())
        if (bounds[first], bounds[past]) == match.span():
            yield found[first][1], found[past - 1][2], past - first


def _key(word: str) -> str:
    return word.replace("'", "").replace(",", "")


def _is_heading(sentence: str, others: str) -> bool:
    """Whether a paragraph's sentence with the headline's very words is no part of the story.

    An editor may take the story's own lead as the headline. That has a verb with a tense, and the
    sentences around it add to it, where after a heading they tell the same news again.
    """
    words, roles = folded_words(sentence), word_classes("roles")
    if sentence.isupper() and not others.isupper():
        return True
    if any(roles(word) & {"finite", "verb"} or word in phrases("prose") for word in words):
        return False
    retold = [word[:4] in fold(others) for word in words]
    return retold[0] and 2 * sum(retold) >= len(words)


def reworded(text: str, headline: str) -> list[Span]:
    """The first line, if it is the headline as it stood before an editor changed a word or two."""
    line = text[: max(text.find("\n", 0, len(headline) + _REACH), 0)]
    if not line or _STOPPED.search(line):
        return []
    theirs, ours = set(folded_words(line)), set(folded_words(headline))
    is_near = ours and len(theirs & ours) >= _REWORDED * max(len(theirs), len(ours))
    return [(0, len(line))] if is_near else []
