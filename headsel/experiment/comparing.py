"""Scorers × preprocessing × splits."""

import random
from collections import defaultdict

import numpy as np

from headsel.common.arrays import Array
from headsel.common.progress import track
from headsel.corpora import Corpus
from headsel.corpora.loading import Source
from headsel.counting.shards import tally_texts
from headsel.evaluation import Scores
from headsel.evaluation.copies import CopyFinder
from headsel.evaluation.references import Marks
from headsel.evaluation.statistics import bootstrap_intervals, holm, paired_p_values
from headsel.experiment.comparison import Comparison, Example, Row
from headsel.experiment.design import Design, Scorers, label_scorers
from headsel.experiment.trial import Trial, tokenise
from headsel.scorers import Scorer
from headsel.scorers.picking import to_words
from headsel.scorers.registry import make_scorer, registry_name
from headsel.text.analyzer import Analyzer, preprocessing_for
from headsel.text.language import language_of
from headsel.text.preprocessing import Preprocessing

DEFAULT_SCORERS = ("lead", "tfidf", "bwm", "nb", "nn", "rir", "lm", "ranker")
_NOTES: dict[str | None, str] = {"lead": "baseline", "lm": "our repair"}
_EXAMPLES = 8


def compare(
    train: Source,
    test: "Source | None" = None,
    *,
    scorers: Scorers | None = None,
    folds: int | None = None,
    k: int | str = "auto",
    analyzer: Analyzer | None = None,
    overlap: float = 0.0,
    strip_tags: bool = False,
    seed: int = 0,
) -> Comparison:
    """Score selection methods before and after preprocessing, and test their differences.

    Args:
        train, test: each a `Corpus`, or anything that `load_corpus` takes. Without `test`, `train`
            loses its duplicates and is split.
        scorers: names, `Scorer` instances, or a mapping from labels to either.
        folds: cross-validate instead: row i is a test article of fold i mod `folds`.
        k: how many words to pick; "auto" is the mean length of a training headline.
        analyzer: the preprocessing of the "after" rows. By default it follows the script.
        overlap: the share of the test articles to copy into training, to see what a leak does.
        strip_tags: drop the Latin topic tags that open some headlines.
        seed: for the split, the leak and the statistics.

    >>> result = compare("telugu-sample", scorers=["tfidf", "nn"])
    >>> result.best.scorer, result.to_frame().shape
    ('tfidf', (4, 10))
    """
    labelled = label_scorers(DEFAULT_SCORERS if scorers is None else scorers)
    design = Design.of(
        train, test, folds=folds, k=k, overlap=overlap, strip_tags=strip_tags, seed=seed
    )
    run = _Run(design, labelled, analyzer)
    for training, testing in track(design.splits(), "Folds", total=folds or 1):
        run.add_split(training, testing)
    return run.summary()


class _Run:
    """Gathers each test article's scores, split by split."""

    def __init__(
        self, design: Design, scorers: dict[str, Scorer], analyzer: Analyzer | None
    ) -> None:
        self._design, self._scorers, self._analyzer = design, scorers, analyzer
        self._stages: dict[str, Preprocessing] = {}
        self._marks: dict[tuple[str, str], list[Marks]] = defaultdict(list)
        self._ceilings: dict[str, list[Array]] = defaultdict(list)
        self._near_copies: list[str] = []
        self._examples: list[Example] = []

    def add_split(self, train: Corpus, test: Corpus) -> None:
        tally, tokens = tally_texts(train.bodies, train.headlines), tokenise(test.bodies)
        copied = np.concatenate(list(map(CopyFinder(tally).find, tokens)))
        self._near_copies += [test.ids[row] for row in np.flatnonzero(copied)]
        if not self._stages:
            after = preprocessing_for(self._analyzer, language_of(tally.script))
            self._stages["before"] = Preprocessing(after.language)
            if after.changes_words:
                self._stages["after"] = after

        examples = self._draw_examples(test)
        for when, preprocessing in self._stages.items():
            trial = Trial(tally, tokens, test.headlines, preprocessing, self._design.k)
            self._ceilings[when].append(trial.ceiling())
            for label, unfitted in track(self._scorers.items(), f"Scoring {when} preprocessing"):
                scorer = make_scorer(unfitted)
                scorer.fit(trial.counts)
                self._marks[label, when].append(trial.mark(scorer))
                if examples and when == list(self._stages)[-1]:
                    _illustrate(examples, label, scorer, trial)
        self._examples += examples.values()

    def summary(self) -> Comparison:
        design = self._design
        # Where preprocessing changes nothing, "after" repeats "before" and is not tested again.
        stage_of = {"before": "before", "after": list(self._stages)[-1]}
        marks = {key: Marks(*np.concatenate(parts, axis=1)) for key, parts in self._marks.items()}
        exact = np.array([mark.exact[:, 2] for mark in marks.values()])
        intervals = dict(zip(marks, bootstrap_intervals(exact, design.seed).tolist(), strict=True))
        p_values = dict(zip(marks, _against_the_best(exact, design.seed), strict=True))
        rows = []
        for label, scorer in self._scorers.items():
            for when, stage in stage_of.items():
                key, note = (label, stage), _NOTES.get(registry_name(scorer), "")
                scores, exact_scores = map(Scores.mean_of, marks[key])
                low, high = intervals[key]
                rows.append(
                    Row(label, when, *scores, exact_scores.f1, low, high, p_values[key], note)
                )
        return Comparison(
            rows,
            {w: Scores.mean_of(np.concatenate(self._ceilings[s])) for w, s in stage_of.items()},
            self._near_copies,
            design.signature(self._stages[stage_of["after"]], self._scorers),
            design,
            "after" in self._stages,
            self._examples,
        )

    def _draw_examples(self, test: Corpus) -> dict[int, Example]:
        """Drawn before anything is scored, so that they flatter no method."""
        wanted = min(_EXAMPLES - len(self._examples), len(test))
        rows = sorted(random.Random(self._design.seed).sample(range(len(test)), wanted))
        return {i: Example(test.ids[i], test.headlines[i], test.bodies[i], {}) for i in rows}


def _illustrate(examples: dict[int, Example], label: str, fitted: Scorer, trial: Trial) -> None:
    """Add a scorer's words to the examples, which are keyed by their rows in the test set."""
    batch = trial.counts.batch([example.body for example in examples.values()], trial.k)
    for row, words in zip(examples, to_words(batch, fitted._pick(batch)), strict=True):
        examples[row].picks[label] = [(w.word, trial.references.match(row, w.word)) for w in words]


def _against_the_best(scores: Array, seed: int) -> list[float | None]:
    """Each row's corrected p-value against the row with the greatest mean, which gets None."""
    best = int(scores.mean(axis=1).argmax())
    differences = scores[best] - np.delete(scores, best, axis=0)
    p_values: list[float | None] = holm(paired_p_values(differences, seed)).tolist()
    p_values.insert(best, None)
    return p_values
