"""Many texts as integer arrays, in which only each distinct spelling is a Python string."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import numpy as np

from headsel.common.arrays import Array, number, offsets_of, rows_of
from headsel.common.limits import MAX_ARTICLE_CHARACTERS
from headsel.common.strings import Strings, code_points, factorise
from headsel.errors import HeadselError
from headsel.languages import Language
from headsel.text.addresses import without_addresses
from headsel.text.language import identify, script_of
from headsel.text.scanning import find_spans, fold_distinct

BATCH_CHARACTERS = 2_000_000


def as_texts(texts: Iterable[str], what: str) -> list[str]:
    """A user's texts as a list, or an error that names the first one that is no text."""
    check_list(texts, what)
    texts = list(texts)
    for place, text in enumerate(texts):
        check_text(text, what, place)
    return texts


def check_list(texts: object, what: str) -> None:
    is_list = isinstance(texts, Iterable) and getattr(texts, "ndim", 1) == 1
    if not is_list or isinstance(texts, str | bytes | Mapping):
        raise HeadselError(
            f"{what} must be a list of texts, not a {type(texts).__name__}; for one, pass [text]"
        )


def check_text(text: object, what: str, place: int) -> None:
    if not isinstance(text, str):
        raise HeadselError(f"{what}[{place}] is {text!r:.40}, not a text")
    if len(text) > MAX_ARTICLE_CHARACTERS:
        raise HeadselError(
            f"{what}[{place}] has {len(text):,} characters; the limit is {MAX_ARTICLE_CHARACTERS:,}"
        )


class Tokens:
    """Every occurrence of a word (a token) in some texts.

    Attributes:
        texts: the texts, as given.
        words: the distinct folded words, in order of first appearance.
        ids: for each token, its place in `words`.
        offsets: text i has the tokens from `offsets[i]` up to `offsets[i + 1]`.
        readable: the texts with their addresses blanked, for reading what lies between the tokens.
        points: the code points of those, each text between two line breaks of its own.
        text_starts, spans: where in `points` each text's first line break is, and each token.
        language: that of them all, once it is settled.
    """

    language: Language | None = None

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts, self.readable = texts, list(map(without_addresses, texts))
        self.points = code_points("\n\n".join(["", *self.readable, ""]))[1:-1]
        self.text_starts = offsets_of(np.array([len(text) + 2 for text in texts], dtype=np.int64))
        self.spans = find_spans(self.points)
        self.offsets: Array = np.searchsorted(self.spans[0], self.text_starts)
        self._spelling_of_token, distinct = factorise(self.points, *self.spans)
        self._spellings = distinct.to_list()
        self.words = fold_distinct(distinct, self._spellings)
        self.ids: Array = self._spelling_of_token
        if self.words != self._spellings:
            index: dict[str, int] = {}
            self.ids = number(self.words, index)[self.ids]
            self.words = list(index)

    def __len__(self) -> int:
        return len(self.ids)

    def spellings(self, tokens: Array) -> list[str]:
        """These tokens as their texts write them."""
        places = self._spelling_of_token[tokens]
        return list(map(self._spellings.__getitem__, places.tolist()))

    @cached_property
    def strings(self) -> Strings:
        """`words`, as an array."""
        return Strings.of(self.words)

    @cached_property
    def articles(self) -> Array:
        """For each token, the number of its text."""
        return rows_of(self.offsets)

    @cached_property
    def scripts(self) -> list[str]:
        """For each text, the script in which most of its words begin; empty if none has a letter.

        A Latin word counts half, since other scripts borrow English words far more than it theirs.
        """
        points, offsets = self.strings
        openers, of_word = np.unique(points[offsets[:-1]], return_inverse=True)
        names = {"": 0}
        of_token = number([script_of(chr(n)) for n in openers.tolist()], names)[of_word][self.ids]
        shape = len(self.texts), len(names)
        votes = np.bincount(self.articles * shape[1] + of_token, minlength=shape[0] * shape[1])
        weights = [{"": 0, "LATIN": 1}.get(name, 2) for name in names]
        return np.array(list(names))[(votes.reshape(shape) * weights).argmax(axis=1)].tolist()

    def languages(self, expected: Language | None = None) -> list[Language]:
        """For each text, its language; see `identify`."""
        if self.language:
            return [self.language] * len(self.texts)
        return [identify(*pair, expected) for pair in zip(self.readable, self.scripts, strict=True)]

    @cached_property
    def positions(self) -> Array:
        """For each token, how many tokens come before it in its text."""
        return np.arange(len(self)) - self.offsets[self.articles]

    @cached_property
    def starts(self) -> Array:
        """For each token, where it starts in its text, in code points."""
        return self.spans[0] - self.text_starts[self.articles] - 1

    @cached_property
    def ends(self) -> Array:
        """For each token, where it ends in its text, in code points."""
        return self.spans[1] - self.text_starts[self.articles] - 1
