"""What is done with one batch of new articles, in this process or in a worker."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import TypeAlias, TypeVar

from headsel.counting import Batch
from headsel.scorers.picking import Word, to_words
from headsel.storage.model_file import Model
from headsel.text.language import script_of
from headsel.text.tokens import Tokens

T = TypeVar("T")
Answer: TypeAlias = Callable[[Batch, Model], list[T]]  # gives one result for each article


def pick_words(batch: Batch, model: Model, explain: bool) -> list[list[Word]]:
    if explain:
        return to_words(batch, *model.scorer._pick_and_explain(batch))
    return to_words(batch, model.scorer._pick(batch))


def write_drafts(batch: Batch, model: Model, n: int) -> list[list[str]]:
    from headsel.drafting.drafts import draft_headlines  # `select` should not wait for this

    return draft_headlines(batch, model.scorer, model.style, n)


def answer_batch(
    texts: list[str], answer: Answer[T], model: Model, k: int
) -> tuple[list[T], list[str]]:
    """The answers, and the scripts of the articles, for the caller to give notice of."""
    tokens = Tokens(texts)
    return answer(Batch(tokens, model.lexicon, k), model), _scripts(tokens)


def _scripts(tokens: Tokens) -> list[str]:
    """The articles' main scripts, each judged by about nine words spread through it."""
    script = cache(lambda word: script_of(tokens.words[word]))
    found: dict[str, None] = {}
    for start, end in pairwise(tokens.offsets.tolist()):
        spread = tokens.ids[start : end : max(1, (end - start) // 9)].tolist()
        scripts = list(filter(None, map(script, spread)))
        found[max(scripts, key=scripts.count, default="")] = None
    return list(found)
