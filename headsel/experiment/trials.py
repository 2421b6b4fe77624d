"""The loop under every experiment with scorers: count a split once, then fit and mark each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from headsel.common.arrays import Array
from headsel.common.batches import batches
from headsel.corpora import Corpus
from headsel.counting import Batch, Counts
from headsel.counting.shards import tally_texts
from headsel.counting.tally import Tally
from headsel.evaluation.copies import CopyFinder
from headsel.evaluation.metrics import score_sizes
from headsel.evaluation.references import References
from headsel.evaluation.seen import is_pretrained, learners_of
from headsel.scorers import Scorer
from headsel.scorers.picking import pick, to_words
from headsel.scorers.registry import make_scorer, methods_in, parts_of
from headsel.text.analyzer import Analyzer, preprocessing_for
from headsel.text.preprocessing import Preprocessing
from headsel.text.tokens import BATCH_CHARACTERS, Tokens
from headsel.text.words import fold_all


def trials(
    splits: Iterable[tuple[Corpus, Corpus]], k: int, analyzer: Analyzer | None, before: bool = False
) -> Iterator["Trial"]:
    """One for each (train, test), under the preprocessing that suits the first.

    With `before`, one without preprocessing comes first, and alone if the two would be the same.
    """
    after = None
    for fold, (train, test) in enumerate(splits):
        tally = tally_texts(train.bodies, train.headlines)
        tokens = list(map(Tokens, batches(test.bodies, budget=BATCH_CHARACTERS, size=len)))
        after = after or preprocessing_for(analyzer, tally.language)
        if before:
            yield Trial(fold, "before", tally, test, tokens, Preprocessing(after.language), k)
        if after.changes_words or not before:
            yield Trial(fold, "after", tally, test, tokens, after, k)


@dataclass
class Trial:
    """One split under one preprocessing: its counts, its test articles and their headlines."""

    fold: int
    when: str
    training: Tally
    test: Corpus
    tokens: list[Tokens]  # of the test articles
    preprocessing: Preprocessing
    k: int

    def __post_init__(self) -> None:
        self.counts = Counts(self.training, self.preprocessing)
        self.references = References(self.test.headlines, self.preprocessing)
        self._batches = [Batch(own, self.counts.lexicon, self.k) for own in self.tokens]

    def fit(self, unfitted: Scorer) -> Scorer:
        """A fitted copy."""
        scorer = make_scorer(unfitted)
        scorer.fit(self.counts)
        return scorer

    def mark(self, fitted: Scorer) -> Array:
        """Score the words that a user would be shown for each test article."""
        picked = (words for b in self._batches for words in _folded_words(fitted, b))
        return self.references.mark(list(map(set, picked)))

    def words(self, fitted: Scorer, rows: Iterable[int]) -> list[list[str]]:
        """Those words, as written, for a few of the test articles."""
        batch = self.counts.batch([self.test.bodies[row] for row in rows], self.k)
        return [[word.word for word in own] for own in to_words(batch, pick(fitted, batch))]

    def near_copies(self) -> list[str]:
        """The ids of the test articles that have one in training."""
        copied = np.concatenate(list(map(CopyFinder(self.training).find, self.tokens)))
        return [self.test.ids[row] for row in np.flatnonzero(copied)]

    def ceiling(self) -> Array:
        """The scores of picking up to k terms that both article and headline have, and no other."""
        wanted = self.references.terms
        present = (set(map(b.term, ids)) for b in self._batches for ids in b.counts.tolil().rows)
        shared = [len(terms & body) for terms, body in zip(wanted, present, strict=True)]
        best = np.minimum(shared, self.k)
        return score_sizes(best, best, np.array(list(map(len, wanted))))


class Fits:
    """Notes on every fitted scorer of one experiment, which need not then be kept."""

    def __init__(self) -> None:
        self.methods, self.pretrained = set[str](), set[str]()  # registered names; labels
        self.learners: dict[str, None] = {}
        self._chosen: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))

    def add(self, label: str, fitted: Scorer, stage: str = "") -> None:
        self.methods |= methods_in([fitted])
        self.pretrained |= {label} if is_pretrained(fitted) else set()
        self.learners |= dict.fromkeys(learners_of(fitted))
        for part in parts_of(fitted):
            for name, value in part.get_params(deep=False).items():
                if isinstance(value, str) and value == "auto":
                    ran = len(getattr(part, "history_", ())) if name == "iterations" else 0
                    if (chosen := getattr(part, f"{name}_", ran or None)) is not None:
                        shown = f"{chosen:g}" if isinstance(chosen, float) else str(chosen)
                        self._chosen[f"{label}.{name}"][stage].append(shown)

    @property
    def chosen(self) -> str:
        """Such as "lm.alpha=32+64/64": each fold's before preprocessing, then after it."""
        return ",".join(
            f"{setting}=" + "/".join("+".join(_unless_alike(folds)) for folds in stages.values())
            for setting, stages in self._chosen.items()
        )


def _unless_alike(values: list[str]) -> list[str]:
    return values if len(set(values)) > 1 else values[:1]


def _folded_words(fitted: Scorer, batch: Batch) -> list[list[str]]:
    """The words of `to_words`, folded. Their spans take ten times as long."""
    picks = pick(fitted, batch)
    words, inside = np.empty(len(picks.terms), dtype=object), picks.forms >= 0
    tokens = batch.forms.first[picks.forms[inside]]
    words[inside] = fold_all(batch.tokens.spellings(tokens))
    words[~inside] = fold_all([batch.lexicon.shown[t] for t in picks.terms[~inside].tolist()])
    if not all(words):  # a user's scorer picked a term that no headline has
        return [fold_all([w.word for w in shown]) for shown in to_words(batch, picks)]
    return picks.by_article(words.tolist())
