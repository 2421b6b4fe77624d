"""EM iteration by iteration, and whether the study's four are enough."""

from collections import defaultdict

import numpy as np

from headsel.common.arrays import Array
from headsel.common.parameters import clone
from headsel.common.progress import track
from headsel.corpora.loading import Source
from headsel.counting.shards import tally_texts
from headsel.errors import HeadselError
from headsel.evaluation import Scores
from headsel.evaluation.references import Marks
from headsel.evaluation.statistics import LEVEL, holm, paired_p_values
from headsel.experiment.design import Design, Scorers, label_scorers
from headsel.experiment.fits import Fits
from headsel.experiment.trial import Trial, tokenise
from headsel.output.convergence import Convergence
from headsel.output.records import STUDY_ITERATIONS, Step, Verdict
from headsel.scorers.em import EMScorer, Iteration
from headsel.text.analyzer import Analyzer, preprocessing_for

_EM_NAMES = "lm", "lm-literal", "lm-translation"
_Course = list[tuple[Iteration, Marks]]


def convergence(
    train: Source,
    test: "Source | None" = None,
    *,
    scorers: Scorers | None = None,
    folds: int | None = None,
    iterations: int = 10,
    tolerance: float = 1e-6,
    k: int | str = "auto",
    analyzer: Analyzer | None = None,
    strip_tags: bool = False,
    seed: int = 0,
) -> Convergence:
    """Run EM scorers, all three by default, and score the test articles after each iteration.

    `iterations` and `tolerance` replace the scorers' own. The rest is as in `compare`. Over
    `folds`, a step sums the objectives and times, and has the largest of the changes.

    >>> [step.iteration for step in convergence("telugu-sample", scorers=["lm"], iterations=2).rows]
    [1, 2]
    """
    labelled: dict[str, EMScorer] = {}
    for label, scorer in label_scorers(_EM_NAMES if scorers is None else scorers).items():
        if not isinstance(scorer, EMScorer):
            raise HeadselError(f"{label} is not fitted by EM; choose from {', '.join(_EM_NAMES)}")
        labelled[label] = scorer.set_params(iterations=iterations, tolerance=tolerance)
    design = Design.of(train, test, folds=folds, k=k, strip_tags=strip_tags, seed=seed)
    courses: dict[str, list[_Course]] = defaultdict(list)
    converged, fits, preprocessing = dict.fromkeys(labelled, True), Fits(), None
    for training, testing in track(design.splits(), "Folds", total=folds or 1):
        tally = tally_texts(training.bodies, training.headlines)
        preprocessing = preprocessing or preprocessing_for(analyzer, tally.language)
        trial = Trial(tally, tokenise(testing.bodies), testing.headlines, preprocessing, design.k)
        for label, unfitted in track(labelled.items(), "Running EM"):
            scorer = clone(unfitted)
            courses[label].append(_follow(scorer, trial))
            converged[label] &= scorer.converged_
            fits.add(label, scorer)
    rows, verdicts = [], []
    for label, own in courses.items():
        steps, exact = _pool(label, own)
        rows += steps
        verdicts.append(_judge(label, exact, converged[label], design.seed))
    signature = design.signature(trial.counts.lexicon.preprocessing, labelled, fits)
    return Convergence(rows, verdicts, signature, design.setup_for(fits.methods))


def _follow(scorer: EMScorer, trial: Trial) -> _Course:
    course: _Course = []
    scorer.fit(trial.counts, lambda iteration: course.append((iteration, trial.mark(scorer))))
    return course


def _pool(label: str, courses: list[_Course]) -> tuple[list[Step], Array]:
    """The steps, and iterations by test articles of exact F1. A fold that converged stays put."""
    steps, exact = [], []
    for done in range(1, max(map(len, courses)) + 1):
        latest = [course[:done][-1] for course in courses]
        running = [iteration for iteration, _ in latest if iteration.iteration == done]
        objective = sum(iteration.objective for iteration, _ in latest)
        change, seconds = max(i.change for i in running), sum(i.seconds for i in running)
        marks = Marks(*np.concatenate([own for _, own in latest], axis=1))
        f1, exact_f1 = (Scores.mean_of(part).f1 for part in marks)
        steps.append(Step(label, done, objective, change, seconds, f1, exact_f1))
        exact.append(marks.exact[:, 2])
    return steps, np.array(exact)


def _judge(label: str, exact: Array, converged: bool, seed: int) -> Verdict:
    """Four are enough unless some later iteration is significantly better."""
    if len(exact) <= STUDY_ITERATIONS:
        return Verdict(label, len(exact), converged, None, None, converged or None)
    differences = exact[STUDY_ITERATIONS:] - exact[STUDY_ITERATIONS - 1]
    gains, p_values = differences.mean(axis=1), holm(paired_p_values(differences, seed))
    real = (gains > 0) & (p_values < LEVEL)
    best = np.lexsort((-gains, ~real))[0]
    return Verdict(
        label, len(exact), converged, float(gains[best]), float(p_values[best]), not real.any()
    )
