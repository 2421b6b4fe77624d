"""Articles in, and for each an answer out: its words, then headlines, then findings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from headsel import checking
from headsel.common.batches import batches
from headsel.common.notices import Failure, Notice
from headsel.common.parallel import Workers
from headsel.corpora import Article
from headsel.counting import Batch
from headsel.errors import HeadselError
from headsel.languages import UNDETERMINED, Language, language, languages
from headsel.model import Model
from headsel.scorers.phrases.offering import Phrase, find_phrases
from headsel.scorers.picking import Word, pick, to_words
from headsel.storage.bundled import MODEL_FILE, ByLanguage
from headsel.text.analyzer import preprocessing_for
from headsel.text.damage import DAMAGED, looks_damaged
from headsel.text.language import unknown_language
from headsel.text.markup import has_markup
from headsel.text.story import Story, in_body, read_story
from headsel.text.tokens import BATCH_CHARACTERS, Tokens

if TYPE_CHECKING:  # `select` should wait for neither these nor the checks
    from headsel.generation import Draft, Generator

BATCH_ARTICLES = 1000  # larger batches are no faster, and memory grows with them
_REMOTE_ARTICLES = 100  # a server's answers are slow, and should not all wait for the last

_MARKUP = Notice(
    "markup",
    "a text holds HTML tags or entities, which were read as words; "
    "convert it first with headsel.text.to_plain_text",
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
        language: the code of the article's language; "und" where it is not known.
        risk: of its own headline, from 0 to 1, to rank by. From 0.5 up it has a warning.
        checks: those that ran on its headline or drafts: "words", and maybe "meaning".
    """

    article: Article
    words: list[Word]
    notices: list[Notice]
    phrases: list[Phrase] = field(default_factory=list)
    drafts: "list[Draft]" = field(default_factory=list)
    findings: "list[checking.Finding]" = field(default_factory=list)
    language: str = UNDETERMINED
    risk: float = 0.0
    checks: tuple[str, ...] = ()

    @property
    def headlines(self) -> list[str]:
        """The text of each draft."""
        return [draft.text for draft in self.drafts]

    @property
    def error(self) -> str:
        """Why the generator failed for this article, as when its server is down; else empty."""
        return next((each.message for each in self.notices if isinstance(each, Failure)), "")


class Request(NamedTuple):
    """The arguments of `HeadlineSelector.stream`, known to be sound."""

    k: int | str | None  # None is the model's own
    explain: bool
    phrases: bool
    drafts: int
    generator: "Generator | None"  # None if no drafts are wanted
    check: bool
    meaning: "checking.Check | None"
    max_chars: int | None
    rules: "checking.Rules | None"
    language: str | None  # None is each article's own
    by_language: ByLanguage | None  # in place of the model


def answer_all(
    articles: Iterable[Article], model: Model, request: Request, workers: Workers, live: bool
) -> Iterator[Answer]:
    """The answers in order, reading only a few batches ahead, or if `live`, nothing."""
    fault: HeadselError | None = None
    most = _REMOTE_ARTICLES if request.generator and request.generator.remote else BATCH_ARTICLES

    def read() -> Iterator[list[Article]]:
        nonlocal fault
        try:
            yield from batches(articles, 1 if live else most, BATCH_CHARACTERS, _size)
        except HeadselError as error:
            fault = error  # it waits until the workers have answered what came before it

    for found in workers.map(_answer_batch, read(), model._replace(tally=None), request):
        yield from found
    if fault:
        raise fault


def _size(article: Article) -> int:
    return len(article.id) + len(article.headline) + len(article.body)


def _answer_batch(articles: list[Article], model: Model, request: Request) -> list[Answer]:
    """Every step reads an article's story. The answer points into the article as it was given."""
    stories = [read_story(article.body, article.headline) for article in articles]
    told = [
        article if story.text is article.body else replace(article, body=story.text)
        for article, story in zip(articles, stories, strict=True)
    ]
    return list(map(_as_given, _answer_stories(told, model, request), articles, stories))


def _as_given(answer: Answer, article: Article, story: Story) -> Answer:
    if answer.article is article:
        return answer
    drafts = [
        replace(draft, findings=tuple(in_body(each, story) for each in draft.findings))
        for draft in answer.drafts
    ]
    return replace(
        answer,
        article=article,
        words=[in_body(each, story) for each in answer.words],
        phrases=[in_body(each, story) for each in answer.phrases],
        drafts=[in_body(each, story) for each in drafts],
        findings=[in_body(each, story) for each in answer.findings],
    )


def _answer_stories(articles: list[Article], model: Model, request: Request) -> list[Answer]:
    """Each article goes to the model of its language."""
    tokens = Tokens([article.body for article in articles])
    if request.language:
        spoken = [language(request.language, script) for script in tokens.scripts]
    else:
        spoken = tokens.languages(None if request.by_language else _language_of(model))
    found: dict[int, Answer] = {}
    for own in dict.fromkeys(spoken):
        rows = [row for row, each in enumerate(spoken) if each is own]
        some = [articles[row] for row in rows]
        chosen = request.by_language(own.code, model) if request.by_language else model
        read = tokens if len(some) == len(articles) else Tokens([article.body for article in some])
        found.update(zip(rows, _Steps(some, read, own, chosen, request).run(), strict=True))
    return [found[row] for row in range(len(articles))]


def _language_of(model: Model) -> Language:
    return language(model.lexicon.preprocessing.language, model.lexicon.script)


class _Steps:
    """One model at work on a batch in one language. Each step adds to the answers so far."""

    def __init__(
        self, articles: list[Article], tokens: Tokens, own: Language, model: Model, request: Request
    ) -> None:
        self.language = tokens.language = own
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
        code = self.language.code
        return [
            Answer(article, words[row], [*self._notices(row)], phrases[row], language=code)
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
            self.word_checks,
            self.checks,
        )
        written = write_checked(generator, brief)
        return [
            _added(answer, notices, [c for own in drafts for c in own.checks], drafts=[*drafts])
            for answer, (drafts, notices) in zip(answers, written, strict=True)
        ]

    def findings(self, answers: list[Answer]) -> list[Answer]:
        pairs = {
            row: checking.Pair(article.body, article.headline)
            for row, article in enumerate(self.articles)
            if not article.error
        }
        answers = answers.copy()
        for row, verdict in zip(pairs, self.checks.check([*pairs.values()]), strict=True):
            found = {"findings": [*verdict.findings], "risk": verdict.risk}
            answers[row] = _added(answers[row], verdict.notices, verdict.checks, **found)
        return answers

    @cached_property
    def checks(self) -> "checking.Checks":
        """Those for the article's own headline and for every generator's. List a new one here."""
        return checking.Checks(self.word_checks, *filter(None, [self.request.meaning]))

    @cached_property
    def word_checks(self) -> "checking.Checks":
        preprocessing, request = self.model.lexicon.preprocessing, self.request
        if (
            self.language is not self._models_language
            and self.language.script == self.model.lexicon.script
        ):
            preprocessing = preprocessing_for(None, self.language.code)  # never a neighbour's
        words = checking.WordCheck(preprocessing, request.rules, request.max_chars, self.language)
        return checking.Checks(words)

    @cached_property
    def _models_language(self) -> Language:
        return _language_of(self.model)

    def _notices(self, row: int) -> Iterator[Notice]:
        article, script = self.articles[row], self.batch.tokens.scripts[row]
        if damaged := looks_damaged(article.body):
            yield DAMAGED
        if script and not (damaged and self.language.code == UNDETERMINED):
            yield from self._language_notices(script)
        texts = [article.body, article.headline] if self.request.check else [article.body]
        if not article.converted and any(map(has_markup, texts)):
            yield _MARKUP

    def _language_notices(self, script: str) -> Iterator[Notice]:
        """Why the model may not suit an article, if it may not."""
        own, learned, lexicon = self.language, self._models_language, self.model.lexicon
        if self.request.by_language and own.code not in languages():
            yield unknown_language(own)
        elif self.request.by_language and not own.file(MODEL_FILE):
            yield Notice(
                "no-model",
                f"headsel has word lists for {own.name}, but has not learned from {own.name} "
                "headlines, so expect rough words",
            )
        elif lexicon.script and script != lexicon.script:
            yield _unsuited(f"{lexicon.script.title()} script", f"{script.title()} script")
        elif own is not learned and own.script == learned.script:
            yield _unsuited(learned.name or "another language", own.name or "an unknown language")


def _unsuited(model: str, article: str) -> Notice:
    message = f"this model is for {model}, but an article is in {article}, so expect poor words"
    return Notice("script", message)


def _added(answer: Answer, notices: Iterable[Notice], checks: Iterable[str], **own: Any) -> Answer:
    return replace(
        answer,
        notices=list(dict.fromkeys([*answer.notices, *notices])),
        checks=tuple(dict.fromkeys([*answer.checks, *checks])),
        **own,
    )
