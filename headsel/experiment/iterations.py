"""EM iteration by iteration, and whether the study's four are enough."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from headsel.common.arrays import Array
from headsel.common.parameters import clone
from headsel.common.progress import track
from headsel.corpora.loading import Source
from headsel.errors import HeadselError
from headsel.evaluation.references import EXACT_F1, F1
from headsel.evaluation.statistics import LEVEL, paired_means
from headsel.experiment.design import Design, Scorers, label_scorers
from headsel.experiment.result import PlottedResult
from headsel.experiment.trials import Fits, Trial, trials
from headsel.output.tables import Column, Table
from headsel.scorers.em import EMScorer, Iteration
from headsel.text.analyzer import Analyzer

if TYPE_CHECKING:
    from matplotlib.figure import Figure

STUDY_ITERATIONS = 4
_EM_NAMES = "lm", "lm-literal", "lm-translation"
_Course = list[tuple[Iteration, Array]]  # each with its marks
_SUMMARY_ITERATIONS = 9  # and the last
_COLUMNS = [
    Column("scorer"),
    Column("iteration", "d"),
    Column("objective", ",.3f"),
    Column("largest change", ".1e"),
    Column("seconds", ".4f"),
    Column("F1", ".4f", "held out"),
    Column("exact F1", ".4f", "held out"),
]


class Step(NamedTuple):
    """One iteration of one scorer, with the held-out F1 of the parameters that it ends with."""

    scorer: str
    iteration: int
    objective: float
    change: float
    seconds: float
    f1: float
    exact_f1: float


class Verdict(NamedTuple):
    """Whether a scorer needs more than four iterations.

    Attributes:
        iterations: how many ran.
        converged: whether the last was within the tolerance.
        gain: the most exact F1 that a later iteration adds to the fourth's; None with no later one.
        p_value: of that gain, corrected for the number of later iterations.
        four_are_enough: None if EM was stopped too soon to tell.
    """

    scorer: str
    iterations: int
    converged: bool
    gain: float | None
    p_value: float | None
    four_are_enough: bool | None


@dataclass(frozen=True, repr=False)
class Convergence(PlottedResult):
    """EM's steps and verdicts. Printing it gives the tables of `headsel convergence`."""

    rows: list[Step]
    verdicts: list[Verdict]

    def _tables(self) -> list[Table]:
        most = max(verdict.iterations for verdict in self.verdicts)
        shown = sorted({*range(1, min(most, _SUMMARY_ITERATIONS) + 1), most})
        columns = [Column(str(n), ".4f", "held-out exact F1 after iteration") for n in shown]
        f1 = {(step.scorer, step.iteration): step.exact_f1 for step in self.rows}
        rows = [(v.scorer, *(f1.get((v.scorer, n)) for n in shown)) for v in self.verdicts]
        return [
            Table([Column("scorer"), *columns], rows, notes=list(map(_in_words, self.verdicts))),
            Table(_COLUMNS, self.rows, "Each EM iteration", label="iterations"),
        ]

    def _chart(self) -> "Figure":
        return _figure(self.rows)


def _in_words(verdict: Verdict) -> str:
    name, iterations, _, gain, p_value, enough = verdict
    if enough is None:
        return f"{name}: stopped at iteration {iterations}, too soon to tell if four are enough."
    answer = f"{name}: four iterations are {'enough' if enough else 'not enough'}."
    if gain is None or p_value is None:
        return f"{answer} It converged at iteration {iterations}."
    if gain <= 0:
        return f"{answer} None up to {iterations} raises the exact F1."
    return f"{answer} Up to {iterations}, exact F1 gains {gain:.4f} (p = {p_value:.3f})."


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
    design = Design(train, test, folds, k, strip_tags, seed)
    courses: dict[str, list[_Course]] = defaultdict(list)
    converged, fits = dict.fromkeys(labelled, True), Fits()
    for trial in trials(design.splits(), design.k, analyzer):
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
    return Convergence(design.setup(trial.preprocessing, labelled, fits), rows, verdicts)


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
        marks = np.vstack([own for _, own in latest])
        for fold, (_, own) in enumerate(latest):  # in the corpus's order, as `compare` has them
            marks[fold :: len(latest)] = own
        f1, exact_f1 = marks.mean(axis=0)[[F1, EXACT_F1]].tolist()
        steps.append(Step(label, done, objective, change, seconds, f1, exact_f1))
        exact.append(marks[:, EXACT_F1])
    return steps, np.array(exact)


def _judge(label: str, exact: Array, converged: bool, seed: int) -> Verdict:
    """Four are enough unless some later iteration is significantly better."""
    if len(exact) <= STUDY_ITERATIONS:
        return Verdict(label, len(exact), converged, None, None, converged or None)
    tests = paired_means(list(exact[STUDY_ITERATIONS:] - exact[STUDY_ITERATIONS - 1]), seed)
    real = [test for test in tests if test[0] > 0 and test[-1] < LEVEL]
    gain, *_, p_value = max(real or tests)
    return Verdict(label, len(exact), converged, gain, p_value, not real)


def _figure(rows: list[Step]) -> "Figure":
    """A row for each scorer: its objective, largest change, time and held-out F1."""
    from matplotlib.ticker import MaxNLocator

    from headsel.output.plots import PALE, STRONG, as_label, new_figure

    scorers = dict.fromkeys(step.scorer for step in rows)
    figure = new_figure(0.8 + 1.6 * len(scorers))
    grid = figure.subplots(len(scorers), 4, sharex=True, squeeze=False)
    for scorer, (objective, change, time, held_out) in zip(scorers, grid, strict=True):
        steps = [step for step in rows if step.scorer == scorer]
        _, iterations, *curves, f1, exact_f1 = zip(*steps, strict=True)
        for axes, values in zip((objective, change, time), curves, strict=True):
            axes.plot(iterations, values, ".-", color=STRONG)
        held_out.plot(iterations, f1, ".-", color=PALE, label="after")
        held_out.plot(iterations, exact_f1, ".-", color=STRONG, label="exact")
        objective.set_ylabel(as_label(scorer), weight="bold")
        objective.ticklabel_format(axis="y", useOffset=False, style="plain")
        change.sharey(grid[0, 1])
        # From zero, so that a flat curve looks flat.
        time.set_ylim(0, 1.2 * max(curves[2]))
        held_out.set_ylim(0, 1.2 * max(0.01, *f1, *exact_f1))
    for axes in figure.axes:
        axes.axvline(STUDY_ITERATIONS, color="#5a6474", linestyle=":", linewidth=1)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    grid[0, 1].set_yscale("log" if any(step.change for step in rows) else "linear")
    names = "objective", "largest change", "seconds", "held-out F1"
    for top, bottom, name in zip(grid[0], grid[-1], names, strict=True):
        top.set_title(name)
        bottom.set_xlabel("iteration")
    grid[0, -1].legend(frameon=False, loc="lower right")
    return figure
