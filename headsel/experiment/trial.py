"""One split under one preprocessing: counted once, for any number of scorers."""

from collections.abc import Sequence

import numpy as np

from headsel.common.arrays import Array, look_up, offsets_of, rows_of
from headsel.counting import Batch, Counts
from headsel.counting.tally import Tally
from headsel.evaluation.metrics import score_sizes
from headsel.evaluation.references import Marks, References
from headsel.scorers import Scorer
from headsel.scorers.picking import Picks, _any_word
from headsel.text.preprocessing import Preprocessing
from headsel.text.tokens import Tokens, batch_slices
from headsel.text.words import fold_all


def tokenise(bodies: Sequence[str]) -> list[Tokens]:
    """Batch by batch."""
    return [Tokens(bodies[rows]) for rows in batch_slices(bodies)]


class Trial:
    """The training counts, the test articles over the same terms, and their headlines."""

    def __init__(
        self,
        training: Tally,
        bodies: list[Tokens],
        headlines: Sequence[str],
        preprocessing: Preprocessing,
        k: int,
    ) -> None:
        self.counts = Counts(training, preprocessing)
        self.references = References(headlines, preprocessing)
        self._batches = [Batch(tokens, self.counts.lexicon, k) for tokens in bodies]
        self.k = k

    def mark(self, fitted: Scorer) -> Marks:
        """Score the words that a user would be shown for each test article."""
        picked: list[set[str]] = []
        for batch in self._batches:
            picks = fitted._pick(batch)
            picked += map(set, picks.by_article(_folded_words(batch, picks)))
        return self.references.mark(picked)

    def ceiling(self) -> Array:
        """The scores of picking up to k terms that both article and headline have, and no other."""
        wanted, shared, done = self.references.terms, [], 0
        for batch in self._batches:
            part, done = wanted[done : done + len(batch)], done + len(batch)
            names = {batch.term(term): term for term in np.unique(batch.counts.indices).tolist()}
            columns = look_up((term for terms in part for term in terms), names)
            rows = rows_of(offsets_of(np.array(list(map(len, part)))))[columns >= 0]
            in_body = batch.entries(rows, columns[columns >= 0]) >= 0
            shared.append(np.bincount(rows[in_body], minlength=len(batch)))
        best = np.concatenate(shared).clip(max=self.k)
        return score_sizes(best, best, np.array(list(map(len, wanted))))


def _folded_words(batch: Batch, picks: Picks) -> list[str]:
    """The words of `to_words`, folded. Their spellings and spans take ten times as long."""
    words, inside = np.empty(len(picks.terms), dtype=object), picks.forms >= 0
    tokens = batch.forms.first[picks.forms[inside]]
    words[inside] = [batch.tokens.words[word] for word in batch.tokens.ids[tokens].tolist()]
    terms, places = np.unique(picks.terms[~inside], return_inverse=True)
    shown = fold_all([batch.lexicon.shown[t] or _any_word(batch, t) for t in terms.tolist()])
    words[~inside] = np.array(shown, dtype=object)[places]
    return words.tolist()
