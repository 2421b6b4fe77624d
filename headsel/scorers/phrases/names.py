"""Which neighbouring words make one name. Indic scripts have no capitals to tell by."""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

from headsel.counting.batch import Batch
from headsel.counting.lexicon import STOP
from headsel.text.lists import word_classes
from headsel.text.words import fold

_LONGEST = 6  # words; a longer run is a list, or a line in title case
_RARE, _UNCOMMON = 0.004, 0.03  # shares of the training articles that hold a word
_ENOUGH = 250  # training articles, without which every word looks rare


class Names:
    """The words of one article of a batch, numbered from 0, and the names among them."""

    def __init__(self, batch: Batch, article: int) -> None:
        tokens = batch.tokens
        own = slice(*tokens.offsets[article : article + 2])
        self.text = batch.texts[article]
        self.starts: list[int] = tokens.starts[own].tolist()
        self.ends: list[int] = tokens.ends[own].tolist()
        self.terms: list[int] = batch.term_of_token[own].tolist()
        self._batch, self._ids = batch, tokens.ids[own]
        self.language = tokens.language
        self._kinds = word_classes("names", self.language)
        self._joins: dict[int, bool] = {}

    def word(self, place: int) -> str:
        return self._batch.tokens.words[self._ids[place]]

    def gap(self, place: int) -> str:
        """What stands between this word and the next. The article's edges are line breaks."""
        if not 0 <= place < len(self.terms) - 1:
            return "\n"
        gap = self.text[self.ends[place] : self.starts[place + 1]]
        return gap if gap == " " else fold(gap).replace("\u00a0", " ")

    def within(self, start: int, end: int) -> range:
        """The words that start in this span."""
        return range(bisect_left(self.starts, start), bisect_left(self.starts, end))

    def is_tag(self, first: int, last: int) -> bool:
        """Whether these are Latin words for search engines, such as "(Andhra Pradesh News)"."""
        foreign = self._batch.lexicon.script != "LATIN" and self.word(first).isascii()
        return foreign and (last - first > 1 or "(" in self.gap(first - 1))

    def around(self, place: int) -> tuple[int, int]:
        """The first and last word of the name that holds this word, or the word alone."""
        first = last = place
        while last - first < _LONGEST and self._joined(first - 1):
            first -= 1
        while last - first < _LONGEST and self._joined(last):
            last += 1
        whole = last - first < _LONGEST and not self._is_initial(last)
        return (first, last) if whole else (place, place)

    def _joined(self, place: int) -> bool:
        if place not in self._joins:
            self._joins[place] = self._judge(place, place + 1)
        return self._joins[place]

    def _judge(self, a: int, b: int) -> bool:
        gap = self.gap(a)
        if gap != " ":
            starts_name = gap in (".", ". ") and self._is_initial(a)
            return starts_name and (self._is_initial(b) or self._can_be_name(b))
        if self.terms[a] == STOP or not (self._can_be_name(b) and self._can_be_name(a)):
            return False
        left, right = self.word(a), self.word(b)
        if left.isascii() or right.isascii():
            # A common word that opens a sentence has its capital for that reason alone.
            opens = any(mark in self.gap(a - 1) for mark in '\n.!?:"“‘')
            named = not opens or self._share(a) < _UNCOMMON or self._is_initial(a - 1)
            return left.isascii() and right.isascii() and named
        before, after = (
            self._kinds(left),
            self._kinds(right) | self._kinds(self._batch.term(self.terms[b])),
        )
        titled = self.gap(a - 1) == " " and "title" in self._kinds(self.word(a - 1))
        if "title" in after or "inflected" in before:
            return False
        if "last" in after:
            return self._share(a) < _UNCOMMON or bool(before & {"given", "first", "last"})
        if "first" in before:
            return self._share(b) < _UNCOMMON or "given" in after
        if "last" in before or "given" in before:
            return False
        if "given" in after and titled:
            return True
        if self._batch.lexicon.n_articles < _ENOUGH:
            return False
        rare, rare_after = self._share(a) < _RARE, self._share(b) < _RARE
        if "given" in after:
            return rare and "surname" in before and self._keeps_to(a, 1)
        if "head" in after:
            return self._share(a) < _UNCOMMON and self._keeps_to(a, 1)
        if not (rare and rare_after):
            return False
        if titled:
            # A case ending is likelier to be on the next noun, unless the pair comes again.
            named = bool(before & {"surname", "borrowed"})
            return named and self._keeps_to(a, 2 if "inflected" in self._kinds(right) else 1)
        return "borrowed" in before | after and self._keeps_to(a, 3)

    def _is_initial(self, place: int) -> bool:
        if not self.gap(place).startswith(".") or self.gap(place).startswith(".."):
            return False
        word = self.word(place)
        return "initial" in self._kinds(word) or (len(word) == 1 and self._is_capital(place))

    def _is_capital(self, place: int) -> bool:
        return self.text[self.starts[place]].isupper()

    def _can_be_name(self, place: int) -> bool:
        if self.terms[place] == STOP:
            return False
        word = self.word(place)
        if word.isascii():
            return self._is_capital(place)
        found = self._kinds(word)
        return word[0].isalpha() and "title" not in found and "never" not in found

    def _share(self, place: int) -> float:
        """Of the training articles, those that hold this word. Too few tell nothing."""
        lexicon, term = self._batch.lexicon, self.terms[place]
        seen = lexicon.frequencies.df[term] if term < len(lexicon.terms) else 0
        return int(seen) / max(lexicon.n_articles, _ENOUGH)

    def _keeps_to(self, place: int, least: int) -> bool:
        """Whether this word and the next come together `least` times, and one never comes alone.

        Uses before one same word count once, since articles repeat whole sentences.
        """
        terms = self.terms
        left, right = terms[place : place + 2]
        uses = [i for i in self._uses[left] if terms[i + 1 : i + 2] == [right]]
        always = len(uses) in (len(self._uses[left]), len(self._uses[right]))
        return always and len({tuple(terms[i + 2 : i + 3]) for i in uses}) >= least

    @cached_property
    def _uses(self) -> dict[int, list[int]]:
        uses = defaultdict(list)
        for place, term in enumerate(self.terms):
            uses[term].append(place)
        return uses
