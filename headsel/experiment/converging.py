"""EM iteration by iteration, and whether the study's four are enough."""

from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from headsel.common.arrays import Array
from headsel.common.progress import track
from headsel.corpora import Corpus
from headsel.corpora.loading import Source
from headsel.counting.shards import tally_texts
from headsel.errors import HeadselError
from headsel.evaluation import Scores
from headsel.evaluation.statistics import LEVEL, holm, paired_p_values
from headsel.experiment.design import Design, Scorers, label_scorers
from headsel.experiment.trial import Trial, tokenise
from headsel.scorers.em import EMScorer, Iteration
from headsel.scorers.registry import REGISTRY
from headsel.text.analyzer import Analyzer, preprocessing_for
from headsel.text.language import language_of

if TYPE_CHECKING:
    import pandas

STUDY_ITERATIONS = 4
_EM_NAMES = [name for name, kind in REGISTRY.items() if issubclass(kind, EMScorer)]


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
class Convergence:
    """What `convergence` returns. Printing it gives the table of `headsel convergence`."""

    rows: list[Step]
    verdicts: list[Verdict]
    signature: str
    _design: Design

    def __repr__(self) -> str:
        return self.render()

    def to_frame(self) -> "pandas.DataFrame":
        """`rows` as a table."""
        import pandas

        return pandas.DataFrame(self.rows)

    def to_dict(self) -> dict[str, Any]:
        """What `--format json` prints."""
        return {
            "corpus": self._design.train.name,
            "note": self._design.train.note or self._design.tested.note,
            "title": self._design.title,
            "signature": self.signature,
            "rows": [row._asdict() for row in self.rows],
            "verdicts": [verdict._asdict() for verdict in self.verdicts],
        }

    def render(self, output_format: str = "table") -> str:
        """As "table", "json", "csv", "markdown" or "latex"."""
        from headsel.report.convergence import render

        return render(self, output_format)

    def plot(self, path: str | PathLike[str]) -> None:
        """Draw each scorer's curves, in the format of the file's extension."""
        from headsel.report.plots import convergence_figure, save

        save(convergence_figure(self), path)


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
    trial = _set_up(design.train, design.tested, analyzer, design.k)
    rows, verdicts = [], []
    for label, scorer in track(labelled.items(), "Running EM"):
        steps, exact = _follow(label, scorer, trial)
        rows += steps
        verdicts.append(_judge(label, exact, scorer.converged_, design.seed))
    signature = design.signature(trial.counts.lexicon.preprocessing, labelled)
    return Convergence(rows, verdicts, signature, design)


def _set_up(train: Corpus, test: Corpus, analyzer: Analyzer | None, k: int) -> Trial:
    tally = tally_texts(train.bodies, train.headlines)
    preprocessing = preprocessing_for(analyzer, language_of(tally.script))
    return Trial(tally, tokenise(test.bodies), test.headlines, preprocessing, k)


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
