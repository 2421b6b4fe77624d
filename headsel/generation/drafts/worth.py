"""How likely each word of an article is to be in its headline, from any scorer."""

import copy

import numpy as np

from headsel.common.arrays import Array, ratio, rows_of, take
from headsel.counting import Batch
from headsel.scorers import Scorer
from headsel.scorers.picking import pick

_FURTHER = 40  # how many picks past the best k still count for something
_BEST, _BEST_MEAN = 7, 0.3  # an article's best few chances are scaled to this mean


def weigh_words(batch: Batch, scorer: Scorer, k: int) -> Array:
    """A chance for each token, on a scale that all scorers and articles share."""
    deeper = copy.copy(batch)
    deeper.k = k + _FURTHER
    picks = pick(scorer, deeper)
    inside = picks.forms >= 0  # a draft invents nothing
    articles, forms = rows_of(picks.offsets)[inside], picks.forms[inside]
    ranks = np.arange(len(articles)) - np.searchsorted(articles, articles)
    chances = picks.scores[inside] if scorer.gives_probabilities else 1 / (1 + ranks / 4)
    best = np.bincount(articles, chances * (ranks < _BEST)) / _BEST
    chances = _BEST_MEAN * ratio(chances, best[articles])

    pick_of_entry = np.full(len(batch.tf), -1)
    pick_of_entry[batch.entries(articles, picks.terms[inside])] = np.arange(len(articles))
    own = take(pick_of_entry, batch.entry_of_token, -1)
    # Another form of a picked stem gets its share by the scorer's own measure of forms.
    merit = np.asarray(scorer.score_forms(deeper), dtype=float)
    share = ratio(merit[batch.forms.of_token], take(merit[forms], own, 0.0)).clip(0, 1)
    return take(chances, own, 0.0) * share
