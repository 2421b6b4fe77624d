"""The plain data that experiments give, and that tables and charts are made from."""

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


class Row(NamedTuple):
    """One scorer, "before" or "after" preprocessing. Every score is a mean over test articles.

    Attributes:
        precision, recall, f1: over words before preprocessing, and over stems after it.
        exact_f1: of the words shown against the headline's own words.
        exact_f1_low, exact_f1_high: its 95% bootstrap interval.
        p_value: of its difference from the best row's, corrected; None for the best row.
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
