"""Articles in, and for each an answer out: in batches, in this process or in workers."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from headsel.common.notices import Notice
from headsel.corpora import Article
from headsel.counting import Batch
from headsel.errors import HeadselError
from headsel.model import Model
from headsel.parallel import Workers
from headsel.scorers.picking import Word, pick, to_words
from headsel.text import tokens as tokenising
from headsel.text.language import script_of
from headsel.text.tokens import Tokens

BATCH_ARTICLES = 1000  # larger batches are no faster, and memory grows with them


@dataclass(frozen=True, slots=True)
class Answer:
    """What a selector says of one article.

    Attributes:
        article: the article as it was read. A bare text has its number, from 1, as its id.
        words: its headline words, best first.
        headlines: its draft headlines, best first, if any were asked for.
        notices: what to know before trusting the answer.
    """

    article: Article
    words: list[Word]
    headlines: list[str]
    notices: list[Notice]


class Request(NamedTuple):
    k: int
    explain: bool = False
    drafts: int = 0


def answer_all(
    articles: Iterable[Article], model: Model, request: Request, workers: Workers, most: int
) -> Iterator[Answer]:
    """The answers in order, reading only a few batches of `most` articles ahead."""
    waiting: deque[list[Article]] = deque()
    fault: HeadselError | None = None

    def bodies() -> Iterator[list[str]]:
        nonlocal fault
        try:
            for batch in in_batches(articles, most):
                waiting.append(batch)
                yield [article.body for article in batch]
        except HeadselError as error:
            fault = error  # it waits until the workers have answered what came before it

    for found in workers.map(_answer_batch, bodies(), model._replace(tally=None), request):
        yield from map(Answer, waiting.popleft(), *found)
    if fault:
        raise fault


def in_batches(articles: Iterable[Article], most: int) -> Iterator[list[Article]]:
    """Batches of bounded size. Those before an unreadable article come before its error."""
    batch: list[Article] = []
    size = 0
    try:
        for article in articles:
            batch.append(article)
            size += sum(map(len, article))
            if len(batch) >= most or size >= tokenising.BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    except HeadselError:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


def _answer_batch(
    texts: list[str], model: Model, request: Request
) -> tuple[list[list[Word]], list[list[str]], list[list[Notice]]]:
    batch = Batch(Tokens(texts), model.lexicon, request.k)
    picks = pick(model.scorer, batch)
    reasons = model.scorer.explain(batch, picks) if request.explain else None
    headlines: list[list[str]] = [[] for _ in texts]
    if request.drafts:
        from headsel.drafting.drafts import draft_headlines  # `select` should not wait for this

        headlines = draft_headlines(batch, model.scorer, model.style, request.drafts)
    notices = list(_script_notices(batch.tokens, model.lexicon.script))
    return to_words(batch, picks, reasons), headlines, notices


def _script_notices(tokens: Tokens, own: str) -> Iterator[list[Notice]]:
    """An article's script is judged by about nine words spread through it."""
    script = cache(lambda word: script_of(tokens.words[word]))
    for start, end in pairwise(tokens.offsets.tolist()):
        spread = tokens.ids[start : end : max(1, (end - start) // 9)].tolist()
        scripts = list(filter(None, map(script, spread)))
        found = max(scripts, key=scripts.count, default=own)
        message = (
            f"this model learned from {own.title()} script, but an article is in {found.title()} "
            "script, so expect poor words; train a model on such articles with `headsel train`"
        )
        yield [Notice("script", message)] if own and found != own else []
