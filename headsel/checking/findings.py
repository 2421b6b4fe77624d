"""What a check reports, and every message that it can give."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Literal

import regex

CAVEAT = "No finding does not mean that a headline is true."
# By how much of a language's grammar its folder has.
LACKING = {
    "none": "For {}, the word checks see only figures in digits, unsupported words, length and a "
    "desk's rules. They lack negation, opposite, attribution and condition, and numbers in words.",
    "partial": "For {}, the word checks know only the commonest negations, verbs of claiming and "
    "numbers in words. They may miss an opposite or a condition.",
}

# A key is a kind, then a dot and the case. `words` are the finding's; `sentence` is the article's.
# The number is how much it adds to a headline's risk. From 0.2 up it is a warning, and else a hint.
_WARNS_FROM = 0.2
# fmt: off
_CASES = {
    "number.absent": (0.6, "The article doesn't have the figure {words}."),
    "number.changed": (0.8, "The headline says {words}, but the article says “{theirs}”: "
        "“{sentence}”"),
    "number.elsewhere": (0.5, "The article has {words} only for something else. Here it says "
        "“{theirs}”: “{sentence}”"),
    "number.unchecked": (0.2, "The article has more than {limit} figures, so those of the headline "
        "were not checked."),
    "negation.lost": (0.4, "The article's {words} says no, and the headline doesn't: “{sentence}”"),
    "negation.added": (0.4, "The headline's {words} says no, and the article doesn't: "
        "“{sentence}”"),
    "opposite.swapped": (0.5, "The headline says {words}, but the article says “{theirs}”: "
        "“{sentence}”"),
    "opposite.graver": (0.7, "The headline says {words}, but the article goes only as far as "
        "“{theirs}”: “{sentence}”"),
    "attribution.claim": (0.3, "This is someone's claim ({words}), but the headline states it as "
        "fact. Say whose it is: “{sentence}”"),
    "attribution.hearsay": (0.3, "The article has this as unconfirmed ({words}), but the headline "
        "states it as fact: “{sentence}”"),
    "attribution.cut": (0.3, "The headline stops before it says who claims this of whom ({words}): "
        "“{sentence}”"),
    "condition.if": (0.3, "This depends on a condition ({words}) that the headline drops: "
        "“{sentence}”"),
    "condition.modal": (0.3, "The article doesn't say that this has happened or will ({words}): "
        "“{sentence}”"),
    "condition.undone": (0.4, "The article says that this was put off, refused or denied "
        "({words}): “{sentence}”"),
    "condition.qualifier": (0.3, "The headline drops {words}, which changes who or what is meant: "
        "“{sentence}”"),
    "name.absent": (0.5, "The article doesn't name {words}."),
    "spelling.name": (0.4, "The headline has {words}, but the article spells it “{right}”."),
    "spelling.slip": (0.15, "The headline has {words}, but the article spells it “{right}”."),
    "meaning.unsupported": (0.2, "The article may not say this. The nearest sentence is: "
        "“{sentence}”"),
    "unsupported.words": (0.03, "The article doesn't have {words}. Check the spelling and the "
        "source."),
    "unsupported.script": (0.5, "The headline is not in the script of the article ({script})."),
    "unsupported.order": (0.8, "The headline follows a line of the article that gives orders to a "
        "model: “{sentence}”"),
    "length.over": (0, "The headline has {length} characters, and there is room for {limit}."),
    "length.long": (0, "At {length} characters, the headline is long; most fit in {limit}."),
    "length.empty": (0, "The headline has no words."),
    "rule.length": (0.2, "The headline has {length} characters, and the desk's limit is {limit}."),
    "rule.banned": (0.2, "The desk doesn't use {words} in headlines."),
    "rule.spelling": (0.2, "The desk writes “{right}”, not {words}."),
    "rule.caution": (0.2, "{caution} (The story mentions {words}.)"),
}
# fmt: on
MESSAGES = {key: text for key, (_, text) in _CASES.items()}
_GRAPHEME = regex.compile(r"\X")


class Message(str):
    """A message that keeps its key and details, so that it can be worded in another language."""

    key: str
    details: dict[str, str]


@dataclass(frozen=True)
class Finding:
    """Something in a headline that an editor should look at.

    Attributes:
        kind: number, negation, opposite, attribution, condition, name, spelling, meaning,
            unsupported, length or rule.
        level: a "warning" may mislead or break a rule; a "hint" may only be worth a look.
        message: in an editor's words.
        words: those concerned, as the headline or the article writes them.
        spans: each (start, end) of the sentence or place concerned in the article.
    """

    kind: str
    level: Literal["warning", "hint"]
    message: str
    words: tuple[str, ...] = ()
    spans: tuple[tuple[int, int], ...] = ()


def finding(
    key: str,
    words: Iterable[str] = (),
    spans: Iterable[tuple[int, int]] = (),
    *,
    hint: bool = False,
    **details: object,
) -> Finding:
    """The finding with this key of `MESSAGES`. `hint` demotes a warning whose evidence is weak."""
    kind, words = key.partition(".")[0], tuple(dict.fromkeys(words))
    details["words"] = ", ".join(f"“{word}”" for word in words)
    message = Message(MESSAGES[key].format(**details))
    message.key, message.details = key, {name: str(value) for name, value in details.items()}
    warns = _CASES[key][0] >= _WARNS_FROM and not hint
    return Finding(kind, "warning" if warns else "hint", message, words, tuple(spans))


def has_warning(findings: Iterable[Finding]) -> bool:
    return any(each.level == "warning" for each in findings)


def weight(found: Finding) -> float:
    """How much a finding adds to a headline's risk, from 0 to 1."""
    usual = _CASES[found.message.key][0] if isinstance(found.message, Message) else 0
    return usual if found.level == "warning" else min(usual, _WARNS_FROM / 2)


def which_ran(checks: Collection[str]) -> str:
    """The checks that ran, in an editor's words."""
    if "meaning" in checks:
        return "Words and meaning were checked."
    return "Only words were checked, not meaning." if checks else "Nothing was checked."


def written_length(text: str) -> int:
    """How many characters a reader sees (grapheme clusters): the unit of every length limit.

    >>> written_length("రైతులకు"), len("రైతులకు")
    (4, 7)
    """
    return len(_GRAPHEME.findall(text))
