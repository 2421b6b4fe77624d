"""Boosted trees that give each word of the article its probability of being in the headline."""

from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from headsel.common.arrays import Array, ranks_within
from headsel.counting import Batch, Counts
from headsel.counting.lexicon import Lexicon
from headsel.counting.style import HeadlineStyle
from headsel.errors import HeadselError
from headsel.scorers.base import Picks, Scorer
from headsel.scorers.picking import check_count
from headsel.scorers.ranker.examples import join, out_of_fold
from headsel.scorers.ranker.features import Features, describe
from headsel.scorers.ranker.history import Families, History, count_words
from headsel.scorers.ranker.neighbours import Neighbours
from headsel.scorers.ranker.reasons import explain
from headsel.scorers.ranker.trees import Examples, Forest, Trees, base_trees

_ROWS_AT_ONCE = 4096  # so that their features are still in the cache when the trees read them


class Ranker(Scorer):
    """score(w) = P(the headline has w exactly), from its position, form, context and counts.

    Every distinct word is scored, and each stem is offered once, in its most probable form. The
    trees start from bundled ones and continue on a sample of the training articles. Adding
    articles later updates the counts and leaves the trees.

    Args:
        pretrained: start from the bundled trees. Without them it learns from the corpus alone,
            and has no shortlist.
        neighbours: use the headlines of similar training articles, which the model then keeps.
        seed: for drawing the features that each tree may use.
        shortlist: how many of an article's words all the trees judge; the others keep the rough
            probability by which a few trees left them out. 0 is all of them, and "auto" is three
            for each word of a usual headline, or at least 24.
    """

    gives_probabilities = True

    def __init__(
        self,
        *,
        pretrained: bool = True,
        neighbours: bool = True,
        seed: int = 0,
        shortlist: int | str = "auto",
    ) -> None:
        self.pretrained = pretrained
        self.neighbours = neighbours
        self.seed = seed
        self.shortlist = shortlist

    def fit(self, counts: Counts) -> Self:
        if self.shortlist != "auto":
            check_count(self.shortlist, "shortlist", 0, ", or 'auto'")
        if self.pretrained not in (True, False):
            raise HeadselError(f"pretrained must be true or false; got {self.pretrained!r}")
        self.update(counts)
        parts = out_of_fold(counts, self._neighbours, self.pretrained)
        if not parts:
            raise HeadselError("the ranker needs training bodies with words other than stop words")
        return self._grow(counts, join(parts))

    def _grow(self, counts: Counts, examples: Examples) -> Self:
        base = base_trees() if self.pretrained else Trees.grow(examples, examples.labels * 0, 0)
        forest = Forest.continued(base, examples, len(counts.tally.sample), seed=self.seed)
        self._forest, self._screen = forest, None
        self.base_trees_, self.own_trees_ = forest.base.saved, forest.own.saved
        self.trust_, self.intercept_ = forest.trust, forest.intercept
        if self.pretrained:
            self._screen = screen = forest.screen(examples, len(counts.tally.sample))
            self.screen_base_trees_, self.screen_own_trees_ = screen.base.saved, screen.own.saved
            self.screen_intercept_ = screen.intercept
            self.usual_shortlist_ = max(24, 3 * HeadlineStyle.of(counts.tally).usual_length)
        return self

    def update(self, counts: Counts) -> Self:
        self.seen_ = count_words(counts.tally.bodies, counts.tally.headlines)
        neighbours: tuple[Any, ...] = Neighbours.of(counts) if self.neighbours else (None,) * 4
        self.idf_, self.postings_, self.bodies_, self.headlines_ = neighbours
        self._recalled: History | None = None
        return self

    def score(self, batch: Batch) -> csr_array:
        probabilities = self.score_forms(batch)
        return batch.scores(probabilities[batch.best_forms(probabilities)])

    def score_forms(self, batch: Batch) -> Array:
        """Each form's probability; a stop word's is 0."""
        return batch.cached(self._assess)[1].copy()

    def explain(self, batch: Batch, picks: Picks) -> list[list[str]]:
        if not len(picks.forms):
            return []
        features = _rows(batch.cached(self._assess)[0], picks.forms)
        reasons = explain(features, self._forest.contributions(features))
        if (picks.forms >= 0).all():
            return reasons
        counted = super().explain(batch, picks)  # for a subclass's picks from outside the article
        return [(reasons if form >= 0 else counted)[i] for i, form in enumerate(picks.forms)]

    def _assess(self, batch: Batch) -> tuple[Features, Array]:
        probabilities = np.zeros(len(batch.forms.first))
        if not len(batch.tf):
            return {}, probabilities
        history = self._history(batch.lexicon)
        features = describe(batch, history, self._neighbours, self._forest.names)
        candidates = np.flatnonzero(batch.is_candidate)
        if self.shortlist and self._screen:
            rough = self._screen.probabilities(features)[candidates]
            probabilities[candidates] = rough
            size = self.usual_shortlist_ if self.shortlist == "auto" else int(self.shortlist)
            articles = batch.tokens.articles[batch.forms.first[candidates]]
            candidates = candidates[ranks_within(articles, rough) < size]
        for forms in np.array_split(candidates, len(candidates) // _ROWS_AT_ONCE + 1):
            probabilities[forms] = self._forest.probabilities(_rows(features, forms))
        return features, probabilities

    def _history(self, lexicon: Lexicon) -> History:
        """Built on first use, as a loaded model holds only the words' own counts."""
        self._recalled = getattr(self, "_recalled", None) or History.of(
            Families(lexicon), lexicon.n_articles, self.seen_
        )
        return self._recalled

    @property
    def _neighbours(self) -> Neighbours | None:
        if self.idf_ is None:
            return None
        return Neighbours(self.idf_, self.postings_, self.bodies_, self.headlines_)

    @cached_property
    def _screen(self) -> Forest | None:
        """Without one, as in a model of format 1, all the trees judge every word."""
        if not hasattr(self, "screen_intercept_"):
            return None
        base, own = Trees(self.screen_base_trees_), Trees(self.screen_own_trees_)
        return Forest(base, self.trust_, self.screen_intercept_, own)

    @cached_property
    def _forest(self) -> Forest:
        return Forest(Trees(self.base_trees_), self.trust_, self.intercept_, Trees(self.own_trees_))


def _rows(features: Features, forms: Array) -> Features:
    return {name: values[forms] for name, values in features.items()}
