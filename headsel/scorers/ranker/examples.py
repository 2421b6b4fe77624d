"""Training rows for the trees, each described as if its article had not been counted."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from headsel.common.arrays import Array, binary, stable_order
from headsel.common.batches import batches
from headsel.common.progress import track
from headsel.counting import Batch, Counts
from headsel.scorers.ranker.features import Features, describe
from headsel.scorers.ranker.history import Families, History, count_words
from headsel.scorers.ranker.neighbours import Neighbours
from headsel.scorers.ranker.trees import SCREEN_TREES, USUAL_LOG_ODDS, Examples, base_trees
from headsel.text.tokens import BATCH_CHARACTERS, Tokens

FOLDS = 10
_LIKELY = 0.05  # by a rough guess; every miss as likely as this is kept
_ONE_IN = 32  # of the least likely misses is kept


def join(parts: Sequence[Examples]) -> Examples:
    features, *arrays = zip(*parts, strict=True)
    joined = {name: np.concatenate([part[name] for part in features]) for name in features[0]}
    return Examples(joined, *map(np.concatenate, arrays))


def out_of_fold(
    counts: Counts, neighbours: Neighbours | None, pretrained: bool = True
) -> list[Examples]:
    """The sampled articles, each fold described by counts and neighbours that leave it out.

    Otherwise a word's own headline would be in its record, and the trees would learn to read it.
    """
    tally = counts.tally
    sample = sorted(tally.sample, key=lambda example: example.row)
    seen = count_words(tally.bodies, tally.headlines)
    families, parts = Families(counts.lexicon), []
    for fold in track(range(min(FOLDS, len(sample))), "Describing words"):
        members = sample[fold::FOLDS]
        rows = np.array([example.row for example in members])
        held_out = count_words(tally.bodies[rows], tally.headlines[rows])
        rest = History.of(families, len(tally) - len(rows), seen - held_out)
        others = neighbours.without(rows, len(tally)) if neighbours else None
        for block in batches(members, budget=BATCH_CHARACTERS, size=lambda each: len(each.body)):
            batch = Batch(Tokens([example.body for example in block]), counts.lexicon)
            if len(batch.tf):
                first = batch.forms.first
                headlines = binary(tally.headlines[[example.row for example in block]])
                words = batch.known_words[batch.tokens.ids[first]]
                labels = headlines[batch.tokens.articles[first], words]
                features = describe(batch, rest, others)
                known = words >= 0  # a private word, such as a phone number, was never counted
                parts.append(
                    _thin(features, labels * known, batch.is_candidate & known, pretrained)
                )
    return parts


def _thin(features: Features, labels: Array, candidates: Array, pretrained: bool) -> Examples:
    """Keep every hit and every likely miss, and evenly spaced others, weighted to stand for all.

    Shares are whole numbers because a weight's last digit, which can differ between processors,
    is enough to move one split, and with it every later tree.
    """
    if pretrained:
        rough = expit(base_trees(SCREEN_TREES).log_odds(features) + USUAL_LOG_ODDS)
    else:
        rough = 1 / (1 + features["weight.salience_rank"].astype(float))
    shares = np.ceil(_ONE_IN * rough / _LIKELY).clip(1, _ONE_IN).astype(int)
    shares = np.where(labels, _ONE_IN, shares) * candidates
    order = stable_order(shares)
    due = (np.cumsum(shares[order]) + _ONE_IN // 2) // _ONE_IN
    kept = np.sort(order[np.diff(due, prepend=0) > 0])
    rows = {name: values[kept] for name, values in features.items()}
    return Examples(rows, labels[kept], _ONE_IN / shares[kept])
