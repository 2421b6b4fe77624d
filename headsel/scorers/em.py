"""The loop that the EM scorers share, and the record that it keeps."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from numbers import Real
from time import perf_counter
from typing import Any, NamedTuple, Self

from headsel.common.parameters import clone
from headsel.counting import Counts
from headsel.errors import HeadselError
from headsel.scorers import tuning
from headsel.scorers.base import Scorer
from headsel.scorers.picking import check_count

_CHOICES = 4, 10, 20  # of iterations; the study runs 4


class Iteration(NamedTuple):
    iteration: int
    objective: float  # of the parameters that this iteration ends with
    change: float  # the largest in any one parameter
    seconds: float


class EMScorer(Scorer):
    """A scorer fitted by expectation maximisation. A subclass defines `steps` and `score`.

    Args:
        iterations: the most to run. "auto" is whichever of 4, 10 and 20 does best on training
            articles that are held out.
        tolerance: stop once an iteration changes no parameter by this much.

    Attributes:
        history_: an `Iteration` for each one that ran.
        converged_: whether the last one was within the tolerance.
    """

    def __init__(self, iterations: int | str = "auto", tolerance: float = 1e-6) -> None:
        self.iterations = iterations
        self.tolerance = tolerance

    def fit(self, counts: Counts, callback: Callable[[Iteration], object] | None = None) -> Self:
        """Run EM. `callback` is called after each iteration, when the scorer is ready to score."""
        if not (isinstance(self.tolerance, Real) and self.tolerance >= 0):
            raise HeadselError(f"tolerance must be a number from 0 up: {self.tolerance!r}")
        most = self._best_iterations(counts) if self.iterations == "auto" else self.iterations
        most = check_count(most, "iterations", otherwise=", or 'auto'")
        self.history_: list[Iteration] = []
        self.converged_: bool = False
        steps = self.steps(counts)
        while len(self.history_) < most and not self.converged_:
            start = perf_counter()
            objective, change = map(float, next(steps))
            record = Iteration(len(self.history_) + 1, objective, change, perf_counter() - start)
            self.history_.append(record)
            self.converged_ = bool(change < self.tolerance)
            if callback:
                callback(record)
        return self

    def _best_iterations(self, counts: Counts) -> int:
        if counts.n_articles < tuning.FEWEST:
            return _CHOICES[0]
        others, batch, headlines = tuning.held_out(counts)
        trial, f1 = clone(self).set_params(iterations=_CHOICES[-1], tolerance=0), {}

        def note(step: Iteration) -> None:
            if step.iteration in _CHOICES:
                f1[step.iteration] = tuning.f1_of_best(trial.score(batch), headlines, counts).mean()

        trial.fit(others, note)
        return max(_CHOICES, key=f1.__getitem__)

    def get_state(self) -> dict[str, Any]:
        return super().get_state() | {"history_": [step._asdict() for step in self.history_]}

    def set_state(self, state: Mapping[str, Any]) -> Self:
        return super().set_state({**state, "history_": [Iteration(**s) for s in state["history_"]]})

    @abstractmethod
    def steps(self, counts: Counts) -> Iterator[tuple[float, float]]:
        """Set up at once; then each `next` is one iteration, giving its objective and change."""
