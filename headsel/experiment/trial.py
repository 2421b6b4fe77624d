"""One split under one preprocessing: counted once, for any number of scorers."""

from collections.abc import Sequence

import numpy as np

from headsel.arrays import Array, blocks, look_up, offsets_of, rows_of
from headsel.counting import Batch, Counts
from headsel.counting.tally import Tally
from headsel.evaluation.metrics import score_sizes
from headsel.evaluation.references import References
from headsel.scorers import Scorer
from headsel.selection import to_words
from headsel.text.preprocessing import Preprocessing
from headsel.text.tokens import Tokens

_BLOCK_CHARACTERS = 2_000_000


def tokenise(bodies: Sequence[str]) -> list[Tokens]:
    """In blocks, which bound the memory that a scorer needs for them."""
    sizes = np.array([len(body) + 1 for body in bodies], dtype=np.int64)
    return [Tokens(bodies[rows]) for rows in blocks(sizes, _BLOCK_CHARACTERS)]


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
        self._k = k

    def pick(self, fitted: Scorer) -> list[list[str]]:
        """For each test article, the words that a user would be shown."""
        return [
            [item.word for item in words]
            for batch in self._batches
            for words in to_words(batch, fitted._pick(batch))
        ]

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
        best = np.concatenate(shared).clip(max=self._k)
        return score_sizes(best, best, np.array(list(map(len, wanted))))
