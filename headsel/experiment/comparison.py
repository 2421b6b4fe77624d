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
from headsel.experiment.design import Design, Scorers, label_scorers
from headsel.experiment.trial import Trial, tokenise
from headsel.report.comparison import Comparison
from headsel.report.records import Example, Row
from headsel.scorers.registry import make_scorer, registry_name
from headsel.text.analyzer import Analyzer, preprocessing_for
from headsel.text.language import language_of
from headsel.text.preprocessing import Preprocessing

DEFAULT_SCORERS = ("lead", "tfidf", "bwm", "nb", "nn", "rir", "lm", "ranker")
_NOTES: dict[str | None, str] = {"lead": "baseline", "lm": "our repair"}
_EXAMPLES = 8
_Run = tuple[str, str]  # a scorer's label, and "before" or "after"
_Figures = tuple[float, float, float, float, float, float, float | None]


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
    stages: dict[str, Preprocessing] = {}
    marks: dict[_Run, list[Marks]] = defaultdict(list)
    ceilings: dict[str, list[Array]] = defaultdict(list)
    near_copies: list[str] = []
    examples: list[Example] = []

    for training, testing in track(design.splits(), "Folds", total=folds or 1):
        tally, tokens = tally_texts(training.bodies, training.headlines), tokenise(testing.bodies)
        copied = np.concatenate(list(map(CopyFinder(tally).find, tokens)))
        near_copies += [testing.ids[row] for row in np.flatnonzero(copied)]
        if not stages:
            after = preprocessing_for(analyzer, language_of(tally.script))
            stages["before"] = Preprocessing(after.language)
            if after.changes_words:
                stages["after"] = after
        drawn = _draw_examples(testing, _EXAMPLES - len(examples), design.seed)
        examples += drawn.values()
        for when, preprocessing in stages.items():
            trial = Trial(tally, tokens, testing.headlines, preprocessing, design.k)
            ceilings[when].append(trial.ceiling())
            for label, unfitted in track(labelled.items(), f"Scoring {when} preprocessing"):
                scorer = make_scorer(unfitted)
                scorer.fit(trial.counts)
                marks[label, when].append(trial.mark(scorer))
                if drawn and when == list(stages)[-1]:
                    trial.illustrate(drawn, label, scorer)

    # Where preprocessing changes nothing, "after" repeats "before" and is not tested again.
    stage_of = {"before": "before", "after": list(stages)[-1]}
    figures = _figures(marks, design.seed)
    rows = [
        Row(label, when, *figures[label, stage], _NOTES.get(registry_name(scorer), ""))
        for label, scorer in labelled.items()
        for when, stage in stage_of.items()
    ]
    ceiling = {when: Scores.mean_of(np.concatenate(ceilings[s])) for when, s in stage_of.items()}
    signature = design.signature(stages[stage_of["after"]], labelled)
    return Comparison(
        rows, ceiling, near_copies, signature, design.setup, "after" in stages, examples
    )


def _draw_examples(test: Corpus, most: int, seed: int) -> dict[int, Example]:
    """By row. They are drawn before anything is scored, so that they flatter no method."""
    rows = sorted(random.Random(seed).sample(range(len(test)), min(most, len(test))))
    return {i: Example(test.ids[i], test.headlines[i], test.bodies[i], {}) for i in rows}


def _figures(parts: dict[_Run, list[Marks]], seed: int) -> dict[_Run, _Figures]:
    """The numbers of each run's `Row`, over the articles of all its splits."""
    marks = [Marks(*np.concatenate(splits, axis=1)) for splits in parts.values()]
    exact = np.array([mark.exact[:, 2] for mark in marks])
    intervals, p_values = bootstrap_intervals(exact, seed).tolist(), _against_the_best(exact, seed)
    figures = {}
    for run, mark, (low, high), p_value in zip(parts, marks, intervals, p_values, strict=True):
        scores, exact_scores = map(Scores.mean_of, mark)
        figures[run] = (*scores, exact_scores.f1, low, high, p_value)
    return figures


def _against_the_best(scores: Array, seed: int) -> list[float | None]:
    """Each row's corrected p-value against the row with the greatest mean, which gets None."""
    best = int(scores.mean(axis=1).argmax())
    differences = scores[best] - np.delete(scores, best, axis=0)
    p_values: list[float | None] = holm(paired_p_values(differences, seed)).tolist()
    p_values.insert(best, None)
    return p_values
