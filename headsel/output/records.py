"""The plain data that experiments give, and that tables and charts are made from."""

from collections.abc import Mapping
from typing import NamedTuple

from headsel.evaluation.references import Match

STUDY_ITERATIONS = 4


class Setup(NamedTuple):
    """What an experiment ran on."""

    corpus: str = ""
    label: str = ""  # the corpus's name with its note
    training_note: str = ""  # why figures on these articles are not results: "model-written"
    test_note: str = ""
    title: str = ""
    k: int = 0
    test_articles: int = 0
    duplicates_dropped: int = 0
    overlap: float = 0.0
    split: str = ""
    seed: int = 0
    seen: Mapping[str, list[str]] = {}  # the ids of the test articles that each learner has seen


class Row(NamedTuple):
    """One scorer, "before" or "after" preprocessing. Every score is a mean over test articles.

    Attributes:
        precision, recall, f1: over words before preprocessing, and over stems after it.
        exact_f1: of the words shown against the headline's own words.
        exact_f1_low, exact_f1_high: its 95% bootstrap interval.
        p_value: of its difference from the best of all rows, before or after, corrected; None for
            that row. The table's p is a `Difference`'s.
        note: what a reader should know of the scorer.
    """

    scorer: str
    preprocessing: str
    precision: float
    recall: float
    f1: float
    exact_f1: float
    exact_f1_low: float
    exact_f1_high: float
    p_value: float | None
    note: str

    @property
    def method(self) -> str:
        return f"{self.scorer} ({self.note})" if self.note else self.scorer


class Difference(NamedTuple):
    """One scorer's exact F1 less another's, with its 95% interval and its corrected p-value."""

    scorer: str
    against: str
    preprocessing: str
    difference: float
    low: float
    high: float
    p_value: float


class Spread(NamedTuple):
    """One row's exact F1 under each seed, with their mean and sample standard deviation."""

    scorer: str
    preprocessing: str
    exact_f1: list[float]
    exact_f1_mean: float
    exact_f1_sd: float


class Example(NamedTuple):
    """A test article with each scorer's words after preprocessing."""

    id: str
    headline: str
    body: str
    picks: dict[str, list[tuple[str, Match]]]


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
