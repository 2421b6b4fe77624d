"""The loop that the EM scorers share, and the record that it keeps."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping
from numbers import Integral, Real
from time import perf_counter
from typing import Any, NamedTuple, Self

from headsel.counting import Counts
from headsel.errors import HeadselError
from headsel.scorers.base import Scorer


class Iteration(NamedTuple):
    iteration: int
    objective: float  # of the parameters that this iteration ends with
    change: float  # the largest in any one parameter
    seconds: float


class EMScorer(Scorer):
    """A scorer fitted by expectation maximisation.

    Args:
        iterations: the most to run.
        tolerance: stop once an iteration changes no parameter by this much.

    Attributes:
        history_: an `Iteration` for each one that ran.
        converged_: whether the last one was within the tolerance.
    """

    def __init__(self, iterations: int = 4, tolerance: float = 1e-6) -> None:
        self.iterations = iterations
        self.tolerance = tolerance

    def fit(self, counts: Counts, callback: Callable[[Iteration], object] | None = None) -> Self:
        """Run EM. `callback` is called after each iteration, when the scorer is ready to score."""
        if not isinstance(self.iterations, Integral) or self.iterations < 1:
            raise HeadselError(f"iterations must be a whole number from 1 up: {self.iterations!r}")
        if not (isinstance(self.tolerance, Real) and self.tolerance >= 0):
            raise HeadselError(f"tolerance must be a number from 0 up: {self.tolerance!r}")
        self.history_: list[Iteration] = []
        self.converged_: bool = False
        steps = self._steps(counts)
        while len(self.history_) < self.iterations and not self.converged_:
            start = perf_counter()
            objective, change = map(float, next(steps))
            record = Iteration(len(self.history_) + 1, objective, change, perf_counter() - start)
            self.history_.append(record)
            self.converged_ = bool(change < self.tolerance)
            if callback:
                callback(record)
        return self

    def get_state(self) -> dict[str, Any]:
        return super().get_state() | {"history_": [step._asdict() for step in self.history_]}

    def set_state(self, state: Mapping[str, Any]) -> Self:
        return super().set_state({**state, "history_": [Iteration(**s) for s in state["history_"]]})

    @abstractmethod
    def _steps(self, counts: Counts) -> Iterator[tuple[float, float]]:
        """Set up at once; then each `next` is one iteration, giving its objective and change."""
