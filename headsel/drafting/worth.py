"""What each word of an article is worth to a draft, from any scorer's picks."""

import copy
from typing import NamedTuple

import numpy as np

from headsel.common.arrays import Array, ratio, rows_of, take
from headsel.counting import Batch
from headsel.drafting import weights
from headsel.scorers import Scorer
from headsel.scorers.picking import pick

_FURTHER = 24  # how many picks past the chosen ones still count for something


class Worth(NamedTuple):
    """An array for each fact about the tokens of a batch."""

    chance: Array  # how likely the headline is to have this word, on a common scale
    chosen: Array  # its stem is one of the article's k best


def weigh_words(batch: Batch, scorer: Scorer, k: int) -> Worth:
    """Picks from outside an article are passed over, so that a draft invents nothing."""
    deeper = copy.copy(batch)
    deeper.k = k + _FURTHER
    picks = pick(scorer, deeper)
    inside = picks.forms >= 0
    articles, forms = rows_of(picks.offsets)[inside], picks.forms[inside]
    ranks = np.arange(len(articles)) - np.searchsorted(articles, articles)
    if getattr(scorer, "gives_probabilities", False):
        # Rescale, so that an article that the scorer is unsure of gets no shorter a draft.
        chances = picks.scores[inside]
        best = np.bincount(articles, chances * (ranks < weights.BEST)) / weights.BEST
        chances = weights.BEST_MEAN * ratio(chances, best[articles])
    else:
        chances = weights.TOP_RANK / (1 + ranks / 4)

    pick_of_entry = np.full(len(batch.tf), -1)
    pick_of_entry[batch.entries(articles, picks.terms[inside])] = np.arange(len(articles))
    own = take(pick_of_entry, batch.entry_of_token, -1)
    share = np.where(take(forms, own, -1) == batch.forms.of_token, 1, weights.OTHER_FORM)
    lead = weights.LEAD / (1 + batch.tokens.positions / 20)
    return Worth(take(chances, own, 0.0) * share + lead, take(ranks, own, k) < k)
