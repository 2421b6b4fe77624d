"""The protocol that every scorer follows."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, NamedTuple, Self, TypeVar

from scipy.sparse import csr_array

from headsel.common.arrays import Array, rows_of, take
from headsel.common.parameters import Parameters
from headsel.counting import Batch, Counts

T = TypeVar("T")


class Picks(NamedTuple):
    """The picks for a batch, by article and then best first."""

    offsets: Array  # article i has the picks from `offsets[i]` up to `offsets[i + 1]`
    terms: Array
    scores: Array
    forms: Array  # places in `Batch.forms`; -1 for a term from outside the article

    def by_article(self, values: list[T]) -> list[list[T]]:
        return [values[start:end] for start, end in pairwise(self.offsets.tolist())]


class Scorer(Parameters, ABC):
    """Gives each candidate word of an article a score; greater is better.

    A scorer implements `score`, and `fit` if it learns; the other methods have defaults. headsel
    calls nothing but these. As in scikit-learn, the constructor only stores its arguments, and
    fitted attributes end in an underscore.
    """

    gives_probabilities = False  # whether a score is P(the headline has the word)

    def fit(self, counts: Counts) -> Self:
        """Learn from the training articles."""
        return self

    def update(self, counts: Counts) -> Self:
        """Take in added articles. `counts` has the old ones too, so the default is to fit again."""
        return self.fit(counts)

    @abstractmethod
    def score(self, batch: Batch) -> csr_array:
        """Articles by terms. Every stored entry is a candidate, even a zero."""

    def score_forms(self, batch: Batch) -> Array:
        """A number for each of `batch.forms`. A term is shown in its form with the greatest."""
        return batch.forms.tf

    def explain(self, batch: Batch, picks: Picks) -> list[list[str]]:
        """For each pick its reasons in plain words. The default gives the counts behind it."""
        entries = batch.entries(rows_of(picks.offsets), picks.terms)
        here = take(batch.tf, entries, 0), take(batch.first, entries, 0)
        trained = (take(counts, picks.terms, 0) for counts in batch.lexicon.frequencies)
        total = batch.lexicon.n_articles
        return [
            [_describe_use(tf, first), _describe_history(df, hf, af, total)]
            for tf, first, df, hf, af in zip(*here, *trained, strict=True)
        ]

    def get_state(self) -> dict[str, Any]:
        """What to save; by default the fitted attributes.

        A value is an array, a `csr_array`, bytes, a `Scorer`, a list of scorers, or JSON data.
        """
        return {name: value for name, value in vars(self).items() if _is_fitted(name)}

    def set_state(self, state: Mapping[str, Any]) -> Self:
        """Take what `get_state` gave. The scorer is new, and has the same parameters."""
        for name in filter(_is_fitted, state):
            setattr(self, name, state[name])
        return self


def _is_fitted(attribute: str) -> bool:
    return attribute.endswith("_") and not attribute.startswith("_")


def _describe_use(count: int, first: int) -> str:
    if not count:
        return "not in this article"
    times = "once, as" if count == 1 else f"{count} times, first as"
    return f"used {times} word {first + 1}"


def _describe_history(df: int, hf: int, af: int, total: int) -> str:
    if not df and not hf:
        return "new: no training article has it"
    return (
        f"of {total:,} training articles, the body has it in {df:,}, "
        f"the headline in {hf:,} and both in {af:,}"
    )
