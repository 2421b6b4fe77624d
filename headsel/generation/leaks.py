"""Which of the articles that a system is scored on it has already learned from."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

import headsel
from headsel.common.arrays import Array
from headsel.common.batches import batches
from headsel.evaluation.copies import CopyFinder
from headsel.evaluation.seen import LEARNERS, learners_of, seen_by
from headsel.generation.base import Seen
from headsel.text.tokens import BATCH_CHARACTERS, Tokens

SeenIds: TypeAlias = dict[str, list[str] | None]

_SAYINGS = LEARNERS | {
    "training": "it was trained on",
    "validation": "its checkpoint was chosen on",
    "guide": "its guide was trained on",
}


def seen_by_selector(
    selector: "headsel.HeadlineSelector", bodies: Sequence[str]
) -> dict[str, Array]:
    """Its own training articles, with near copies, and what it took from headsel."""
    scorer, tally = selector.scorer_, selector.model_.tally
    if tally is None:
        seen = {"bundled": seen_by("bundled", bodies)}
    else:
        finder = CopyFinder(tally)
        groups = batches(bodies, budget=BATCH_CHARACTERS, size=len)
        found = [finder.find(Tokens(group)) for group in groups]
        seen = {"training": np.concatenate([np.zeros(0, bool), *found])}
    return seen | {each: seen_by(each, bodies) for each in learners_of(scorer)}


def seen_ids(seen: Seen, ids: Sequence[str]) -> SeenIds:
    return {
        learner: None if marks is None else [ids[row] for row in np.flatnonzero(marks).tolist()]
        for learner, marks in seen.items()
    }


def describe_leaks(system: str, seen: SeenIds, n_articles: int) -> list[str]:
    """What a reader of the system's scores should know, if anything.

    >>> describe_leaks("mine", {"training": ["7"], "base-trees": []}, 9)
    ['Leak in mine: it was trained on 1 of these 9 articles.']
    """
    leaks = "; ".join(
        f"{_SAYINGS.get(learner, f'its {learner} saw')} {len(ids):,}"
        for learner, ids in seen.items()
        if ids
    )
    notes = [f"Leak in {system}: {leaks} of these {n_articles:,} articles."] if leaks else []
    if None in seen.values():
        notes.append(f"Can't tell whether {system} has seen these articles: it keeps no record.")
    return notes
