"""What a check reports, and every message that it can give."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import regex

CAVEAT = "No finding does not mean that a headline is true: the check compares words, not meaning."
LACKING = (
    "For {}, the check sees only figures in digits, unsupported and missing words, length and a "
    "desk's rules. It lacks negation, opposite, attribution and condition, and numbers in words."
)
PARTLY_LACKING = (
    "For {}, the check knows only the commonest negations, verbs of claiming and numbers in "
    "words. It may miss an opposite or a condition."
)

# A key is a kind, then a dot and the case. `words` are the finding's; `sentence` is the article's.
MESSAGES = {
    "number.absent": "The article doesn't have the figure {words}.",
    "number.changed": "The headline says {words}, but the article says “{theirs}”: “{sentence}”",
    "number.elsewhere": "The article has {words} only for something else. Here it says “{theirs}”: "
    "“{sentence}”",
    "negation.lost": "The article's {words} says no, and the headline doesn't: “{sentence}”",
    "negation.added": "The headline's {words} says no, and the article doesn't: “{sentence}”",
    "opposite.swapped": "The headline says {words}, but the article says “{theirs}”: “{sentence}”",
    "attribution.claim": "This is someone's claim ({words}), but the headline states it as fact. "
    "Say whose it is: “{sentence}”",
    "attribution.hearsay": "The article has this as unconfirmed ({words}), but the headline states "
    "it as fact: “{sentence}”",
    "attribution.cut": "The headline stops before it says who claims this of whom ({words}): "
    "“{sentence}”",
    "condition.if": "This depends on a condition ({words}) that the headline drops: “{sentence}”",
    "condition.modal": "The article doesn't say that this has happened or will ({words}): "
    "“{sentence}”",
    "condition.undone": "The article says that this was put off, refused or denied ({words}): "
    "“{sentence}”",
    "condition.qualifier": "The headline drops {words}, which changes who or what is meant: "
    "“{sentence}”",
    "unsupported.words": "The article doesn't have {words}. Check the spelling and the source.",
    "missing.words": "The headline leaves out {words}, among the likeliest headline words.",
    "length.over": "The headline has {length} characters, and there is room for {limit}.",
    "length.long": "At {length} characters, the headline is long; most fit in {limit}.",
    "length.empty": "The headline has no words.",
    "rule.length": "The headline has {length} characters, and the desk's limit is {limit}.",
    "rule.banned": "The desk doesn't use {words} in headlines.",
    "rule.caution": "{caution} (The story mentions {words}.)",
}
_HINTS = frozenset({"unsupported", "missing", "length"})
_GRAPHEME = regex.compile(r"\X")


class Message(str):
    """A message that keeps its key and details, so that it can be worded in another language."""

    key: str
    details: dict[str, str]


@dataclass(frozen=True)
class Finding:
    """Something in a headline that an editor should look at.

    Attributes:
        kind: number, negation, opposite, attribution, condition, unsupported, missing, length
            or rule.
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
    key: str, words: Iterable[str] = (), spans: Iterable[tuple[int, int]] = (), **details: object
) -> Finding:
    """The finding with this key of `MESSAGES`."""
    kind, words = key.partition(".")[0], tuple(dict.fromkeys(words))
    details["words"] = ", ".join(f"“{word}”" for word in words)
    message = Message(MESSAGES[key].format(**details))
    message.key, message.details = key, {name: str(value) for name, value in details.items()}
    return Finding(kind, "hint" if kind in _HINTS else "warning", message, words, tuple(spans))


def written_length(text: str) -> int:
    """How many characters a reader sees (grapheme clusters): the unit of every length limit.

    >>> written_length("రైతులకు"), len("రైతులకు")
    (4, 7)
    """
    return len(_GRAPHEME.findall(text))
