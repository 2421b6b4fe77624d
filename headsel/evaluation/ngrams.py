"""sacrebleu's BLEU and chrF as per-article counts, and their formulas over many totals at once.

The formulas follow `BLEU.compute_bleu` and `CHRF._compute_f_score` with their default settings.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from headsel.common.arrays import Array, ratio


def metric(name: str, references: Sequence[Sequence[str]] = (), **options: Any) -> Any:
    """sacrebleu's "BLEU" or "CHRF", holding each article's references."""
    from sacrebleu import metrics  # slow to import, and picking words never needs it

    return getattr(metrics, name)(references=list(zip_longest(*references)) or None, **options)


def counts(held: Any, texts: Sequence[str], references: Sequence[str] = ()) -> Array:
    """Articles by statistics, got as sacrebleu's own significance tests get them."""
    streams = [references] if references else None  # in place of those that it holds
    return np.array(held._extract_corpus_statistics(texts, streams), dtype=float)


def bleu(totals: Array, effective_order: bool = False) -> Array:
    """From 0 to 100. The last axis has the two lengths, four matches and four n-gram counts."""
    length, wanted, matched, given = np.split(totals, [1, 2, 6], axis=-1)
    smoothed = np.where(matched > 0, matched, 0.5 ** np.cumsum(matched == 0, axis=-1))
    orders = (given > 0).sum(axis=-1)
    logs = np.log(np.where(given > 0, ratio(smoothed, given), 1)).sum(axis=-1)
    brevity = np.minimum(0, 1 - ratio(wanted, length))[..., 0]
    scored = (matched[..., 0] > 0) & ((orders == 4) | effective_order)
    return np.where(scored, 100 * np.exp(brevity + ratio(logs, orders)), 0)


def chrf(totals: Array) -> Array:
    """From 0 to 100. For each order, the last axis has n-grams given, wanted and matched."""
    given, wanted, matched = (totals[..., at::3] for at in range(3))
    orders = ((given > 0) & (wanted > 0)).sum(axis=-1)
    precision, recall = (ratio(ratio(matched, n).sum(axis=-1), orders) for n in (given, wanted))
    return 100 * ratio(5 * precision * recall, 4 * precision + recall)
