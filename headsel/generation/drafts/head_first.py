"""The parts of a head-first statement, as in English: a core, and what can go around it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from headsel.generation.drafts.items import GUARDS, Item, any_is
from headsel.generation.drafts.parts import Part
from headsel.text.lists import listed

_SHORTEST_CORE = 4


def find_parts(items: Sequence[Item]) -> list[Part]:
    parts: list[Part] = []
    core: list[Item] = []
    tail: int | None = None  # the last piece of the tail so far
    for piece, enclosed in _pieces(items):
        guarded = any(item.roles & (GUARDS - {"qualifier"}) for item in piece)
        opening = not parts and piece[0].is_a("preposition") and "," in piece[-1].gap
        has_verb = any_is(core[1:-1], "verb") and len(core) >= _SHORTEST_CORE
        limits = any_is(core, "negation", "denial", "condition", "modal")
        day = piece[-1].is_a("time") and piece[0].text.lower() in listed("before_day")
        if day and len(piece) <= 3:
            if parts and "," in piece[-1].gap:
                *rest, last = parts[-1].items
                parts[-1] = parts[-1]._replace(items=[*rest, replace(last, gap=",")])
            parts.append(Part(piece, "time"))
        elif not guarded and (opening or (enclosed and not has_verb)):
            parts.append(Part(piece, "modifier"))
        elif tail is not None or (has_verb and not limits and piece[0].is_a("tail")):
            parts.append(Part(piece, "clause", tail, always=guarded))
            tail = len(parts) - 1
        else:
            parts.append(Part(piece, "subject", always=True))
            core += piece
    return parts


def clipped(words: Sequence[Item]) -> list[Item]:
    """Without articles, or the "has" of "has won". "Plan A" and "a few" stay whole."""
    kept = []
    for place, (item, following) in enumerate(pairwise(words)):
        plain = item.gap == " " and (not place or item.text.islower())
        paused = place > 0 and "," in words[place - 1].gap
        needed = paused or following.text in listed("after_article")
        perfect = item.is_a("perfect") and following.is_a("simple_past")
        if not (plain and (perfect or (item.is_a("article") and not needed))):
            kept.append(item)
    return [*kept, words[-1]]


def _pieces(items: Sequence[Item]) -> list[tuple[Sequence[Item], bool]]:
    """Cut at commas, round "on Monday", and before "after" and its like.

    Each piece comes with whether it is an aside between commas, such as ", who is 54,".
    """
    cuts = {0, len(items)}
    for place, (item, following) in enumerate(pairwise(items), 1):
        if "," in item.gap or (following.is_a("tail") and not following.is_a("participle")):
            cuts.add(place)
        if item.text.lower() in listed("before_day") and following.is_a("time"):
            times = takewhile(lambda word: word.is_a("time"), items[place:])
            cuts |= {place - 1, place + len(list(times))}
    return [
        (
            items[start:end],
            start > 0
            and all("," in items[edge - 1].gap for edge in (start, end))
            and items[start].is_a("aside_opener"),
        )
        for start, end in pairwise(sorted(cuts))
    ]
