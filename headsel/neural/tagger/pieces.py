"""Articles as the encoder reads them: sub-word pieces, each tied to a word of the batch."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from headsel.common.arrays import Array
from headsel.counting.batch import Forms
from headsel.text.tokens import Tokens
from headsel.text.words import folded_words

MOST = 512  # all that the encoder has positions for
_CHARACTERS_A_PIECE = 16  # at most, so no more of a long article need be cut into pieces
_ROOT = slice(4)  # stands in for a stem, in any language


class Article(NamedTuple):
    """The part of an article that the encoder reads."""

    pieces: Array
    use_of_piece: Array  # -1 for punctuation
    word_of_use: Array
    forms: Array  # for each word, its place in `Batch.forms`
    labels: Array = np.zeros((0, 2))  # for each word: does the headline have it, and its root


def read(tokens: Tokens, forms: Forms, tokenizer: Any, limit: int = MOST) -> list[Article]:
    """The first `limit` pieces of each article."""
    articles, limit = [], min(limit, tokenizer.model_max_length)
    for row, text in enumerate(tokens.readable):
        opening = text[: limit * _CHARACTERS_A_PIECE].encode(errors="replace").decode()
        found = tokenizer(opening, truncation=True, max_length=limit, return_offsets_mapping=True)
        starts, ends = np.array(found["offset_mapping"]).T
        own = slice(*tokens.offsets[row : row + 2])
        use = np.asarray(np.searchsorted(tokens.ends[own], starts, side="right"))
        inside = np.append(tokens.starts[own], len(text))[use] < ends
        uses, use[inside] = np.unique(use[inside], return_inverse=True)
        places, words = np.unique(forms.of_token[own][uses], return_inverse=True)
        pieces = np.array(found["input_ids"])
        articles.append(Article(pieces, np.where(inside, use, -1), words, places))
    return articles


def labelled(
    bodies: Sequence[str], headlines: Sequence[str], tokenizer: Any, limit: int = MOST
) -> list[Article]:
    """Training articles. One with no word is left out."""
    tokens = Tokens(bodies)
    forms = Forms.of(tokens)
    words = np.array(tokens.words, dtype=object)[tokens.ids[forms.first]]
    articles = []
    for article, headline in zip(read(tokens, forms, tokenizer, limit), headlines, strict=True):
        wanted = set(folded_words(headline))
        roots = {word[_ROOT] for word in wanted}
        if labels := [(word in wanted, word[_ROOT] in roots) for word in words[article.forms]]:
            articles.append(article._replace(labels=np.array(labels, dtype=np.float32)))
    return articles
