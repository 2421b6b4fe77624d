"""One split under one preprocessing: counted once, for any number of scorers."""

from collections.abc import Sequence

import numpy as np

from headsel.common.arrays import Array
from headsel.counting import Batch, Counts
from headsel.counting.tally import Tally
from headsel.evaluation.metrics import score_sizes
from headsel.evaluation.references import Marks, References
from headsel.output.records import Example
from headsel.scorers import Scorer
from headsel.scorers.base import Picks
from headsel.scorers.picking import pick, to_words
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
        picked = (words for b in self._batches for words in _folded_words(b, pick(fitted, b)))
        return self.references.mark(list(map(set, picked)))

    def illustrate(self, examples: dict[int, Example], label: str, fitted: Scorer) -> None:
        """Add a scorer's words to the examples, which are keyed by their rows in the test set."""
        batch = self.counts.batch([example.body for example in examples.values()], self.k)
        for row, words in zip(examples, to_words(batch, pick(fitted, batch)), strict=True):
            matches = [(w.word, self.references.match(row, w.word)) for w in words]
            examples[row].picks[label] = matches

    def ceiling(self) -> Array:
        """The scores of picking up to k terms that both article and headline have, and no other."""
        wanted = self.references.terms
        present = (set(map(b.term, ids)) for b in self._batches for ids in b.counts.tolil().rows)
        shared = [len(terms & body) for terms, body in zip(wanted, present, strict=True)]
        best = np.minimum(shared, self.k)
        return score_sizes(best, best, np.array(list(map(len, wanted))))


def _folded_words(batch: Batch, picks: Picks) -> list[list[str]]:
    """The words of `to_words`, folded. Their spellings and spans take ten times as long."""
    words, inside = np.empty(len(picks.terms), dtype=object), picks.forms >= 0
    tokens = batch.forms.first[picks.forms[inside]]
    words[inside] = [batch.tokens.words[word] for word in batch.tokens.ids[tokens].tolist()]
    words[~inside] = fold_all([batch.lexicon.shown[t] for t in picks.terms[~inside].tolist()])
    if not all(words):  # a user's scorer picked a term that no headline has
        return [fold_all([w.word for w in shown]) for shown in to_words(batch, picks)]
    return picks.by_article(words.tolist())
