"""An article, read once, against which any headline can be held."""

from collections.abc import Sequence

from headsel.checking.findings import CAVEAT, Finding, finding, written_length
from headsel.checking.rules import Rules
from headsel.common.notices import Notice
from headsel.scorers.picking import Word
from headsel.text.cues import LANGUAGES
from headsel.text.language import detect_language
from headsel.text.preprocessing import Preprocessing

__all__ = ["CAVEAT", "Checker", "limits_notice"]


def limits_notice(language: str) -> list[Notice]:
    """Which checks a language lacks; empty if it has them all."""
    return [] if language in LANGUAGES else [Notice("check-language", "Some checks are lacking.")]


class Checker:
    def __init__(
        self,
        body: str,
        preprocessing: Preprocessing,
        *,
        words: Sequence[Word] = (),
        rules: Rules | None = None,
    ) -> None:
        self.notices = limits_notice(detect_language([body]))

    def check(self, headline: str, max_chars: int | None = None) -> list[Finding]:
        length = written_length(headline)
        if max_chars and length > max_chars:
            return [finding("length.over", length=length, limit=max_chars)]
        return []
