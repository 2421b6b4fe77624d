"""Choosing a classical scorer's setting from its training articles alone.

Each choice reads a bounded, evenly spaced sample, so it costs no more on a large archive.
"""

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array, binary, keep_top, ratio, rows_of
from headsel.counting import Batch, Counts
from headsel.counting.style import HeadlineStyle

SAMPLE = 2000  # articles
FEWEST = 50  # articles, below which a choice would be noise
_FOLDS = 5


def sample_rows(counts: Counts) -> Array:
    return np.linspace(0, counts.n_articles - 1, min(counts.n_articles, SAMPLE), dtype=int)


def f1_of_best(scores: csr_array, headlines: csr_array, counts: Counts) -> Array:
    """For each article, the F1 over terms of its best few against its headline's."""
    k = HeadlineStyle.of(counts.tally).usual_length
    scores = keep_top(scores, k)
    rows = rows_of(scores.indptr)
    order = np.lexsort((scores.indices, -scores.data, rows))
    best = order[np.arange(len(order)) - scores.indptr[rows] < k]
    width = max(scores.shape[1], headlines.shape[1])
    wanted = rows_of(headlines.indptr) * width + headlines.indices
    hits = np.isin(rows[best] * width + scores.indices[best], wanted)
    sizes = np.minimum(np.diff(scores.indptr), k) + np.diff(headlines.indptr)
    return ratio(2 * np.bincount(rows[best], hits, scores.shape[0]), sizes)


def held_out(counts: Counts) -> tuple[Counts, Batch, csr_array]:
    """Four fifths of the sample to fit on, and the rest as a batch with its headlines' terms.

    A model keeps no text, so each held-out body is its words in no particular order.
    """
    rows, tally = sample_rows(counts), counts.tally
    others = Counts(tally.take(np.delete(rows, np.s_[::_FOLDS])), counts.lexicon.preprocessing)
    bodies = tally.bodies[rows[::_FOLDS]].tolil()
    texts = [
        " ".join(tally.words[word] for word in np.repeat(words, uses).astype(int).tolist())
        for words, uses in zip(bodies.rows, bodies.data, strict=True)
    ]
    batch = others.batch(texts, HeadlineStyle.of(tally).usual_length)
    return others, batch, binary(counts.headlines[rows[::_FOLDS]])
