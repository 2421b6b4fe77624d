"""From the attention that each head pays each word, to theme and general keywords."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from headsel.errors import HeadselError
from headsel.neural.divhsk.settings import Settings


@dataclass(frozen=True)
class Keywords:
    """An article's theme, which all of its headlines share, and each cluster's own words."""

    theme: tuple[str, ...]
    general: tuple[tuple[str, ...], ...]


def from_attention(
    words: Sequence[str], attention: NDArray[np.floating], settings: Settings
) -> Keywords:
    """Pick keywords, given `attention` of shape (heads, words). Ties go to the earlier word.

    Heads are split in order, and the first clusters take those left over: 8 heads make 3, 3, 2.
    """
    if settings.clusters > len(attention):
        raise HeadselError(
            f"the encoder has {len(attention)} attention heads, too few for "
            f"{settings.clusters} clusters"
        )
    clusters = np.array_split(attention, settings.clusters)
    # Learned heads all offer the words that headlines use, so a word that only one cluster offers
    # would be among its worst. Each takes its best word that no other has taken.
    offered = len(words) if settings.keyselect == "learned" else settings.per_head
    pools = [
        set(np.argsort(-heads, axis=1, kind="stable")[:, :offered].ravel().tolist())
        for heads in clusters
    ]
    holders = {word: sum(word in pool for pool in pools) for word in set().union(*pools)}

    def best(
        count: int, among: Iterable[int], heads: NDArray[np.floating], held_by: int
    ) -> list[int]:
        """The most attended words that so many clusters hold, filled up with the rest."""
        mean = heads.mean(axis=0)
        return sorted(among, key=lambda word: (holders[word] != held_by, -mean[word], word))[:count]

    theme = best(settings.theme, holders, attention, held_by=len(pools))
    if settings.short_theme == "clusters":
        theme = [word for word in theme if holders[word] == len(pools)]
    taken, general = set(theme), []
    for pool, heads in zip(pools, clusters, strict=True):
        own = best(settings.keywords - len(theme), pool - taken, heads, held_by=1)
        taken.update(own)
        general.append(tuple(words[word] for word in own))
    return Keywords(tuple(words[word] for word in theme), tuple(general))
