"""Which articles something has learned from, known by a short hash of each body's opening."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from headsel.common.arrays import Array
from headsel.text.words import folded_words

# What headsel ships that has learned from articles. tools/list_seen.py records which.
LEARNERS = {
    "base-trees": "the ranker's base trees were trained on",
    "adapter": "the tagger's bundled adapter was trained on",
    "bundled": "the bundled model was trained on",
    "drafts": "the drafts' weights were learned from",
    "tuning": "headsel's fixed settings were tuned on",
}
_OF_SCORER = {"ranker": {"base-trees", "tuning"}, "tagger": {"base-trees", "adapter", "tuning"}}
_CHARACTERS, _WORDS = 2000, 60


def fingerprints(bodies: Iterable[str]) -> Array:
    """Spacing, punctuation, letter case and a changed ending leave a body's number as it is."""
    openings = (" ".join(folded_words(body[:_CHARACTERS])[:_WORDS]) for body in bodies)
    digests = (hashlib.blake2b(text.encode(), digest_size=8).digest() for text in openings)
    return np.frombuffer(b"".join(digests), dtype="<u8")


def among(own: Array, known: Array) -> Array:
    """`np.isin`, without the lookup table that overflows on 64-bit numbers in NumPy 2.0.0."""
    return np.isin(own, known, kind="sort")


def seen_by(learner: str, bodies: Sequence[str]) -> Array:
    """For each body, whether one of the `LEARNERS` has seen it."""
    return among(fingerprints(bodies), _recorded()[learner])


def learners_of(methods: Iterable[str]) -> list[str]:
    """Those of the `LEARNERS` on which these registered scorers start."""
    used = {learner for method in methods for learner in _OF_SCORER.get(method, ())}
    return [learner for learner in LEARNERS if learner in used]


@cache
def _recorded() -> dict[str, Array]:
    with (files("headsel") / "data" / "seen.npz").open("rb") as file:
        return dict(np.load(file))
