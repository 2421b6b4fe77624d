"""Precision, recall and F1 over sets of words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from headsel.arrays import ratio
from headsel.errors import HeadselError
from headsel.text.words import folded_words


class Scores(NamedTuple):
    precision: float
    recall: float
    f1: float


def score_words(predictions: Sequence[Sequence[str]], headlines: Sequence[str]) -> Scores:
    """Exact scores of each article's words against its headline, averaged over articles."""
    if len(predictions) != len(headlines):
        raise HeadselError(f"got {len(predictions)} predictions but {len(headlines)} references")
    picked = [set(folded_words(" ".join(words))) for words in predictions]
    wanted = [set(folded_words(headline)) for headline in headlines]
    sizes = [(len(p & w), len(p), len(w)) for p, w in zip(picked, wanted, strict=True)]
    shared, n_picked, n_wanted = np.array(sizes).T
    scores = (
        ratio(shared, n_picked),
        ratio(shared, n_wanted),
        ratio(2 * shared, n_picked + n_wanted),
    )
    return Scores(*(float(values.mean()) for values in scores))
