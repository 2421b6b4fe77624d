"""Precision, recall and F1 over sets of words, and ROUGE-L over their order."""

from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

import numpy as np
import regex

from headsel.common.arrays import Array, ratio
from headsel.errors import HeadselError
from headsel.text.tokens import as_texts
from headsel.text.words import folded_words

_ZERO_WIDTH = regex.compile(r"\p{Default_Ignorable_Code_Point}")


class Scores(NamedTuple):
    precision: float
    recall: float
    f1: float


def score_words(predictions: Iterable[str | Iterable[str]], headlines: Iterable[str]) -> Scores:
    """Exact scores of each article's words against its headline, averaged over articles.

    A prediction is a list of words or one text. An empty one scores 0 and stays in the mean.

    >>> score_words([[], ["వర్షం"]], ["వరద", "వర్షం"]).f1
    0.5
    """
    if isinstance(predictions, str):
        raise HeadselError("predictions must be a list with one item an article, not a string")
    texts = [p if isinstance(p, str) else " ".join(as_texts(p, "words")) for p in predictions]
    wanted = word_sets(as_texts(headlines, "headlines"))
    return Scores(*score_sets(word_sets(texts), wanted).mean(axis=0).tolist())


def word_sets(texts: Iterable[str]) -> list[set[str]]:
    return [set(folded_words(text)) for text in texts]


def score_sets(picked: Sequence[Set[str]], wanted: Sequence[Set[str]]) -> Array:
    """A row of precision, recall and F1 for each article."""
    if len(picked) != len(wanted):
        raise HeadselError(f"got {len(picked)} predictions but {len(wanted)} references")
    if not wanted:
        raise HeadselError("there are no articles to score")
    sizes = [(len(p & w), len(p), len(w)) for p, w in zip(picked, wanted, strict=True)]
    return score_sizes(*np.array(sizes).T)


def score_sizes(shared: Array, picked: Array, wanted: Array) -> Array:
    """`score_sets`, from the sizes of the sets and of what they share."""
    return np.column_stack(
        [ratio(shared, picked), ratio(shared, wanted), ratio(2 * shared, picked + wanted)]
    )


def visible(text: str) -> str:
    """Without ZWNJ and the other characters of no width, which no metric should count."""
    return _ZERO_WIDTH.sub("", text)


def rouge_l(prediction: str, reference: str) -> float:
    """F1 of the longest common subsequence of two texts' words; 0 if either has none.

    The usual implementation drops every letter outside a to z.

    >>> rouge_l("2024 వర్షం", "2024 ఎన్నికలు")
    0.5
    """
    predicted, wanted = folded_words(visible(prediction)), folded_words(visible(reference))
    longest = [0] * (len(wanted) + 1)  # for each prefix of the reference
    for word in predicted:
        diagonal = 0
        for end, other in enumerate(wanted, 1):
            length = diagonal + 1 if word == other else max(longest[end], longest[end - 1])
            diagonal, longest[end] = longest[end], length
    return 2 * longest[-1] / max(1, len(predicted) + len(wanted))
