"""The ways to write a statement as a headline."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

import regex

from headsel.generation.drafts import head_final, head_first
from headsel.generation.drafts.items import Item, any_is, noun_for
from headsel.generation.drafts.parts import Part, shortenings
from headsel.generation.drafts.statements import Statement
from headsel.languages import Language
from headsel.text.language import main_script
from headsel.text.layout import Span
from headsel.text.lists import listed, word_classes
from headsel.text.words import fold

_QUOTE = regex.compile(r"[‘“”«»\"]|(?<!\p{Latin})['’]|['’](?!\p{Latin})")
_PAIRS = regex.compile(r"""(?:‘’|“”|«»|""|'')*""")
_UNPRINTED = regex.compile(r"[\s\p{Cc}\p{Bidi_Control}]+")
_NOT_PUNCTUATION = re.compile(r"[^-–—.,:;…/&()+=|\s]")
_WIDEST_GAP = 6
_LONGEST_CONNECTIVE = 4
_BOUND = "case", "accusative", "complement", "postposition", "converb", "clause", "quotative"
_DAY_BOUND = "postposition", "time", "relative"


class Candidate(NamedTuple):
    statement: Statement
    language: Language
    items: Sequence[Item]
    kinds: Sequence[str]  # of the parts that it keeps
    longest_part: int  # in words
    kicker: Sequence[Item] = ()  # the statement before it, where the two make one headline

    @property
    def words(self) -> list[Item]:
        return [*self.kicker, *self.items, *self.statement.speaker]

    @property
    def is_vague(self) -> bool:
        """Whether it leans on another sentence, sets a scene, or reports no one's words."""
        speaker = self.statement.speaker
        last = self.items[-1]
        unowned = (
            not speaker and last.is_a("reporting", "alleging") and not _names_speaker(self.items)
        )
        leans = any(item.is_a("anaphor") for item in [self.items[0], last, *speaker[:1]])
        leans |= self.items[0].is_a("that")
        leans |= not speaker and any_is(self.items[-2:], "scene")
        leans |= any_is(self.items, "pronoun")
        leans |= bool(self.statement.question) and not speaker
        leans |= any(
            a.text == b.text and not _are_neighbours(a, b) for a, b in pairwise(self.items)
        )
        leans |= last.is_a("case") and not last.is_a("finite")
        # Past the opening, a verb with no room for a subject has it in an earlier sentence.
        bare = self.kinds[-1] == "predicate" and not {"subject", "modifier"} & {*self.kinds}
        leans |= self.statement.place > 1 and bare and last.is_a("finite") and self.longest_part < 3
        return leans or unowned or len(self.items) < 3 - bool(speaker)

    @property
    def stands_alone(self) -> bool:
        """Whether it is sure to say who or what, and not only where or to whom."""
        nouns = self.items[:-1] if self.items[-1].is_a("finite") else self.items
        bare = takewhile(lambda item: not item.is_a(*_BOUND), reversed(nouns))
        named = len(self.kinds) == 1 or "subject" in self.kinds or len([*bare]) >= 2
        return named and not self.is_vague

    def text(self) -> str:
        line = _line(self.items) + self.statement.question
        if self.kicker:
            line = _line(self.kicker) + self.language.after_kicker + line
        if speaker := self.statement.speaker:
            line += self.language.before_speaker + _line(speaker)
        return line[0].upper() + line[1:] if self.language.capitals else line

    def spans(self) -> tuple[Span, ...]:
        """Runs of the article that it was made from, in the article's order."""
        runs: list[Span] = []
        words = sorted(self.words, key=lambda item: item.spans)
        for place, item in enumerate(words):
            first, *rest = item.spans
            if place and _are_neighbours(words[place - 1], item):
                first = runs.pop()[0], first[1]
            runs += [first, *rest]
        return tuple(runs)


def find_candidates(statement: Statement, least_words: int, most_words: int) -> Iterator[Candidate]:
    """In a language whose grammar we lack, the only safe one is the whole statement."""
    items = _without_fillers(statement.items, statement.sentence.language)
    if not items:
        return
    script = main_script((item.text.lstrip("‘“"), 1) for item in items)
    language = statement.sentence.language.for_script(script)
    if language.grammar != "full":
        parts = [Part(items, always=True)]
    elif language.head_final:
        parts = head_final.find_parts(items, is_claim=bool(statement.speaker))
    else:
        parts = head_first.find_parts(items)
    spoken = len(statement.speaker) // 2  # a speaker's name is read apart, so it counts half
    for kept in shortenings(parts, least_words - spoken, most_words - spoken):
        words, kinds = [item for part in kept for item in part.items], [part.kind for part in kept]
        if not statement.question and "accusative" not in kinds:
            words = _nominal(words)
        if not language.head_final:
            words = _without_articles(words)
        if words and not (statement.speaker and words[-1].is_a("quotative")):
            yield Candidate(
                statement, language, words, kinds, max(len(part.items) for part in kept)
            )


def _without_fillers(items: Sequence[Item], language: Language) -> list[Item]:
    """Without the opening "however" or "in this regard", and without a needless "a"."""
    kept = list(items)
    while size := _connective(kept, language):
        del kept[:size]
    # A day's name tells a headline's reader nothing, unless it is still to come.
    past = kept and kept[-1].is_a("past") and not any_is(kept, "modal")
    return [
        item
        for item, following in zip(kept, [*kept[1:], None], strict=False)
        if not item.is_a("filler")
        and not (past and item.is_a("weekday") and following and not following.is_a(*_DAY_BOUND))
    ]


def _connective(items: Sequence[Item], language: Language) -> int:
    """How many words the opening connective has. It goes whole, or not at all."""
    for size in range(min(_LONGEST_CONNECTIVE, len(items) - 2), 0, -1):
        roles = word_classes("roles", language)("_".join(fold(i.text) for i in items[:size]))
        last, following = items[size - 1 : size + 1]
        paused = "," in last.gap
        if (
            "connective" in roles
            or ("opener" in roles and paused)
            or (size == 2 and items[0].is_a("anaphor") and last.is_a("occasion"))
        ):
            return size if paused or not following.is_a("postposition", "auxiliary") else 0
    return 0


def _without_articles(words: list[Item]) -> list[Item]:
    """The "A" of "Plan A" stays, and so does the one in "a few"."""
    return [
        item
        for place, item in enumerate(words)
        if not (item.is_a("article") and item.gap == " " and (not place or item.text.islower()))
        or place + 1 == len(words)
        or (place and "," in words[place - 1].gap)
        or words[place + 1].text in listed("after_article")
    ]


def _nominal(words: list[Item]) -> list[Item]:
    """End on a noun, as headlines do, where the verb adds only a past or present tense."""
    if len(words) < 3:
        return words
    *rest, noun, verb = words
    if replacement := noun_for(verb.text):
        return [*rest, *[noun] * (not noun.is_a("saying")), verb.rewritten(replacement)]
    bare = not noun.is_a("case", "complement", "converb", "clause", "time", "postposition")
    bare &= not noun.is_a("quotative", "relative", "adjective", "condition")
    performs = verb.is_a("performing") and noun.is_a("deed")
    if bare and (
        performs or verb.is_a("light") or (verb.is_a("light_doing") and not noun.is_a("needs_verb"))
    ):
        if not noun.is_a("expressed"):
            return [*rest, noun]
        if not rest[-1].is_a("case", "postposition"):
            return rest
    return words


def _names_speaker(items: Sequence[Item]) -> bool:
    """Whether anything but "he" stands between the reported words and their verb."""
    marks = [place for place, item in enumerate(items) if item.is_a("quotative")]
    if not marks:
        return not items[-1].is_a("fused")
    between = items[marks[-1] + 1 : -1]
    return any(not item.is_a("anaphor", "saying", "time", "reporting") for item in between)


def _are_neighbours(left: Item, right: Item) -> bool:
    """A wide gap is where an address was."""
    return right.spans[0][0] - left.spans[-1][1] <= min(len(left.gap), _WIDEST_GAP)


def _line(items: Sequence[Item]) -> str:
    """Neighbours keep their punctuation. Quotation marks stay only if they pair up."""
    line = items[0].text
    for left, right in pairwise(items):
        between = left.gap[: right.spans[0][0] - left.spans[-1][1]]  # less the next one's sign
        gap = _NOT_PUNCTUATION.sub("", between) if _are_neighbours(left, right) else " "
        line += (gap + " " * (gap[-1:] in ("", ",") or gap.endswith(".."))) + right.text
    if not _PAIRS.fullmatch("".join(_QUOTE.findall(line))):
        line = _QUOTE.sub("", line)
    line += ")" * (line.count("(") > line.count(")"))
    return _UNPRINTED.sub(" ", line).replace("\u00ad", "").strip()
