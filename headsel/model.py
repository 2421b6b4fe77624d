"""What a selector has learned."""

import copy
from typing import NamedTuple, Self

from headsel.common.parallel import Workers
from headsel.counting import Counts
from headsel.counting.lexicon import Lexicon
from headsel.counting.review import reviewed
from headsel.counting.style import HeadlineStyle
from headsel.counting.tally import Tally
from headsel.errors import HeadselError
from headsel.scorers import Scorer
from headsel.scorers.picking import check_k


class Model(NamedTuple):
    scorer: Scorer
    lexicon: Lexicon
    style: HeadlineStyle
    tally: Tally | None  # the per-article counts, without which a model cannot be updated
    k: int | str

    @classmethod
    def of(cls, scorer: Scorer, counts: Counts, k: int | str) -> Self:
        """Around a scorer that has been fitted on `counts`."""
        return cls(scorer, counts.lexicon, HeadlineStyle.of(counts.tally), counts.tally, k)

    def resolve_k(self, k: int | str | None = None) -> int:
        """How many words to pick. None asks for the model's own setting."""
        k = self.k if k is None else k
        return self.style.usual_length if k == "auto" else check_k(k)

    def require_tally(self) -> Tally:
        if self.tally is None:
            raise HeadselError(
                "the bundled model keeps no per-article counts, so it cannot be updated; "
                "train a model of your own"
            )
        return self.tally

    def updated(self, added: Tally, k: int | str, skip_repeats: bool, workers: Workers) -> Self:
        """A new model with these articles too. This one stays as it is, even on a failure."""
        rules, known = self.lexicon.preprocessing, self.require_tally().cleaned()
        added.check_joins(known, rules.language)
        tally = Tally.merge([known, added.respelled(rules)])
        tally = reviewed(tally, len(known), skip_repeats, figures=known is self.tally)
        counts = Counts(tally, rules, workers)
        scorer = copy.deepcopy(self.scorer)
        scorer.update(counts)
        return self.of(scorer, counts, k)
