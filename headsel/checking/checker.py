"""An article, read once, against which any headline can be held."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache

from headsel.checking.claims import check_attribution, check_conditions
from headsel.checking.findings import (
    CAVEAT,
    LACKING,
    PARTLY_LACKING,
    Finding,
    finding,
    written_length,
)
from headsel.checking.numbers import check_numbers
from headsel.checking.passage import Passage
from headsel.checking.polarity import check_negation, check_opposites
from headsel.checking.rules import Rules
from headsel.checking.statements import statements, without_tag
from headsel.checking.support import Support, unsupported
from headsel.checking.terms import Term
from headsel.common.notices import Notice
from headsel.errors import HeadselError
from headsel.languages import UNDETERMINED, Language
from headsel.scorers.picking import Word
from headsel.text.preprocessing import Preprocessing
from headsel.text.words import WORD

__all__ = ["CAVEAT", "MAX_HEADLINE_CHARACTERS", "Checker", "limits_notice"]

MAX_HEADLINE_CHARACTERS = 1000
_STRONG_WORDS = 3
_CHECKS = check_negation, check_opposites, check_attribution, check_conditions


def limits_notice(language: Language) -> list[Notice]:
    """Which checks a language lacks; empty if it has them all."""
    code = language.code
    if language.grammar == "partial":
        return [Notice("check-language", PARTLY_LACKING.format(code))]
    name = "this article's language" if code == UNDETERMINED else f"this language ({code})"
    return [] if language.grammar == "full" else [Notice("check-language", LACKING.format(name))]


class Checker:
    """Holds headlines against one article.

    Args:
        body: the article.
        preprocessing: the model's, whose stop words need no support.
        words: the selector's picks, best first.
        rules: a desk's own.
    """

    def __init__(
        self,
        body: str,
        preprocessing: Preprocessing,
        *,
        words: Sequence[Word] = (),
        rules: Rules | None = None,
    ) -> None:
        self._article = Passage(body, expected=preprocessing.language)
        self._support = Support(self._article)
        self._stop_words = preprocessing.stop_words
        self._words = words
        self._rules = rules or Rules()

    @property
    def notices(self) -> list[Notice]:
        """Which checks this article's language lacks, going by its script."""
        return limits_notice(self._article.language) if self._article.words else []

    def check(self, headline: str, max_chars: int | None = None) -> list[Finding]:
        """The findings, warnings first. `max_chars` is the room, in written characters."""
        if len(headline) > MAX_HEADLINE_CHARACTERS:
            raise HeadselError(
                f"a headline has {len(headline):,} characters; "
                f"the limit is {MAX_HEADLINE_CHARACTERS:,}"
            )
        article, untagged = self._article, without_tag(headline)
        ours = Passage(untagged, article)
        whole = ours if untagged == headline else Passage(headline, article)
        found = list(check_numbers(ours, article))
        for statement in statements(ours, article):
            found += [each for check in _CHECKS for each in check(statement)]
        found += self._broken_rules(whole)
        if lacking := unsupported(ours, self._support, self._stop_words):
            found.append(finding("unsupported.words", lacking))
        found += self._missing(whole)
        found += self._length(whole, max_chars)
        return list(dict.fromkeys(found))

    def _missing(self, headline: Passage) -> Iterator[Finding]:
        picks = [pick for pick in self._words if pick.spans and headline.term(pick.word).content]
        amounts = self._article.amounts  # the "thousand" of "20 thousand" is no word to ask for
        picks = [p for p in picks if not any(a.start <= p.spans[0][0] < a.end for a in amounts)]
        support = Support(headline)
        if left := [
            pick for pick in picks[:_STRONG_WORDS] if headline.term(pick.word) not in support
        ]:
            yield finding("missing.words", [p.word for p in left], [p.spans[0] for p in left])

    def _length(self, headline: Passage, max_chars: int | None) -> Iterator[Finding]:
        length = written_length(headline.text.strip())
        usual = headline.language.usual_length
        if not headline.words:
            yield finding("length.empty")
        elif max_chars is not None and length > max_chars:
            yield finding("length.over", length=length, limit=max_chars)
        elif max_chars is None and self._rules.max_chars is None and length > usual:
            yield finding("length.long", length=length, limit=usual)

    def _broken_rules(self, headline: Passage) -> Iterator[Finding]:
        limit = self._rules.max_chars
        if limit and (length := written_length(headline.text.strip())) > limit:
            yield finding("rule.length", length=length, limit=limit)
        if spans := _mentions(headline, self._rules.banned):
            yield finding("rule.banned", [headline.text[start:end] for start, end in spans])
        for (phrases, message), spans in zip(self._rules.cautions, self._topics, strict=True):
            text = self._article.text if spans else headline.text
            if words := [text[start:end] for start, end in spans or _mentions(headline, phrases)]:
                yield finding("rule.caution", words[:3], spans[:3], caution=message)

    @cached_property
    def _topics(self) -> list[list[tuple[int, int]]]:
        return [_mentions(self._article, phrases) for phrases, _ in self._rules.cautions]


def _mentions(passage: Passage, phrases: Sequence[str]) -> list[tuple[int, int]]:
    """The span of each phrase's first mention, in any inflection."""
    spans = set()
    for phrase in phrases:
        wanted = _pattern(phrase, passage.term)
        starts = sorted(p for t, at in passage.places.items() if _fits(t, *wanted[0]) for p in at)
        for start in starts:
            theirs = passage.terms[start : start + len(wanted)]
            if len(theirs) == len(wanted) and all(
                _fits(each, *item) for each, item in zip(theirs, wanted, strict=True)
            ):
                spans.add(passage.span(range(start, start + len(wanted))))
                break
    return sorted(spans)


@lru_cache(maxsize=2**12)
def _pattern(phrase: str, term: Callable[[str], Term]) -> list[tuple[Term, bool]]:
    """Each word of a rule's phrase, and whether a star follows it."""
    return [(term(word[0]), phrase.startswith("*", word.end())) for word in WORD.finditer(phrase)]


def _fits(word: Term, wanted: Term, starred: bool) -> bool:
    if starred:
        return word.word.startswith(wanted.word)
    # With no stemmer of the language's own, an ending may follow the word as it is.
    suffixed = not wanted.language.stemmer and len(wanted.word) > 3
    return word.stem == wanted.stem or (suffixed and word.word.startswith(wanted.word.rstrip("்")))
