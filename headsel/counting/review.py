"""What a user should hear of their training articles: repeats, and headlines that are bodies."""

import numpy as np

from headsel.common.arrays import Array, blocks
from headsel.common.notices import Notice, log
from headsel.counting.private import with_digits
from headsel.counting.style import HeadlineStyle
from headsel.counting.tally import Tally

_WORDS_QUOTED = 6


def reviewed(tally: Tally, known: int, skip_repeats: bool, *, figures: bool = True) -> Tally:
    """Give notice of what is amiss after the first `known` articles, which a model already had.

    Without `figures`, an article is known by its other words: an older model counted other figures.
    """
    lengths = np.diff(tally.headline_offsets)[known:]
    odd = np.flatnonzero(lengths > HeadlineStyle.of(tally).longest_likely)
    if len(odd):
        start = tally.headline_offsets[known + odd[0]]
        words = " ".join(tally.words[w] for w in tally.headline_ids[start:][:_WORDS_QUOTED])
        more = f", and so do {len(odd) - 1:,} more" if len(odd) > 1 else ""
        message = (
            f"training row {odd[0] + 1} has a headline of {lengths[odd[0]]:,} words (“{words} …”)"
            f"{more}; are the headline and body swapped? k does not count such headlines"
        )
        log(Notice("long-headline", message))

    rows, first = np.arange(len(tally)), _first_alike(tally, [])
    alike = first if figures else _first_alike(tally, with_digits(tally.words))
    counted, repeats = (alike < known) & (rows >= known), (alike >= known) & (first < rows)
    if count := counted.sum():
        message = f"{count:,} of the {len(lengths):,} articles are in the model already"
        log(Notice("repeats", f"{message}, and were skipped"))
    if count := repeats.sum():
        outcome = "were skipped" if skip_repeats else "count again; --skip-repeats leaves them out"
        message = f"{count:,} of the {len(lengths):,} articles repeat earlier ones, and {outcome}"
        log(Notice("repeats", message))
    skipped = counted | (repeats & skip_repeats)
    return tally.take(np.flatnonzero(~skipped)) if skipped.any() else tally


def _first_alike(tally: Tally, ignored: list[int]) -> Array:
    """For each article, the first with the same words and counts, going by a 64-bit sum of them."""
    weights = np.random.default_rng(0).integers(-(2**63), 2**63 - 1, (2, len(tally.words)))
    weights[:, ignored] = 0
    keys = tally.headlines @ weights[0]
    for rows in blocks(np.diff(tally.bodies.indptr) + 1, 2**22):
        keys[rows] += tally.bodies[rows] @ weights[1]
    _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
    return firsts[kinds]
