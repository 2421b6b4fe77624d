"""The check that compares words, and needs no model."""

from collections.abc import Sequence

from headsel.checking.base import Check, Pair, Verdict
from headsel.checking.checker import Checker
from headsel.checking.rules import Rules
from headsel.scorers.picking import Word
from headsel.text.preprocessing import Preprocessing


class WordCheck(Check):
    """A `Checker` for each article, which it keeps, so make one for each batch of articles.

    Args:
        preprocessing: a model's, whose stop words need no support.
        rules: a desk's own.
        max_chars: the room for a headline, in written characters.
    """

    def __init__(
        self, preprocessing: Preprocessing, rules: Rules | None = None, max_chars: int | None = None
    ) -> None:
        self._preprocessing, self._rules, self._max_chars = preprocessing, rules, max_chars
        self._read: dict[tuple[str, tuple[Word, ...]], Checker] = {}

    def check(self, pairs: Sequence[Pair]) -> list[Verdict]:
        return [self._verdict(*pair) for pair in pairs]

    def _verdict(self, body: str, headline: str, words: tuple[Word, ...]) -> Verdict:
        if not (checker := self._read.get((body, words))):
            checker = Checker(body, self._preprocessing, words=words, rules=self._rules)
            self._read[body, words] = checker
        return Verdict(tuple(checker.check(headline, self._max_chars)), tuple(checker.notices))
