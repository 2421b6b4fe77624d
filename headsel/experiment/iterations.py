"""EM iteration by iteration, and whether the study's four are enough."""

import numpy as np

from headsel.common.arrays import Array
from headsel.common.progress import track
from headsel.corpora.loading import Source
from headsel.counting.shards import tally_texts
from headsel.errors import HeadselError
from headsel.evaluation import Scores
from headsel.evaluation.statistics import LEVEL, holm, paired_p_values
from headsel.experiment.design import Design, Scorers, label_scorers
from headsel.experiment.trial import Trial, tokenise
from headsel.report.convergence import Convergence
from headsel.report.records import STUDY_ITERATIONS, Step, Verdict
from headsel.scorers.em import EMScorer, Iteration
from headsel.text.analyzer import Analyzer, preprocessing_for
from headsel.text.language import language_of

_EM_NAMES = "lm", "lm-literal", "lm-translation"


def convergence(
    train: Source,
    test: "Source | None" = None,
    *,
    scorers: Scorers | None = None,
    iterations: int = 10,
    tolerance: float = 1e-6,
    k: int | str = "auto",
    analyzer: Analyzer | None = None,
    strip_tags: bool = False,
    seed: int = 0,
) -> Convergence:
    """Run EM scorers, all three by default, and score the test articles after each iteration.

    `iterations` and `tolerance` replace the scorers' own. The rest is as in `compare`.

    >>> [step.iteration for step in convergence("telugu-sample", scorers=["lm"], iterations=2).rows]
    [1, 2]
    """
    labelled: dict[str, EMScorer] = {}
    for label, scorer in label_scorers(_EM_NAMES if scorers is None else scorers).items():
        if not isinstance(scorer, EMScorer):
            raise HeadselError(f"{label} is not fitted by EM; choose from {', '.join(_EM_NAMES)}")
        labelled[label] = scorer.set_params(iterations=iterations, tolerance=tolerance)
    design = Design.of(train, test, k=k, strip_tags=strip_tags, seed=seed)
    tally, tested = tally_texts(design.train.bodies, design.train.headlines), design.tested
    preprocessing = preprocessing_for(analyzer, language_of(tally.script))
    trial = Trial(tally, tokenise(tested.bodies), tested.headlines, preprocessing, design.k)
    rows, verdicts = [], []
    for label, scorer in track(labelled.items(), "Running EM"):
        steps, exact = _follow(label, scorer, trial)
        rows += steps
        verdicts.append(_judge(label, exact, scorer.converged_, design.seed))
    return Convergence(rows, verdicts, design.signature(preprocessing, labelled), design.setup)


def _follow(label: str, scorer: EMScorer, trial: Trial) -> tuple[list[Step], Array]:
    """The steps, and iterations by test articles of exact F1."""
    steps, exact = [], []

    def record(iteration: Iteration) -> None:
        marks = trial.mark(scorer)
        steps.append(Step(label, *iteration, *(Scores.mean_of(part).f1 for part in marks)))
        exact.append(marks.exact[:, 2])

    scorer.fit(trial.counts, record)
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
