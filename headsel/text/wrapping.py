"""Which line breaks only wrap a long line, as e-mail, a PDF or a text editor leaves them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from statistics import median_high

from headsel.text.layout import bylines, frames_title, phrases
from headsel.text.lists import cues
from headsel.text.numerals import parts_in
from headsel.text.words import WORD, fold

# A text with no line that stops short of a full stop just above another is not wrapped.
OPEN_BREAK = re.compile(r"\n(?:(?<![\n.।]\n)(?<![\n.।]\r\n)(?=[ \t]*\S)|(?=\d))")
_ENDED = re.compile(r"[.!?؟।॥۔෴᱾:…][\u200c’”\"')]*$")

_NARROWEST, _WIDEST, _RAGGED = 28, 132, 20  # columns
_SLACK = 6  # columns that a line in mid-sentence may leave unused
_SURE = 3  # such lines show that a text is wrapped
_BULLET = re.compile(r"[•●▪◆■►➤]|[*#>]+ |([-–—]|\(?\d\d?[.)]) ")
_HYPHENED = re.compile("[a-zA-Z0-9]-$")
_FIRST_PIECE = re.compile(r"[^ \t]*")


def soft_breaks(text: str) -> Iterator[tuple[int, int, str]]:
    """The start and end of each such break with its white space, and what it stands for."""
    raw = text.split("\n")
    lines, starts = [line.rstrip() for line in raw], [0, *accumulate(len(n) + 1 for n in raw)]
    rests = (b.lstrip("> \t") if a.startswith(">") else b.lstrip() for a, b in pairwise(lines))
    pairs = {n: (lines[n], rest) for n, rest in enumerate(rests) if lines[n] and rest.strip()}
    unended = {n for n, (line, _) in pairs.items() if not has_ended(line)}
    if not unended:
        return
    width = _width(lines, [len(lines[n]) for n in unended])
    full = {n for n in pairs if width and len(lines[n]) <= width < _reach(*pairs[n])}
    evidence = len(full & unended) if re.search("[.!?।॥۔؟]", text) else 0
    in_list, opens = False, True
    for n, line in enumerate(lines):
        if n not in pairs:
            in_list, opens = False, True
            continue
        following = pairs[n][1]
        in_list = in_list or (opens and bool(_BULLET.match(line.lstrip())))
        bullet = _BULLET.match(following)
        if bullet and (in_list or not bullet[1] or n not in full or line.endswith(":")):
            soft = False
        elif n in unended and not bullet and runs_on(line, following):
            soft = True
        elif evidence >= _SURE:
            soft = n in full or (n in unended and len(line) <= width < _reach(*pairs[n]) + _SLACK)
        else:
            opener = n in unended and following.split()[0] in phrases("openers")
            soft = bool(evidence) and n in full and not (opener or frames_title(line))
        unsure = n not in full or evidence < _SURE
        if soft and opens and unsure and bylines(line) == [(0, len(line))]:
            soft = False
        if soft and n not in unended and (frames_title(line) or frames_title(following)):
            soft = False  # a footer shares no line with the story
        if soft:
            end = starts[n + 1] + len(lines[n + 1]) - len(following)
            yield starts[n] + len(line), end, "" if _HYPHENED.search(line[-2:]) else " "
        in_list, opens = in_list and soft, not soft


def has_ended(line: str) -> bool:
    """Whether it stops as a sentence does, and not as "Rs." does."""
    last = line[-8:].split()[-1]
    return bool(_ENDED.search(last)) and last not in phrases("never_last")


def _reach(line: str, following: str) -> int:
    """How long the line would be with one more word."""
    return len(line) + 1 + len(_FIRST_PIECE.findall(following[:_WIDEST])[0])


def _width(lines: list[str], unended: list[int]) -> int:
    """The width to which most of the text may be wrapped, or 0. A few lines may be longer."""
    lengths = list(map(len, lines))
    width = max(lengths)
    if len(unended) >= _SURE:
        most = median_high(unended) + _RAGGED
        if 3 * sum(length for length in lengths if length > most) < sum(lengths):
            width = max(length for length in lengths if length <= most)
    is_column = len(unended) > 1 and lines[-1].endswith((".", "।"))
    return width if (is_column or width >= _NARROWEST) and width <= _WIDEST else 0


def runs_on(line: str, following: str) -> bool:
    """Whether the words on either side of a break show that one sentence crosses it."""
    last, opening = line.rsplit(maxsplit=1)[-1], WORD.match(following)
    if last.endswith(",") or fold(last) in _listed("never_last"):
        return True
    if not opening:
        return False
    if following[opening.end() :].rstrip() in (".", "।"):  # one word is no paragraph
        return True
    word = fold(opening[0])
    if opening[0].islower() and (line[-1].isascii() or line[-1] in "’”"):
        return following.split()[0].count(".") < 2 and "://" not in following[:9]
    parts = parts_in(None)
    if any(p.number is None for p in parts(word)[:1]) and (last[-1].isdigit() or parts(fold(last))):
        return True
    return not word.isascii() and (word in _listed("never_first") or "negation" in cues(word))


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(map(fold, phrases(name)))
