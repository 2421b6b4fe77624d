"""Training rows for the trees, each described as if its article had not been counted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from headsel.common.arrays import Array, binary
from headsel.common.progress import track
from headsel.counting import Batch, Counts
from headsel.scorers.ranker.features import Features, describe
from headsel.scorers.ranker.history import Families, History, count_words
from headsel.scorers.ranker.neighbours import Neighbours
from headsel.text.tokens import Tokens, batch_slices

FOLDS = 10


class Examples(NamedTuple):
    """A row for each candidate word that was kept."""

    features: Features
    labels: Array  # whether the headline has the word
    weights: Array  # how many candidates the row stands for


def join(parts: Sequence[Examples]) -> Examples:
    features, *arrays = zip(*parts, strict=True)
    joined = {name: np.concatenate([part[name] for part in features]) for name in features[0]}
    return Examples(joined, *map(np.concatenate, arrays))


def out_of_fold(counts: Counts, neighbours: Neighbours | None, seed: int) -> list[Examples]:
    """The sampled articles, each fold described by counts and neighbours that leave it out.

    Otherwise a word's own headline would be in its record, and the trees would learn to read it.
    """
    tally, generator = counts.tally, np.random.default_rng(seed)
    sample = sorted(tally.sample, key=lambda example: example.row)
    seen = count_words(tally.bodies, tally.headlines)
    families, parts = Families(counts.lexicon), []
    for fold in track(range(min(FOLDS, len(sample))), "Describing words"):
        rows = np.array([example.row for example in sample[fold::FOLDS]])
        bodies = [example.body for example in sample[fold::FOLDS]]
        held_out = count_words(tally.bodies[rows], tally.headlines[rows])
        rest = History.of(families, len(tally) - len(rows), seen - held_out)
        others = neighbours.without(rows, len(tally)) if neighbours else None
        for block in batch_slices(bodies):
            batch = Batch(Tokens(bodies[block]), counts.lexicon)
            if len(batch.tf):
                first, headlines = batch.forms.first, binary(tally.headlines[rows[block]])
                words = batch.known_words[batch.tokens.ids[first]]
                labels = headlines[batch.tokens.articles[first], words]
                features = describe(batch, rest, others)
                parts.append(_thin(features, labels, batch.is_candidate, generator))
    return parts


def _thin(
    features: Features, labels: Array, candidates: Array, generator: np.random.Generator
) -> Examples:
    """Keep every hit and every likely miss, and a weighted sample of the obvious misses."""
    chance = np.where(labels, 1, (20 / (1 + features["weight.salience_rank"])).clip(0.1, 1) ** 1.3)
    kept = np.flatnonzero(candidates & (generator.random(len(chance)) < chance))
    rows = {name: values[kept] for name, values in features.items()}
    return Examples(rows, labels[kept], 1 / chance[kept])
