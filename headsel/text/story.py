"""The story in a body: what scorers, drafts, the check and training all read.

Wrapped lines are joined. A feed's footer goes, and so does a line that only repeats the headline,
which would otherwise vouch for itself.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from headsel.text import layout
from headsel.text.layout import Span
from headsel.text.repeats import may_repeat, repeats, reworded
from headsel.text.words import WORD
from headsel.text.wrapping import OPEN_BREAK, soft_breaks

T = TypeVar("T")
_SHORTEST_TITLE = 4  # words; a body that is only a shorter one is its own story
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
            if not start or text[start - 1].isspace():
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
    story, is_repeated = Story(body), may_repeat(body, headline, cut)
    if OPEN_BREAK.search(body):
        if is_repeated:  # a heading may be so long that it would be joined to the next line
            story = story.without([*repeats(body, headline, cut, joined=False)])
        story = story.edited(soft_breaks(story.text))
    text = story.text
    spans = [*layout.footers(text)]
    if is_repeated:
        spans += repeats(text, headline, cut, joined=True)
    if not links:
        spans += layout.links(text) + ([] if cut else reworded(text, headline))
    story = story.without(spans)
    if headline and story.text is not body and not WORD.search(story.text):
        if len(headline.split()) < _SHORTEST_TITLE:
            return read_story(body, links=links)
        return story if cut else read_story(body, headline, links=links, cut=True)
    return story


def stories(bodies: Iterable[str], headlines: Iterable[str]) -> list[str]:
    """The text of each story, for learning from or scoring."""
    return [read_story(*pair).text for pair in zip(bodies, headlines, strict=True)]
