"""The story in a body: what scorers, drafts, the check and training all read.

Wrapped lines are joined. A feed's footer goes, and so does a line that only repeats the headline,
which would otherwise vouch for itself.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from headsel.text import layout
from headsel.text.layout import STOPPED, Span
from headsel.text.words import WORD, folded_words
from headsel.text.wrapping import ENDED, OPEN_BREAK, runs_on, soft_breaks

T = TypeVar("T")
_SEPARATOR = re.compile(r"[|»•·(){}\[\]–—]|:(?!\d)|\s-+\s|\s[/~]\s")
_LONGEST_TAG, _LONGEST_FRAME = 6, 14  # words beside a title
_SHORTEST_TITLE, _LONGEST_TITLE = 4, 20  # words; outside these, a match may be the story itself
_REWORDED = 0.7  # of its words, which an edited headline still shares with the old one
_GLUE = re.compile(r" ?(?:[:|–—]|- )\s*(?![a-z\s])| (?=(?:The|An?) [a-z])")
_MOST_EXTRA, _RETYPED = 110, 12  # characters that may be beside a title, and within it
_MOST_LINES, _MOST_PARTS = 8, 12  # of a title
_SPACE = re.compile(r"\s*")


class Story(NamedTuple):
    """`text` is the story. Each of `shifts` records how one round of edits moved it."""

    text: str
    shifts: tuple[tuple[list[int], list[int]], ...] = ()

    def in_body(self, span: Span) -> Span:
        """Where a stretch of the story stands in the body as it was given."""
        start, last = span[0], span[1] - 1
        for places, by in reversed(self.shifts):
            start += by[bisect_right(places, start) - 1]
            last += by[bisect_right(places, last) - 1]
        return start, last + 1

    def edited(self, edits: Iterable[tuple[int, int, str]]) -> "Story":
        """With each (start, end, replacement) made. They come in order."""
        pieces, places, by, done = [], [0], [0], 0
        for start, end, new in edits:
            pieces += [self.text[done:start], new]
            by.append(by[-1] + end - start - len(new))
            places.append(end - by[-1])
            done = end
        if not pieces:
            return self
        shifts = (*self.shifts, (places, by)) if by[-1] else self.shifts
        return Story("".join(pieces) + self.text[done:], shifts)

    def without(self, spans: list[Span]) -> "Story":
        """Whole lines go with the blank ones after them, or at the end, before them."""
        if not spans:
            return self
        text, cuts = self.text, list[tuple[int, int, str]]()
        for start, end in sorted(spans):
            if not start or text[start - 1] == "\n":
                end += len(_SPACE.findall(text, end, end + 200)[0])
            if cuts and start <= cuts[-1][1]:
                start, end = cuts[-1][0], max(end, cuts.pop()[1])
            cuts.append((start, end, ""))
        story = self.edited(cuts)
        return story._replace(text=story.text.rstrip())


def in_body(found: T, story: Story) -> T:
    """A word, phrase, draft or finding from a story, with its `spans` moved into the body."""
    if not story.shifts:
        return found
    item: Any = found
    spans = type(item.spans)(map(story.in_body, item.spans))
    return item._replace(spans=spans) if isinstance(found, tuple) else replace(item, spans=spans)


def unwrapped(body: str) -> Story:
    """A text with its wrapped lines joined, and nothing left out."""
    story = Story(body)
    return story.edited(soft_breaks(body)) if OPEN_BREAK.search(body) else story


def read_story(body: str, headline: str = "", *, links: bool = True, cut: bool = False) -> Story:
    r"""The story that a body tells under this headline.

    Args:
        links: whether pointers to other stories stay, and a heading that is nearly the headline.
            They are no evidence, but they tell a scorer the topic.
        cut: whether the headline may have been cut from the story, so that a full sentence with
            the same words is its source. That is also so if the story has nothing else.

    >>> story = read_story("# GOLD FALLS\n\nGold did not\r\nfall.", "Gold falls")
    >>> story.text, story.in_body((13, 17))
    ('Gold did not fall.', (28, 32))
    """
    story, title = Story(body), _Title(headline, cut)
    if OPEN_BREAK.search(body):
        story = story.without([*title.wrapped_in(body)])
        story = story.edited(soft_breaks(story.text))
    text = story.text
    spans = [*title.lines_in(text), *title.glued_to(text), *layout.footers(text)]
    if not links:
        spans += [*layout.links(text), *title.reworded_in(text)]
    story = story.without(spans)
    if headline and story.text is not body and not WORD.search(story.text):
        if len(headline.split()) < _SHORTEST_TITLE:
            return read_story(body, links=links)
        return story if cut else read_story(body, headline, links=links, cut=True)
    return story


def stories(bodies: Iterable[str], headlines: Iterable[str]) -> list[str]:
    """The text of each story, for learning from or scoring."""
    return [read_story(*pair).text for pair in zip(bodies, headlines, strict=True)]


class _Title:
    """Finds a headline among the lines of its body."""

    def __init__(self, headline: str, cut: bool) -> None:
        self._headline, self._cut = headline, cut
        self._longest = len(headline) + _MOST_EXTRA if headline else 0
        self._probes: list[str] = []

    @cached_property
    def _keys(self) -> set[str]:
        return _keys(self._headline)

    def _shared(self, line: str) -> int:
        """How many of its words a line seems to have. This spares folding nearly every line."""
        self._probes = self._probes or [w[1:4] or w for w in self._headline.lower().split()]
        return sum(map(line.lower().__contains__, self._probes))

    def lines_in(self, text: str) -> Iterator[Span]:
        start, length = 0, len(self._headline)
        shortest, longest = length // 3, self._longest
        middle = self._headline[length // 2 - 3 : length // 2 + 4]
        for line in text.split("\n") if longest else ():
            if shortest < (size := len(line)) <= longest:
                # A longer sentence can only be a footer, which quotes the title as it is.
                is_prose = size > length + _RETYPED and line[-1] in ".।" and middle not in line
                if not is_prose and self._is(line):
                    yield start, start + size
            start += size + 1

    def _is(self, line: str) -> bool:
        if 5 * self._shared(line) < 2 * max(len(self._probes), 1):
            return False
        stopped = STOPPED.search(line[-8:])
        if stopped and len(line) > len(self._headline) + _RETYPED and not layout.frames_title(line):
            return False
        words = folded_words(line)
        whole = _key(words)
        if not any(key in whole for key in self._keys):
            return False
        if whole in self._keys:
            return not (stopped and (self._cut or len(words) > _LONGEST_TITLE))
        if not stopped and not self._keys.isdisjoint(_keys(line)):
            return True
        is_short = len(words) - len(self._probes) <= _LONGEST_FRAME
        return is_short and layout.frames_title(line) and not layout.frames_title(self._headline)

    def glued_to(self, text: str) -> Iterator[Span]:
        """Run into the first or last line, with no stop of its own: "TITLE - The story…\""""
        headline = self._headline.strip()
        opens, closes = text.startswith(headline), text.endswith(headline)
        if (opens or closes) and len(headline.split()) >= _SHORTEST_TITLE and not self._cut:
            if opens and (glue := _GLUE.match(text, len(headline))):
                yield 0, glue.end()
            rest = text[: -len(headline)]
            if closes and STOPPED.search(rest[-8:]) and not STOPPED.search(headline):
                yield len(rest), len(text)

    def reworded_in(self, text: str) -> Iterator[Span]:
        """On the first line, as it stood before an editor changed a word or two."""
        line = text[: max(text.find("\n", 0, self._longest), 0)]
        if line and not self._cut and not STOPPED.search(line[-8:]):
            theirs, ours = set(folded_words(line)), set(folded_words(self._headline))
            if ours and len(theirs & ours) >= _REWORDED * max(len(theirs), len(ours)):
                yield 0, len(line)

    def wrapped_in(self, text: str) -> Iterator[Span]:
        """Over several lines, or on one so full that it would be joined to the next."""
        lines, start = [*text.split("\n"), ""] if self._longest else [], 0
        for n, line in enumerate(lines):
            if 0 < len(line) <= self._longest and 2 * self._shared(line) >= len(line.split()) > 0:
                before = lines[n - 1].rstrip()
                if not before or ENDED.search(before[-6:]) or layout.bylines(before):
                    yield from self._run(lines[n : n + _MOST_LINES], start)
            start += len(line) + 1

    def _run(self, lines: list[str], start: int) -> Iterator[Span]:
        read, end, found = "", start - 1, 0
        for line, following in pairwise(lines):
            read, end = read + _key(folded_words(line[: self._longest])), end + len(line) + 1
            if not line.strip() or not any(key.startswith(read) for key in self._keys):
                break
            goes_on = following.strip() and runs_on(line, following.lstrip())
            if read in self._keys and not (goes_on or STOPPED.search(line)):
                found = 0 if _SEPARATOR.match(following) else end
        if found:
            yield start, found
        elif self._is_heading(*lines[:2]):
            yield start, start + len(lines[0])

    def _is_heading(self, line: str, following: str) -> bool:
        if ENDED.search(line[-6:]) or not following.strip() or layout.frames_title(line):
            return False
        goes_on = _SEPARATOR.match(following) or runs_on(line, following.lstrip())
        return not goes_on and self._is(line)


def _key(words: list[str]) -> str:
    return "".join(words).replace("'", "").replace(",", "")


def _keys(title: str) -> set[str]:
    """Its letters, with and without the short parts at its ends: a topic tag, or a site's name."""
    parts = [words for part in _SEPARATOR.split(title) if (words := folded_words(part))]
    keys = {_key([word for part in parts for word in part])}
    for first in range(min(3, len(parts)) if len(parts) <= _MOST_PARTS else 0):
        for last in range(max(first, len(parts) - 4), len(parts)):
            kept = [word for part in parts[first : last + 1] for word in part]
            left = map(len, [*parts[:first], *parts[last + 1 :]])
            if len(kept) > 1 and max(left, default=0) <= min(_LONGEST_TAG, len(kept)):
                keys.add(_key(kept))
    return keys - {""}
