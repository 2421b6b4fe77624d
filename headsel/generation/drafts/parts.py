"""A statement is a list of parts, and a shortening is a choice among them."""

from collections.abc import Sequence
from typing import NamedTuple

from headsel.generation.drafts.items import Item

_MOST_CHOICES = 400


class Part(NamedTuple):
    items: Sequence[Item]
    kind: str = ""
    head: int | None = None  # the part without which this one makes no sense
    needed: bool = False  # by its head
    always: bool = False


def shortenings(parts: Sequence[Part], most_words: int) -> list[list[Part]]:
    """The shortest sound choice, and each other that is not too long.

    Heads all lie on one side of their parts, so deciding from that side settles each in turn.
    """
    order = list(range(len(parts)))
    if any(part.head is not None and part.head > place for place, part in enumerate(parts)):
        order.reverse()
    fixed = {place for place, part in enumerate(parts) if part.always}
    for place in reversed(order):
        if place in fixed and (head := parts[place].head) is not None:
            fixed.add(head)
    choices = [(0, 0)]  # a bit for each part kept, and their words; the first keeps the fewest
    for place in order:
        part, grown = parts[place], []
        for kept, words in choices:
            hangs = part.head is None or kept >> part.head & 1
            if place not in fixed and not (hangs and part.needed):
                grown.append((kept, words))
            if hangs:
                grown.append((kept | 1 << place, words + len(part.items)))
        choices = [grown[0], *(c for c in grown[1:] if c[1] <= most_words)][:_MOST_CHOICES]
    return [[part for place, part in enumerate(parts) if kept >> place & 1] for kept, _ in choices]
