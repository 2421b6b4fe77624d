"""The check that compares words, and needs no model."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from headsel.checking.base import Check, Pair, Verdict
from headsel.checking.claims import check_attribution, check_conditions
from headsel.checking.desk import Desk
from headsel.checking.findings import LACKING, Finding, finding, written_length
from headsel.checking.names import Mentions
from headsel.checking.numbers import check_dates, check_numbers
from headsel.checking.passage import Passage
from headsel.checking.polarity import check_negation, check_opposites
from headsel.checking.rules import Rules
from headsel.checking.statements import Statement, without_tag
from headsel.checking.wording import check_wording
from headsel.common.limits import MAX_HEADLINE_CHARACTERS
from headsel.common.notices import Notice
from headsel.errors import HeadselError
from headsel.languages import Language
from headsel.text.preprocessing import Preprocessing
from headsel.text.story import in_body, read_story


class WordCheck(Check):
    """It reads each article once and keeps it, so make one for each batch of articles.

    Args:
        preprocessing: a model's, whose stop words need no support.
        rules: a desk's own.
        max_chars: the room for a headline, as the rules count.
        language: that of every article, if it is settled.
    """

    def __init__(
        self,
        preprocessing: Preprocessing,
        rules: Rules | None = None,
        max_chars: int | None = None,
        language: Language | None = None,
    ) -> None:
        self._stop_words, self._max_chars = preprocessing.stop_words, max_chars
        self._rules = rules = rules or Rules()
        self._read = cache(partial(Passage, expected=preprocessing.language, own=language))
        self._mentions = cache(Mentions)
        self._desk = Desk(rules)

    def check(self, pairs: Sequence[Pair]) -> list[Verdict]:
        return list(map(self._verdict, pairs))

    def _verdict(self, pair: Pair) -> Verdict:
        headline = pair.headline
        if len(headline) > MAX_HEADLINE_CHARACTERS:
            raise HeadselError(
                f"a headline has {len(headline):,} characters; "
                f"the limit is {MAX_HEADLINE_CHARACTERS:,}"
            )
        story = read_story(pair.body, headline, links=False, cut=pair.cut)
        article = self._read(story.text)
        untagged = without_tag(headline)
        ours = Passage(untagged, article)
        whole = ours if untagged == headline else Passage(headline, article)
        tag = whole.terms[: len(whole.words) - len(ours.words)]
        found = [*check_numbers(ours, article), *check_dates(ours, article)]
        for statement in (Statement(ours, places, article) for places in ours.parts):
            found += [*check_negation(statement), *check_opposites(statement)]
            found += [*check_attribution(statement, tag), *check_conditions(statement)]
        told = self._stop_words | {whole.term(word).word for each in found for word in each.words}
        found += self._desk.broken(whole, article)
        found += check_wording(whole, len(tag), self._mentions(article), told)
        found = [*(in_body(each, story) for each in found), *self._length(whole)]
        own, name = article.language, article.language.name or "this article's language"
        lacking = LACKING.get(own.grammar, "") if article.words else ""
        notices = (Notice("check-language", lacking.format(name)),) if lacking else ()
        return Verdict(tuple(dict.fromkeys(found)), notices, checks=("words",))

    def _length(self, headline: Passage) -> Iterator[Finding]:
        length, room = self._rules.length(headline.text), self._max_chars
        written, usual = written_length(headline.text.strip()), headline.language.usual_length
        if not headline.words:
            yield finding("length.empty")
        elif room is not None and length > room:
            yield finding("length.over", length=length, limit=room)
        elif not (room or self._rules.max_chars) and written > usual:
            yield finding("length.long", length=written, limit=usual)
