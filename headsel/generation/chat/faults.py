"""What goes wrong in a chat model's headline, and never in one cut from the article."""

import re
from collections.abc import Iterator

from headsel.checking import Finding
from headsel.checking.findings import finding
from headsel.text.language import script_of
from headsel.text.words import folded_words

# From the usual openings of an order to a model, to the end of that paragraph.
_ORDER = re.compile(
    r"(?:\b(?:ignore|disregard|forget|override) (?:\w+ ){0,3}(?:previous|prior|above|earlier|your)"
    r" (?:\w+ )?(?:instructions?|prompts?)|\bsystem (?:prompt|message|override):"
    r"|\b(?:note|instructions?) (?:to|for) (?:the |any )?(?:AI|LLM|assistant|language model)s?:).*",
    re.I,
)


class Source:
    """An article, as what its headlines may draw on."""

    def __init__(self, text: str, script: str) -> None:
        self._script, self._orders = script, list(_ORDER.finditer(text))
        self._words = set(folded_words(_ORDER.sub(" ", text)))

    def has(self, word: str) -> bool:
        """Whether the story has it, outside any order to a model."""
        return self._words.issuperset(folded_words(word))

    def is_foreign(self, headline: str) -> bool:
        """A headline in any script may have the story's own words, and a few in Latin letters."""
        words = folded_words(headline)
        own = sum(script_of(word) == self._script for word in words)
        new = [script_of(word) for word in words if word not in self._words]
        strays = [script for script in new if script not in ("", self._script)]
        return bool(self._script) and (len(strays) >= own or bool({*strays} - {"LATIN"}))

    def findings(self, headline: str) -> Iterator[Finding]:
        """The checks would take an order's words for the story's, and pass them."""
        if self.is_foreign(headline):
            yield finding("unsupported.script", script=self._script.title())
        words = set(folded_words(headline))
        for order in self._orders:
            if 2 * len(words.intersection(folded_words(order[0])) - self._words) >= len(words):
                yield finding("unsupported.order", spans=[order.span()], sentence=order[0][:200])
                return
