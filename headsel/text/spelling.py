"""One spelling for the variants that a reader takes for one word.

A language's `normaliser` names one of indic-nlp-library's. Then come its options, as `option` or
`option=value`, and `old>new` for what it lacks. Those are replaced first, in one pass in which the
longest wins, so `old>old` spares an exception. Saved models carry this text: what it means can
never change.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

from indicnlp.normalize import indic_normalize

from headsel.languages import written_in

_BEYOND_LATIN = re.compile("[\u0370-\U0010ffff]")


def respell_all(words: list[str], normaliser: str) -> list[str]:
    """Folded words, respelled. Given running text, a normaliser would turn colons into visargas.

    >>> respell_all(["गाँव", "ज़िला"], "Devanagari remove_nuktas ँ>ं")
    ['गांव', 'जिला']
    """
    if not normaliser or not words:
        return words
    respelled = _compiled(normaliser)(" ".join(words)).split(" ")
    return [new or word for new, word in zip(respelled, words, strict=True)]


def respell(word: str, normaliser: str = "") -> str:
    """One folded word; by default, as the usual language of its script would respell it."""
    if not normaliser and (letter := _BEYOND_LATIN.search(word)):
        normaliser = _usual_normaliser(letter[0])
    return (normaliser and _compiled(normaliser)(word)) or word


@cache
def _usual_normaliser(letter: str) -> str:
    return written_in(unicodedata.name(letter, "").partition(" ")[0])[0].normaliser


@cache
def _compiled(normaliser: str) -> Callable[[str], str]:
    name, *parts = normaliser.split()
    changes = dict(part.split(">") for part in parts if ">" in part)
    options = (part.partition("=") for part in parts if ">" not in part)
    made = getattr(indic_normalize, f"{name}Normalizer")(**{k: v or True for k, _, v in options})
    old = re.compile("|".join(map(re.escape, sorted(changes, key=len, reverse=True))) or "(?!)")
    return lambda text: made.normalize(old.sub(lambda found: changes[found[0]], text))
