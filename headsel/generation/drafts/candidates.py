"""The ways to write a statement as a headline."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

import regex

from headsel.generation.drafts import head_final, head_first
from headsel.generation.drafts.items import Item, any_is, noun_for
from headsel.generation.drafts.parts import Part, shortenings
from headsel.generation.drafts.statements import SAYING, Statement
from headsel.languages import Language
from headsel.text.language import main_script
from headsel.text.layout import Span
from headsel.text.lists import word_classes
from headsel.text.words import fold

_QUOTE = regex.compile(r"[‘“”«»\"]|(?<!\p{Latin})['’]|['’](?!\p{Latin})")
_PAIRS = regex.compile(r"""(?:‘’|“”|«»|""|'')*""")
_UNPRINTED = regex.compile(r"[\s\p{Cc}\p{Bidi_Control}]+")
_NOT_PUNCTUATION = re.compile(r"[^-–—.,:;…/&()+=|\s]")
_WIDEST_GAP = 6
_LONGEST_CONNECTIVE = 4
_BOUND = "case", "accusative", "complement", "postposition", "converb", "clause", "quotative"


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
    def chances(self) -> list[tuple[int, float]]:
        return [pair for item in self.words for pair in item.chances]

    @property
    def stems(self) -> set[int]:
        return {term for term, _ in self.chances if term >= 0}

    @property
    def is_vague(self) -> bool:
        """Whether it leans on another sentence, sets a scene, or reports no one's words."""
        statement, items, speaker = self.statement, self.items, self.statement.speaker
        first, last = items[0], items[-1]
        # Past the opening, a verb with no room for a subject has it in an earlier sentence.
        bare = self.kinds[-1] == "predicate" and not {"subject", "modifier"} & {*self.kinds}
        return (
            len(items) < 3 - bool(speaker)
            or any_is([last, *speaker[:1]], "anaphor")
            or (first.is_a("anaphor", "that") and not items[1].is_a("period"))
            or any_is(items, "pronoun")
            or any(a.text == b.text and not _are_neighbours(a, b) for a, b in pairwise(items))
            or (last.is_a("case") and not last.is_a("finite"))
            or (statement.place > 1 and bare and last.is_a("finite") and self.longest_part < 3)
            or (not speaker and (bool(statement.question) or _is_unowned(items)))
            or (not speaker and self._sets_scene)
        )

    @property
    def _sets_scene(self) -> bool:
        """Where the verb comes last, so does the cue. A day's name marks news."""
        cued = any_is(self.items[-2:] if self.language.head_final else self.items, "scene")
        return cued and not any_is(self.statement.sentence.items, "weekday", "reporting")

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


def find_candidates(statement: Statement, most_words: int) -> Iterator[Candidate]:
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
    for kept in shortenings(parts, most_words - spoken):
        words, kinds = [item for part in kept for item in part.items], [part.kind for part in kept]
        if not statement.question and "accusative" not in kinds:
            words = _nominal(words)
        if not language.head_final:
            words = head_first.clipped(words)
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
    if kept and kept[-1].is_a("past") and not any_is(kept, "modal"):
        trios = zip([kept[-1], *kept], kept, kept[1:], strict=False)
        kept = [*(trio[1] for trio in trios if not _is_idle_day(*trio)), kept[-1]]
    return [item for item in kept if not item.is_a("filler")]


def _is_idle_day(before: Item, item: Item, after: Item) -> bool:
    bound = before.is_a("relative") or after.is_a("postposition", "time", "relative")
    return item.is_a("weekday") and not bound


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
        if not rest[-1].is_a("case", "postposition", "time"):
            return rest
    return words


def _is_unowned(items: Sequence[Item]) -> bool:
    """Whether it reports words, with nothing but "he" between them and their verb."""
    marks = [place for place, item in enumerate(items[:-1]) if item.is_a("quotative")]
    if not marks or not any_is(items[-2:], *SAYING):
        return items[-1].is_a("fused")
    between = items[marks[-1] + 1 : -1]
    return all(item.is_a("anaphor", "time", "adjective", *SAYING) for item in between)


def _are_neighbours(left: Item, right: Item) -> bool:
    """A wide gap is where an address was."""
    return right.spans[0][0] - left.spans[-1][1] <= min(len(left.gap), _WIDEST_GAP)


def _line(items: Sequence[Item]) -> str:
    """Neighbours keep their punctuation. Quotation marks stay only if they pair up."""
    line = items[0].text
    for left, right in pairwise(items):
        between = left.gap[: right.spans[0][0] - left.spans[-1][1]]  # less the next one's sign
        cut = "," if left.gap == "," else " "  # head_first leaves a comma that must outlive a cut
        gap = _NOT_PUNCTUATION.sub("", between) if _are_neighbours(left, right) else cut
        line += (gap + " " * (gap[-1:] in ("", ",") or gap.endswith(".."))) + right.text
    if not _PAIRS.fullmatch("".join(_QUOTE.findall(line))):
        line = _QUOTE.sub("", line)
    line += ")" * (line.count("(") > line.count(")"))
    return _UNPRINTED.sub(" ", line).replace("\u00ad", "").strip()
