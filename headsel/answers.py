"""Articles in, and for each an answer out: its words, then headlines, then findings."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from headsel import checking
from headsel.common.batches import batches
from headsel.common.notices import Notice
from headsel.common.parallel import Workers
from headsel.corpora import Article
from headsel.counting import Batch
from headsel.errors import HeadselError
from headsel.languages import UNDETERMINED
from headsel.model import Model
from headsel.scorers.phrases.offering import Phrase, find_phrases
from headsel.scorers.picking import Word, pick, to_words
from headsel.text.markup import has_markup
from headsel.text.tokens import BATCH_CHARACTERS, Tokens

if TYPE_CHECKING:  # `select` should wait for neither these nor the checks
    from headsel.generation import Draft, Generator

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
    findings: "list[checking.Finding]" = field(default_factory=list)
    language: str = UNDETERMINED

    @property
    def headlines(self) -> list[str]:
        """The text of each draft."""
        return [draft.text for draft in self.drafts]


class Request(NamedTuple):
    """The arguments of `HeadlineSelector.stream`, known to be sound."""

    k: int | str | None  # None is the model's own
    explain: bool
    phrases: bool
    drafts: int
    generator: "Generator | None"  # None if no drafts are wanted
    check: bool
    max_chars: int | None
    rules: "checking.Rules | None"
    by_language: Callable[[str], Model | None] | None  # in place of the model, if it has one


def answer_all(
    articles: Iterable[Article], model: Model, request: Request, workers: Workers, live: bool
) -> Iterator[Answer]:
    """The answers in order, reading only a few batches ahead, or if `live`, nothing."""
    fault: HeadselError | None = None

    def read() -> Iterator[list[Article]]:
        nonlocal fault
        try:
            yield from batches(articles, 1 if live else BATCH_ARTICLES, BATCH_CHARACTERS, _size)
        except HeadselError as error:
            fault = error  # it waits until the workers have answered what came before it

    for found in workers.map(_answer_batch, read(), model._replace(tally=None), request):
        yield from found
    if fault:
        raise fault


def _size(article: Article) -> int:
    return len(article.id) + len(article.headline) + len(article.body)


def _answer_batch(articles: list[Article], model: Model, request: Request) -> list[Answer]:
    """Each article goes to the model of its language."""
    tokens = Tokens([article.body for article in articles])
    if not request.by_language:
        return _Steps(articles, tokens, model, request).run()
    languages = tokens.languages()
    found: dict[int, Answer] = {}
    for language in dict.fromkeys(languages):
        rows = [row for row, own in enumerate(languages) if own == language]
        some = [articles[row] for row in rows]
        is_own = language == model.lexicon.preprocessing.language
        chosen = model if is_own else request.by_language(language) or model
        read = tokens if len(some) == len(articles) else Tokens([article.body for article in some])
        found.update(zip(rows, _Steps(some, read, chosen, request).run(), strict=True))
    return [found[row] for row in range(len(articles))]


class _Steps:
    """One model at work on one batch. Each step adds to the answers of the one before."""

    def __init__(
        self, articles: list[Article], tokens: Tokens, model: Model, request: Request
    ) -> None:
        self.articles, self.model, self.request = articles, model, request
        self.batch = Batch(tokens, model.lexicon, model.resolve_k(request.k))

    def run(self) -> list[Answer]:
        answers = self.words()
        if self.request.generator:
            answers = self.headlines(answers, self.request.generator)
        return self.findings(answers) if self.request.check else answers

    def words(self) -> list[Answer]:
        batch, scorer = self.batch, self.model.scorer
        picks = pick(scorer, batch)
        reasons = scorer.explain(batch, picks) if self.request.explain else None
        words = to_words(batch, picks, reasons)
        phrases = find_phrases(batch, picks) if self.request.phrases else [[] for _ in words]
        language = self.model.lexicon.preprocessing.language
        return [
            Answer(article, words[row], [*self._notices(row)], phrases[row], language=language)
            for row, article in enumerate(self.articles)
        ]

    def headlines(self, answers: list[Answer], generator: "Generator") -> list[Answer]:
        from headsel.generation import Brief
        from headsel.generation.checked import write_checked

        rules = self.request.rules
        brief = Brief(
            self.batch,
            self.model.scorer,
            [answer.words for answer in answers],
            self.model.style.usual_length,
            self.request.drafts,
            self.request.max_chars or (rules.max_chars if rules else None),
            rules,
            self.checks,
        )
        return [
            replace(answer, drafts=list(drafts), notices=_added(answer, notices))
            for answer, (drafts, notices) in zip(
                answers, write_checked(generator, brief), strict=True
            )
        ]

    def findings(self, answers: list[Answer]) -> list[Answer]:
        pairs = {
            row: checking.Pair(article.body, article.headline, tuple(answers[row].words))
            for row, article in enumerate(self.articles)
            if not article.error
        }
        answers = answers.copy()
        for row, verdict in zip(pairs, self.checks.check([*pairs.values()]), strict=True):
            notices = _added(answers[row], verdict.notices)
            answers[row] = replace(answers[row], findings=[*verdict.findings], notices=notices)
        return answers

    @cached_property
    def checks(self) -> "checking.Checks":
        """Those for the article's own headline and for every generator's. List a new one here."""
        preprocessing, request = self.model.lexicon.preprocessing, self.request
        return checking.Checks(checking.WordCheck(preprocessing, request.rules, request.max_chars))

    def _notices(self, row: int) -> Iterator[Notice]:
        article, own = self.articles[row], self.model.lexicon.script
        script = self.batch.tokens.scripts[row]
        if script == "LATIN" and _GARBLED.search(article.body):
            yield _GARBLED_NOTICE
        elif own and script and script != own:
            yield Notice(
                "script",
                f"this model learned from {own.title()} script, but an article is in "
                f"{script.title()} script, so expect poor words; "
                "train a model on such articles with `headsel train`",
            )
        texts = [article.body, article.headline] if self.request.check else [article.body]
        if not article.converted and any(map(has_markup, texts)):
            yield _MARKUP


def _added(answer: Answer, notices: Iterable[Notice]) -> list[Notice]:
    return list(dict.fromkeys([*answer.notices, *notices]))
