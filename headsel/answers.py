"""Articles in, and for each an answer out: in batches, in this process or in workers."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from headsel.common.notices import Notice
from headsel.common.parallel import Workers
from headsel.corpora import Article
from headsel.counting import Batch
from headsel.errors import HeadselError
from headsel.languages import UNDETERMINED, language_of
from headsel.model import Model
from headsel.scorers.phrases.offering import Phrase, find_phrases
from headsel.scorers.picking import Word, pick, to_words
from headsel.text import tokens as tokenising
from headsel.text.markup import has_markup
from headsel.text.tokens import Tokens

if TYPE_CHECKING:
    from headsel.checking import Finding, Rules
    from headsel.generation.drafts import Draft

BATCH_ARTICLES = 1000  # larger batches are no faster, and memory grows with them

_MARKUP = Notice(
    "markup",
    "a text holds HTML tags or entities, which were read as words; "
    "convert it first with headsel.text.to_plain_text",
)
# The first two bytes of an Indic or Arabic letter in UTF-8, each read as a Latin-1 character.
_GARBLED = re.compile("(?:(?:à[¤-·]|[Ø-Û][\x80-\xbf]).{0,3}){3}")
_GARBLED_NOTICE = Notice(
    "script",
    "an article looks garbled, as when UTF-8 is decoded as Latin-1, so expect poor words; "
    "export it again",
)


@dataclass(frozen=True, slots=True)
class Answer:
    """What a selector says of one article. A list that was not asked for is empty.

    Attributes:
        article: the article as it was read. A bare text has its number, from 1, as its id. For a
            skipped record, it is empty and has an `error`.
        words: its headline words, best first.
        notices: what to know before trusting the answer.
        phrases: the names and amounts that hold those words, best first.
        drafts: its draft headlines, best first.
        findings: what to look at in the article's own headline, which may be false even with none.
        language: the code of the model that answered.
    """

    article: Article
    words: list[Word]
    notices: list[Notice]
    phrases: list[Phrase] = field(default_factory=list)
    drafts: "list[Draft]" = field(default_factory=list)
    findings: "list[Finding]" = field(default_factory=list)
    language: str = UNDETERMINED

    @property
    def headlines(self) -> list[str]:
        """The text of each draft."""
        return [draft.text for draft in self.drafts]


class Request(NamedTuple):
    k: int | str | None  # None is the model's own
    explain: bool = False
    phrases: bool = False
    drafts: int = 0
    check: bool = False
    max_chars: int | None = None
    rules: "Rules | None" = None
    by_language: Callable[[str], Model | None] | None = None  # in place of the model, if it has one


def answer_all(
    articles: Iterable[Article], model: Model, request: Request, workers: Workers, most: int
) -> Iterator[Answer]:
    """The answers in order, reading only a few batches of `most` articles ahead."""
    waiting: deque[list[Article]] = deque()
    fault: HeadselError | None = None

    def batches() -> Iterator[list[Article]]:
        nonlocal fault
        try:
            for batch in in_batches(articles, most):
                waiting.append(batch)
                yield batch
        except HeadselError as error:
            fault = error  # it waits until the workers have answered what came before it

    for found in workers.map(_answer_batch, batches(), model._replace(tally=None), request):
        for article, fields in zip(waiting.popleft(), found, strict=True):
            yield Answer(article, **fields)
    if fault:
        raise fault


def in_batches(articles: Iterable[Article], most: int) -> Iterator[list[Article]]:
    """Batches of bounded size. Those before an unreadable article come before its error."""
    batch: list[Article] = []
    size = 0
    try:
        for article in articles:
            batch.append(article)
            size += len(article.id) + len(article.headline) + len(article.body)
            if len(batch) >= most or size >= tokenising.BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    except HeadselError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def _answer_batch(articles: list[Article], model: Model, request: Request) -> list[dict[str, Any]]:
    """The fields of each answer, less the article, which a worker need not send back."""
    tokens = Tokens([article.body for article in articles])
    if not request.by_language:
        return _answer_with(model, articles, tokens, request)
    scripts = tokens.scripts
    found: dict[int, dict[str, Any]] = {}
    for script in dict.fromkeys(scripts):
        rows = [row for row, own in enumerate(scripts) if own == script]
        some, language = [articles[row] for row in rows], language_of(script)
        is_own = language == model.lexicon.preprocessing.language
        chosen = model if is_own else request.by_language(language) or model
        read = tokens if len(some) == len(articles) else Tokens([article.body for article in some])
        found.update(zip(rows, _answer_with(chosen, some, read, request), strict=True))
    return [found[row] for row in range(len(articles))]


def _answer_with(
    model: Model, articles: list[Article], tokens: Tokens, request: Request
) -> list[dict[str, Any]]:
    batch = Batch(tokens, model.lexicon, model.resolve_k(request.k))
    picks = pick(model.scorer, batch)
    words = to_words(batch, picks, model.scorer.explain(batch, picks) if request.explain else None)
    notices = list(_script_notices(batch.tokens, model.lexicon.script))
    for article, own in zip(articles, notices, strict=True):
        texts = [] if article.converted else [article.body, *[article.headline] * request.check]
        if any(map(has_markup, texts)):
            own.append(_MARKUP)
    found: dict[str, list[Any]] = {"words": words, "notices": notices}
    found["language"] = [model.lexicon.preprocessing.language] * len(articles)
    if request.phrases:
        found["phrases"] = find_phrases(batch, picks)
    if request.drafts or request.check:
        from headsel.checking.checker import Checker  # `select` should not wait for this

        checkers = [
            Checker(body, model.lexicon.preprocessing, words=picked, rules=request.rules)
            for body, picked in zip(batch.texts, words, strict=True)
        ]
        found["notices"] = [[*own, *c.notices] for own, c in zip(notices, checkers, strict=True)]
    if request.drafts:
        from headsel.generation.drafts.drafts import draft_headlines

        limit = request.max_chars or (request.rules.max_chars if request.rules else None)
        found["drafts"] = draft_headlines(
            batch, model.scorer, model.style, request.drafts, checkers, limit
        )
    if request.check:
        found["findings"] = [
            [] if article.error else checker.check(article.headline, request.max_chars)
            for article, checker in zip(articles, checkers, strict=True)
        ]
    return [dict(zip(found, row, strict=True)) for row in zip(*found.values(), strict=True)]


def _script_notices(tokens: Tokens, own: str) -> Iterator[list[Notice]]:
    for text, found in zip(tokens.texts, tokens.scripts, strict=True):
        if found == "LATIN" and _GARBLED.search(text):
            yield [_GARBLED_NOTICE]
        elif own and found and found != own:
            message = (
                f"this model learned from {own.title()} script, but an article is in "
                f"{found.title()} script, so expect poor words; "
                "train a model on such articles with `headsel train`"
            )
            yield [Notice("script", message)]
        else:
            yield []
