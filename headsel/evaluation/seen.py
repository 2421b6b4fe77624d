"""Which articles something has learned from, known by a short hash of each body's opening."""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files

import numpy as np

from headsel.common.arrays import Array
from headsel.scorers import Ranker, Scorer
from headsel.scorers.registry import methods_in, parts_of
from headsel.text.words import folded_words

# What headsel ships that has learned from articles. tools/list_seen.py records which.
LEARNERS = {
    "base-trees": "the ranker's base trees were trained on",
    "adapter": "the tagger's bundled adapter was trained on",
    "bundled": "the bundled model was trained on",
    "tuning": "headsel's fixed settings were tuned on",
}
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


def learners_of(scorer: Scorer) -> list[str]:
    """Those of the `LEARNERS` on which a scorer starts."""
    methods = methods_in([scorer])
    is_tagger = "tagger" in methods
    has_trees = any(isinstance(part, Ranker) and part.pretrained for part in parts_of(scorer))
    used = {"base-trees": has_trees or is_tagger, "adapter": is_tagger}
    used["tuning"] = is_tagger or "ranker" in methods
    return [learner for learner in used if used[learner]]


def is_pretrained(scorer: Scorer) -> bool:
    """Whether it has learned from more than the articles that it is fitted on."""
    return "base-trees" in learners_of(scorer) or "attention" in methods_in([scorer])


@cache
def _recorded() -> dict[str, Array]:
    with (files("headsel") / "data" / "seen.npz").open("rb") as file:
        return dict(np.load(file))
