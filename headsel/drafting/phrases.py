"""The runs of an article's own words that a draft can be made of."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from headsel.common.arrays import Array, number
from headsel.counting import Batch
from headsel.drafting import weights
from headsel.drafting.fluency import Fluency
from headsel.drafting.layout import Layout
from headsel.drafting.worth import Worth

_USES = 4  # of each chosen word, from the top of the article
_SEEDS = 80  # in all, which bounds the work whatever k is
_PREFIX = 6  # code points that stand for a stem where the language has no stemmer


class Phrase(NamedTuple):
    """The tokens of a batch from `start` up to `end`."""

    score: float
    start: int
    end: int
    stems: int  # a bit for each stem, numbered within the article
    needs: frozenset[int]  # the negations outside it that a draft must keep with it
    chosen: bool  # whether it holds a seed; if not, it is only there for its negation
    as_first: float  # the further score for opening a draft
    as_last: float  # and for closing one


class PhraseFinder:
    """Finds and scores the phrases around the chosen words of each article in a batch."""

    def __init__(self, batch: Batch, layout: Layout, worth: Worth, fluency: Fluency) -> None:
        self._batch, self._layout, self._worth, self._fluency = batch, layout, worth, fluency
        self._longest = len(fluency.length) - 1

    def phrases(self, article: int) -> list[Phrase]:
        """Every phrase that holds an early use of a chosen word, or the negation of one."""
        first, last = self._batch.tokens.offsets[article : article + 2]
        tokens = np.arange(first, last)
        usable = tokens[~self._layout.furniture[tokens] & ~self._layout.weak[tokens]]
        chosen = self._early_uses(usable[self._worth.chosen[usable]])
        # With no chosen word to build on, the opening words serve.
        return self._around(chosen, tokens) or self._around(usable[: 2 * self._longest], tokens)

    def _early_uses(self, tokens: Array) -> Array:
        entries = self._batch.entry_of_token[tokens]
        order = np.argsort(entries, kind="stable")
        use = np.arange(len(order)) - np.searchsorted(entries[order], entries[order])
        early = np.sort(tokens[order[use < _USES]])
        return early[np.argsort(-self._worth.chance[early], kind="stable")[:_SEEDS]]

    def _around(self, seeds: Array, article: Array) -> list[Phrase]:
        if not len(seeds):
            return []
        layout = self._layout
        negations = np.union1d(layout.negation_ahead[seeds], layout.negation_behind[seeds])
        anchors = np.union1d(seeds, negations[negations >= 0])
        reach = np.arange(1 - self._longest, self._longest)
        near = np.unique(np.clip(anchors[:, None] + reach, article[0], article[-1]))
        return list(self._runs(near, set(seeds.tolist()), set(anchors.tolist()), article))

    def _runs(
        self, near: Array, seeds: set[int], anchors: set[int], article: Array
    ) -> Iterator[Phrase]:
        """Grow a phrase from each of the tokens `near`, until a break or a repeated stem."""
        layout, tokens = self._layout, near.tolist()
        inside, opening, closing, as_first, as_last = self._scores(near, article)
        stems, tied, closes = (
            self._stems(near),
            layout.tied[near].tolist(),
            layout.closes[near].tolist(),
        )
        stops = (layout.breaks[near] | (np.diff(near, append=-1) != 1)).tolist()
        ahead, behind = layout.negation_ahead[near].tolist(), layout.negation_behind[near].tolist()
        for first in np.flatnonzero(layout.opens[near]).tolist():
            start, score = tokens[first], opening[first]
            held = unit = 0
            anchored = chosen = False
            for last in range(first, min(first + self._longest, len(tokens))):
                if stems[last] & held:
                    break
                unit |= stems[last]  # within a unit a stem may repeat, as in "6-6"
                if not tied[last]:
                    held |= unit
                score += inside[last]
                anchored |= tokens[last] in anchors
                chosen |= tokens[last] in seeds
                if anchored and closes[last]:
                    end = tokens[last] + 1
                    needs = {behind[first], ahead[last]} - {-1, *range(start, end)}
                    total = score + closing[last] - weights.LONE_WORD * (first == last)
                    yield Phrase(
                        total,
                        start,
                        end,
                        held,
                        frozenset(needs),
                        chosen,
                        as_first[first],
                        as_last[last],
                    )
                if stops[last]:
                    break

    def _scores(self, near: Array, article: Array) -> list[list[float]]:
        """For each token, its score inside a phrase, and what it adds by opening the phrase,
        closing the phrase, opening the draft and closing the draft."""
        batch, layout, fluency = self._batch, self._layout, self._fluency
        before, after = np.maximum(near - 1, article[0]), np.minimum(near + 1, article[-1])
        ids = batch.tokens.ids
        words = batch.known_words[ids[near]]
        fresh = layout.pauses[before] | (near == article[0])

        # The link to the word before counts only inside a phrase, so opening takes it back.
        link = weights.BIGRAM * fluency.follows(batch.known_words[ids[before]], words)
        link -= weights.COMMA * fresh
        inside = self._worth.chance[near] - weights.WORD + link

        opening = -link - weights.PHRASE - weights.LATE * np.log1p((near - article[0]) / 10)
        split_before, split_after = self._pairing(article, (before, near), (near, after))
        opening += np.where(fresh, weights.CLEAN_START, -weights.SPLIT_PAIR * split_before)
        closing = np.where(
            layout.pauses[near], weights.CLEAN_END, -weights.SPLIT_PAIR * split_after
        )
        closing -= weights.UNFINISHED * layout.unfinished[near]
        spellings = [batch.tokens.words[word] for word in ids[near].tolist()]
        ending = weights.ENDING * fluency.ends(words, spellings)
        # Any phrase should end as a headline might; the last one doubly so.
        scores = inside, opening, closing + ending, weights.BIGRAM * fluency.starts(words), ending
        return [values.tolist() for values in scores]

    def _pairing(self, article: Array, *pairs: tuple[Array, Array]) -> Iterator[Array]:
        """How much two neighbours look like one name: they recur together, or have capitals."""
        sample = article[:2000]
        terms = self._batch.term_of_token
        uses = Counter(terms[sample].tolist())
        together = Counter(
            zip(terms[sample[:-1]].tolist(), terms[sample[1:]].tolist(), strict=True)
        )
        for left, right in pairs:
            both = zip(terms[left].tolist(), terms[right].tolist(), strict=True)
            shares = [
                max(0, together[a, b] - 1) / max(1, min(uses[a], uses[b]) - 1) for a, b in both
            ]
            spellings = zip(*map(self._batch.tokens.spellings, (left, right)), strict=True)
            name = np.array([a[0].isupper() and b[0].isupper() for a, b in spellings])
            yield np.where(self._layout.weak[left] | self._layout.weak[right], 0, shares + 2 * name)

    def _stems(self, near: Array) -> list[int]:
        """A bit for each token's stem; 0 for a stop word, which may repeat."""
        batch = self._batch
        if batch.lexicon.preprocessing.stemmer is None:
            words = (batch.tokens.words[word] for word in batch.tokens.ids[near].tolist())
            keys = [word if word.isascii() else word[:_PREFIX] for word in words]
        else:
            keys = [str(term) for term in batch.term_of_token[near].tolist()]
        bits = zip(number(keys, {}).tolist(), self._layout.weak[near].tolist(), strict=True)
        return [0 if weak else 1 << bit for bit, weak in bits]
