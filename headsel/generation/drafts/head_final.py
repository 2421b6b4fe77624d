"""The parts of a statement in which each phrase comes before its head, as in Telugu."""

import re
from collections.abc import Iterator, Sequence

from headsel.generation.drafts.items import Item, any_is
from headsel.generation.drafts.parts import Part

_BREAK = re.compile(r"\.\.|[…:;|–—]|\s-\s")
_VERBS = "condition", "quotative", "converb", "clause", "relative", "predicate"
# A phrase's kind is the first of these roles that its last word has.
_KINDS = (*_VERBS[:-1], "time", "complement", "accusative", "case", "postposition")
_BINDING = "negation", "local_negation", "denial", "condition"

Phrase = tuple[str, Sequence[Item]]


def find_parts(items: Sequence[Item], is_claim: bool) -> list[Part]:
    """Each part, with what it hangs on and whether that can do without it."""
    found = list(phrases(items))
    found[-1] = "predicate", found[-1][1]
    reports = is_claim or any(kind == "quotative" for kind, _ in found)
    parts = {len(found) - 1: Part(found[-1][1], "predicate", always=True)}
    # Under a "no", "if", "only" or "first", a lost detail widens the claim: "no aid [for tenants]".
    bound = {len(found) - 1: any_is(found[-1][1], *_BINDING) or any_is(items, "record", "only")}
    for place in reversed(range(len(found) - 1)):
        kind, words = found[place]
        head = _head(found, place)
        held = bound[head] and kind not in ("converb", "clause", "time")
        bound[place] = held or (kind in _VERBS and any_is(words[-2:], *_BINDING))
        accused = reports and kind == "case" and (place == 0 or any_is(words, "title"))
        needed = held or accused or _is_needed(found, place, head)
        parts[place] = Part(words, kind, head, needed, always=any_is(words, "condition"))
    return [parts[place] for place in range(len(found))]


def _is_needed(found: Sequence[Phrase], place: int, head: int) -> bool:
    (kind, words), (head_kind, above) = found[place], found[head]
    if kind in ("subject", "accusative", "complement", "quotative"):
        return True
    if words[-1].is_a("argument") and not words[-1].is_a("causal"):
        return True
    if kind != "clause" and any_is(words, "local_negation", "negation"):
        return True
    if any_is(words[-1:], "reporting", "alleging", "hearsay"):
        return True  # according to
    if kind in ("relative", "modifier"):
        alone = len(above) == 1 and head_kind != "subject"
        return alone or any_is([above[0], above[-1]], "abstract", "modal")
    is_nearest = kind != "time" and all(other == "time" for other, _ in found[place + 1 : head])
    # A verb does not stand alone, and "took a decision" needs to say which.
    leans = above[0].is_a(*_VERBS) or len(above) == 1 or any_is(above[-2:], "light", "light_doing")
    vague = kind == "converb" and any_is(above, "abstract")
    return vague or (is_nearest and leans and (len(above) <= 2 or above[0].is_a(*_VERBS)))


def _head(found: Sequence[Phrase], place: int) -> int:
    """The next phrase for what describes a noun, and otherwise the next verb that can govern it."""
    kind, kinds = found[place][0], [kind for kind, _ in found]
    if kind in ("relative", "modifier"):
        return next(i for i in range(place + 1, len(found)) if kinds[i] != "time")
    # A sentence's only subject is its main verb's, whatever clauses come between.
    is_only = kind == "subject" and kinds.count("subject") == 1 and len(found[-1][1]) <= 2
    for later in range(place + 1, len(found) - 1):
        verb, words = found[later]
        if verb == "relative" and words[-1].is_a("belonging", "adjectival"):
            if later == place + 1 and kind == "case" and len(words) == 1:
                return later
        elif verb in _VERBS and not (is_only and _can_pass(verb, words, later - place)):
            return later
    return len(found) - 1


def _can_pass(verb: str, words: Sequence[Item], distance: int) -> bool:
    """Whether a subject may belong to a later verb than this one."""
    if verb == "clause":
        return any_is(words, "modal")  # "was to open, but was put off"
    return verb in ("converb", "relative") and (distance > 1 or len(words) > 1)


def phrases(items: Sequence[Item], whole_names: bool = False) -> Iterator[Phrase]:
    """Runs of words up to a case ending or a verb. A run with neither is a "subject"."""
    start = 0
    for place in range(len(items)):
        words, rest = items[start : place + 1], items[place + 1 :]
        kind = _kind(words, rest) if rest else _ending(words) or "subject"
        if kind and not (kind == "modifier" and whole_names):
            yield kind, words
            start = place + 1


def _ending(words: Sequence[Item]) -> str | None:
    last = words[-1]
    follows = len(words) > 1 and last.is_a("postposition") and not last.is_a(*_VERBS)
    if follows and (verb := next((k for k in _VERBS if k in words[-2].roles), None)):
        return "clause" if verb == "relative" else verb  # "after he came"
    kind = next((kind for kind in _KINDS if kind in last.roles), None)
    if kind == "time" and not all(word.is_a("time") for word in words):
        return "case"
    return "case" if kind == "postposition" else kind


def _kind(words: Sequence[Item], rest: Sequence[Item]) -> str | None:
    """The kind of the phrase if it ends here, or None if it goes on."""
    last, following = words[-1], rest[0]
    if _BREAK.search(last.gap):
        return _ending(words) or "subject"
    if _is_tied(last, following):
        return None
    if kind := _ending(words):
        listed = "," in last.gap and kind in ("case", "accusative")
        return None if listed or (kind == "time" and following.is_a("time")) else kind
    if "," in last.gap:
        apposition = last.is_a("title") and following.is_a("title", "qualifier")
        return "modifier" if apposition and not any_is(words, "qualifier") else None
    if last.is_a("possessor") and len(rest) > 3 and not any_is(words, "qualifier"):
        return "modifier"
    amount = following.is_a("before_number") and any_is(rest[:2], "number", "count")
    opens = amount or following.is_a("time", "determiner")
    opens &= not last.is_a("determiner", "adjective", "qualifier", "genitive")
    # The name of a place may look like a plural, as Kurnool does.
    ends = last.is_a("direct") and not last.is_a("title", "determiner") and len(rest) > 1
    ends &= not any_is(rest[:2], "place", "region")
    if opens or (ends and not following.is_a("title")):
        return "subject"
    if last.is_a("region") and not any_is(rest[:2], "title", "place") and len(rest) > 2:
        return "modifier"
    if following.is_a("title") and _is_named(rest) and not any_is(words, "qualifier"):
        return "subject" if any_is(words[:-1], "title") else "modifier"
    return None


def _is_tied(last: Item, following: Item) -> bool:
    """An amount, a quoted name, and a word with its postposition or auxiliary stay whole."""
    number = following.is_a("number", "count")
    return (
        last.is_a("initial", "conjunction", "qualifier")
        or following.is_a("postposition", "conjunction", "that", "auxiliary")
        or (last.is_a("number", "count") and not last.is_a("case", "accusative"))
        or (last.is_a("before_number", "range") and number)
        or (last.is_a("determiner") and following.is_a("before_number"))
        or (last.quoted and following.quoted and not last.is_a(*_VERBS, "case"))
    )


def _is_named(words: Sequence[Item]) -> bool:
    """Whether a name follows the title that opens these words, and so says who is meant."""
    named = len(words) > 3 and not words[1].is_a("title", "time", "genitive", *_KINDS)
    return named and not words[0].is_a("post")
