"""How much a run of words looks like a training headline."""

from weakref import WeakKeyDictionary

import numpy as np
from scipy.ndimage import gaussian_filter1d

from headsel.common.arrays import Array, number, take
from headsel.counting.style import HeadlineStyle

_LONGEST = 24  # words in a draft, however long the training headlines are
_ROOM = 10  # words that a draft may always have, so that a long unit fits
_PULL = 0.04  # towards the median length: of a wide spread, the middle is the safest guess
_ENDING = 2  # code points
_PRIOR = 2.0  # imagined counts on either side of each ratio, which pull rare events towards 0


class Fluency:
    """Smoothed length and bigram models. Without counts, every log odds is 0.

    Words are numbered as in the lexicon, with -1 for a word that it lacks.

    Attributes:
        length: for each number of words that a draft may have, its log probability, sharpened.
    """

    def __init__(self, style: HeadlineStyle, words: list[str]) -> None:
        self.length: list[float] = _length_model(style.lengths).tolist()
        self._bigrams = style.bigrams
        self._edge = style.bigrams.shape[0] - 1
        self._lefts, self._rights = style.bigrams.sum(axis=1), style.bigrams.sum(axis=0)
        self._total = max(1, int(self._lefts.sum()))

        # Telugu and Tamil mark a word's role at its end, so endings speak for unseen words too.
        used = np.flatnonzero(self._lefts[:-1])
        index: dict[str, int] = {}
        endings = number([words[word][-_ENDING:] for word in used.tolist()], index)
        edges = np.full(len(used), self._edge)
        seen = np.bincount(endings, self._count(used, edges))
        expected = np.bincount(endings, self._expect(used, edges))
        self._endings = dict(zip(index, _log_odds(seen, expected).tolist(), strict=True))

    def follows(self, left: Array, right: Array) -> Array:
        """The log odds, against chance, of each right word following its left word."""
        return _log_odds(self._count(left, right), self._expect(left, right))

    def starts(self, words: Array) -> Array:
        """The log odds that a headline starts with each word."""
        return self.follows(np.full(len(words), self._edge), words)

    def ends(self, words: Array, spellings: list[str]) -> Array:
        """The log odds that a headline ends with each word, going by the word and its ending."""
        by_ending = np.array([self._endings.get(word[-_ENDING:], 0.0) for word in spellings])
        return by_ending + self.follows(words, np.full(len(words), self._edge))

    def _count(self, left: Array, right: Array) -> Array:
        counts = np.zeros(len(left))
        if (known := (left >= 0) & (right >= 0)).any():
            counts[known] = self._bigrams[left[known], right[known]]
        return counts

    def _expect(self, left: Array, right: Array) -> Array:
        return take(self._lefts, left, 0) / self._total * take(self._rights, right, 0)


_BUILT: WeakKeyDictionary[HeadlineStyle, Fluency] = WeakKeyDictionary()


def fluency_of(style: HeadlineStyle, words: list[str]) -> Fluency:
    """Built once for each model, as a feed asks for drafts one article at a time."""
    if style not in _BUILT:
        _BUILT[style] = Fluency(style, words)
    return _BUILT[style]


def _length_model(lengths: Array) -> Array:
    counts = np.bincount(np.minimum(np.arange(len(lengths)), _LONGEST), lengths, _LONGEST + 1)
    shares = gaussian_filter1d(counts / max(1, counts.sum()), sigma=1, mode="constant")
    median, longest = np.searchsorted(shares.cumsum(), np.array([0.5, 0.95]) * shares.sum())
    scores = np.log(shares + 1e-4) - _PULL * (np.arange(len(shares)) - median) ** 2
    return scores[: max(_ROOM, longest) + 1]


def _log_odds(seen: Array, expected: Array) -> Array:
    return np.log((seen + _PRIOR) / (expected + _PRIOR))
