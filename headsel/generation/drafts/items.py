"""An article's opening sentences as items: words, with whatever is written together as one."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np
import regex

from headsel.common.arrays import Array
from headsel.common.caches import word_cache
from headsel.counting import Batch
from headsel.languages import Language
from headsel.text.language import script_of
from headsel.text.layout import Span, bylines, links, phrases
from headsel.text.lists import cues, word_classes
from headsel.text.punctuation import Mark, has, marks_in
from headsel.text.structure import Structure
from headsel.text.words import fold

WORDS_READ = 260  # the news is near the top; the sentence that passes this is read to its end
_LONGEST_SENTENCE = 120
LONGEST = 40  # words, for a statement that cannot be shortened, or has no full stop
_LONGEST_LINK = 300  # characters
# Words that a statement cannot lose and stay true.
GUARDS = frozenset({"negation", "local_negation", "denial", "condition", "modal", "qualifier"})
GUARDS |= {"reporting", "alleging", "hearsay"}
_SIGN_BEFORE = regex.compile(r"[‘“«\"']*(?:(?<![\w\p{Pd}])[-−+±<>~])?(?:\p{Sc}\s?)?$")
_SIGN_AFTER = regex.compile(r"\u200c*(?:\s?[%‰°]|\+|\s?\p{Sc}(?!\s?\d))?[’”»\"']*")
_JOINS = re.compile(r"\u200c*[-.:/%°’”'\"&+]?")  # 6:30, రూ.20, ‘సుప్రీం’కు
_OPENS = re.compile(r"[‘“«]|(?:^|[\s:.])[\"']$")
_CLOSES = re.compile(r"[’”»]|^[.!?,\u200c]*[\"']")


@dataclass(frozen=True, slots=True)
class Item:
    text: str
    spans: tuple[Span, ...]
    gap: str  # what the article writes between this and the next
    roles: frozenset[str]
    chances: tuple[tuple[int, float], ...]  # for each of its words, the term and its chance
    quoted: bool = False

    def is_a(self, *roles: str) -> bool:
        return not self.roles.isdisjoint(roles)

    def rewritten(self, text: str) -> "Item":
        """With the roles of its new wording, and every guard of its old one."""
        return replace(self, text=text, roles=roles_of(fold(text)) | (self.roles & GUARDS))


@dataclass(frozen=True, slots=True)
class Sentence:
    items: list[Item]
    paragraph: int
    caption: bool  # a line with no full stop and no final verb, which may be a subheading
    opens_story: bool  # it follows a dateline
    language: Language  # its article's


def any_is(items: Iterable[Item], *roles: str) -> bool:
    return any(item.is_a(*roles) for item in items)


@cache
def _roles_in(language: Language) -> Callable[[str], frozenset[str]]:
    return word_cache(2**16)(partial(roles_of, language=language))


def roles_of(word: str, language: Language | None = None) -> frozenset[str]:
    """A folded word's cues and roles."""
    number = {"number"} if word[0].isdigit() else set()
    return cues(word, language) | word_classes("roles", language)(word) | number


@word_cache(2**12)
def noun_for(verb: str) -> str | None:
    return min(word_classes("nouns")(fold(verb)), default=None)


def read_sentences(
    batch: Batch, structure: Structure, chances: Array, article: int, language: Language
) -> Iterator[Sentence]:
    """One article's, without datelines and bracketed asides. `chances` are the batch's tokens'."""
    tokens, text = batch.tokens, batch.tokens.readable[article]
    first, last = tokens.offsets[article : article + 2].tolist()
    read = slice(first, min(last, first + WORDS_READ + _LONGEST_SENTENCE))
    starts = [*tokens.starts[read.start : min(last, read.stop + 1)].tolist(), len(text)]
    roles = [_roles_in(language)(tokens.words[word]) for word in tokens.ids[read].tolist()]
    dateline = _spared(
        structure.dateline[read] | _within(bylines(text), tokens.starts[read]), roles
    )
    link = _within(links(text[: starts[-1] + _LONGEST_LINK]), tokens.starts[read]).tolist()
    aside = _spared(structure.bracketed[read], roles)
    stops = has(structure.after[read], Mark.STOP | Mark.EXCLAMATION | Mark.QUESTION).tolist()
    columns = zip(
        tokens.ends[read].tolist(),
        (structure.sentence.remaining[read] == 0).tolist(),
        stops,
        zip(batch.term_of_token[read].tolist(), chances[read].tolist(), strict=True),
        strict=True,
    )
    items: list[Item] = []
    paragraph, quoted, opens_story = 0, False, False
    gap = text[: starts[0]]
    for i, (end, closes, stopped, chance) in enumerate(columns):
        quoted = quoted or bool(_OPENS.search(gap))
        before, gap, is_last = gap, text[end : starts[i + 1]], first + i + 1 == last
        if dateline[i] or link[i]:
            opens_story |= not link[i]
        elif aside[i]:
            if items:
                items[-1] = replace(items[-1], gap=re.sub(r"[()\[\]]", "", gap) or ")")
        else:
            start, past = _with_signs(text, starts[i], end, before, gap)
            spans, after = ((start, past),), gap[past - end :]
            item = Item(text[start:past], spans, after, roles[i], (chance,), quoted)
            glued = items and (items[-1].gap == ")" or _JOINS.fullmatch(items[-1].gap))
            ranked = (
                before.strip("\u200c") == " " and item.is_a("title") and any_is(items[-1:], "rank")
            )
            items.append(_joined(items.pop(), item, text) if glued or ranked else item)
        quoted = quoted and not _CLOSES.search(gap)
        new_line = gap != " " and marks_in(gap[:200]) & Mark.LINE.value
        # A stop may close an initial, or a quotation that the sentence goes on from.
        goes_on = "initial" in roles[i] or any("that" in own for own in roles[i + 1 : i + 2])
        # Some desks end every sentence with "..".
        dotted = ".." in gap and "finite" in roles[i] and not any(stops[i : i + 2 * LONGEST])
        if is_last or new_line or ((dotted or (closes and stopped)) and not goes_on):
            items = _without_slug(items, language)
            if 0 < len(items) <= (_LONGEST_SENTENCE if stopped else LONGEST):
                caption = not (stopped or is_last or "finite" in roles[i])
                yield Sentence(items, paragraph, caption, opens_story, language)
                opens_story = False
            if i >= WORDS_READ and not quoted:
                return
            items, paragraph = [], paragraph + bool(new_line)


def _without_slug(items: list[Item], language: Language) -> list[Item]:
    """Before a colon, sites put search words in another script, or places and a credit."""
    size = next((n for n, item in enumerate(items[:-1], 1) if ":" in item.gap), 0)
    slug, rest = items[:size], items[size:]
    if not slug or any_is(slug, "aside"):
        return items
    foreign = all(script_of(item.text) != language.script for item in slug)
    foreign &= any(script_of(item.text) == language.script for item in rest)
    credit = slug[-1].text in phrases("bylines") and "," in slug[size - 2].gap
    return rest if credit or foreign else items


def _within(spans: list[Span], starts: Array) -> Array:
    """Which words start in one of these spans, which are in order."""
    return np.searchsorted(np.ravel(spans), starts, side="right") % 2 == 1


def _spared(flags: Array, roles: list[frozenset[str]]) -> list[bool]:
    """The flagged runs, less those that hold a guard: "పెంపు లేదు: మంత్రి" is news.

    "Read also:" stays too, so that its sentence is known for a link.
    """
    runs, kept = np.cumsum(np.diff(flags, prepend=False)), GUARDS | {"aside"}
    guarded = [run for run, own in zip(runs.tolist(), roles, strict=True) if own & kept]
    return (flags & ~np.isin(runs, guarded)).tolist()


def _with_signs(text: str, start: int, end: int, before: str, after: str) -> Span:
    """A word with its signs and quotation marks, which lie just outside it: ₹500, -4, 12%."""
    if before != " ":
        start -= len(_SIGN_BEFORE.findall(text, start - min(len(before), 4), start)[0])
    if after != " ":
        end += len(_SIGN_AFTER.findall(after[:6])[0])
    return start, end


def _joined(left: Item, right: Item, text: str) -> Item:
    """One item of two. An ending after a dropped bracket closes up: "సమితి (BRS)లో"."""
    roles = (right.roles - {"first_person"}) | (left.roles & {*GUARDS, "before_number", "number"})
    if left.gap == ")":
        spans = left.spans + right.spans
        written = left.text + "\u200c" * left.text.endswith("్") + right.text
    else:
        spans = (*left.spans[:-1], (left.spans[-1][0], right.spans[0][1]))
        written = left.text + text[left.spans[-1][1] : right.spans[0][1]]
    return Item(written, spans, right.gap, roles, left.chances + right.chances, left.quoted)
