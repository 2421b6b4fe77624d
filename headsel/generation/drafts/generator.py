"""Headlines cut from the article's own clauses."""

from collections.abc import Sequence

from headsel.evaluation.seen import seen_by
from headsel.generation import Brief, Guided, Written
from headsel.generation.base import Seen
from headsel.generation.drafts.drafts import draft_headlines


class Drafts(Guided):
    """Shortens the statement that holds the most of a selector's words."""

    libraries = ("xgboost",)

    def write(self, brief: Brief) -> list[Written]:
        return [*map(Written, draft_headlines(brief))]

    def seen(self, bodies: Sequence[str]) -> Seen:
        return {**super().seen(bodies), "drafts": seen_by("drafts", bodies)}
