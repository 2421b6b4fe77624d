"""The few sentences of an article that a headline is held against."""

import re
from collections import Counter
from collections.abc import Iterator
from math import log

from headsel.text.amounts import find_amounts
from headsel.text.sentences import Sentence, evidence
from headsel.text.words import folded_words

_LONGEST = 48  # words; a longer sentence is read in stretches
_WORD = re.compile(r"\S{1,60}")  # a longer run, as in a script with no spaces, counts as several
_MOST = 8  # sentences, which is more than the model has room for
_SEEN = 0.25  # what a run of letters is still worth once a chosen sentence has it
_LEAD = 0.15  # what opening the article is worth, where the whole headline is worth 1


def best_sentences(article: str, headline: str, cut: bool = False) -> list[Sentence]:
    """Each is the one that adds most of the headline to those before. A blank headline has none.

    Words match by runs of four letters, which needs no stemmer, and rarer runs count for more.

    >>> best_sentences("It rained. The old bridge fell. Nobody was hurt.", "Bridge falls")[0]
    Sentence(text='The old bridge fell.', start=11, end=31)
    """
    wanted = _runs(headline)
    whole_sentences = evidence(article, headline, cut=cut) if wanted else []
    sentences = [each for sentence in whole_sentences for each in _stretches(sentence, article)]
    shared = [sorted(wanted & _runs(sentence.text)) for sentence in sentences]
    holders = Counter(run for runs in shared for run in runs)
    worth = {run: log(1 + len(sentences) / count) for run, count in holders.items()}
    whole = sum(worth.values()) or 1

    def gain(number: int) -> float:
        return sum(worth[run] for run in shared[number]) / whole + _LEAD / (1 + number)

    left = list(range(len(sentences)))
    chosen: list[Sentence] = []
    while left and len(chosen) < _MOST:
        left.remove(best := max(left, key=gain))
        chosen.append(sentences[best])
        worth.update({run: worth[run] * _SEEN for run in shared[best]})
    return chosen


def with_figures_of(headline: str, sentence: str) -> str:
    """The sentence, with an amount that only one of the two spells out written as in the headline.

    The model knows few numbers in words, and would take them for other figures.

    >>> with_figures_of("25 hurt", "A bus fell and twenty-five were hurt.")
    'A bus fell and 25 were hurt.'
    """
    ours = {(each.values, each.unit): each for each in find_amounts(headline) if not each.doubtful}
    for theirs in reversed(find_amounts(sentence) if ours else []):
        own = ours.get((theirs.values, theirs.unit))
        if own and own.spelled != theirs.spelled and not theirs.doubtful:
            written = headline[own.start : own.end]
            sentence = sentence[: theirs.start] + written + sentence[theirs.end :]
    return sentence


def _stretches(sentence: Sentence, article: str) -> Iterator[Sentence]:
    words = _WORD.findall(sentence.text)
    places = [word.span() for word in _WORD.finditer(article, sentence.start, sentence.end)]
    if len(places) != len(words):  # the story has joined or dropped something
        places = [(sentence.start, sentence.end)] * len(words)
    count = -(-len(words) // _LONGEST)
    for part in range(count):
        first, last = part * len(words) // count, (part + 1) * len(words) // count
        yield Sentence(" ".join(words[first:last]), places[first][0], places[last - 1][1])


def _runs(text: str) -> set[str]:
    words = [f" {word} " for word in folded_words(text)]
    return {word[start : start + 4] for word in words for start in range(max(len(word) - 3, 1))}
