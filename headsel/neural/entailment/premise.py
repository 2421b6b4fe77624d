"""The few sentences of an article that a headline is held against."""

from collections import Counter
from collections.abc import Iterator
from math import log

from headsel.text import split_sentences
from headsel.text.words import folded_words

_LONGEST = 48  # words; a longer sentence is read in stretches
_MOST = 8  # sentences, which is more than the model has room for
_SEEN = 0.25  # what a run of letters is still worth once a chosen sentence has it
_LEAD = 0.15  # what opening the article is worth, where the whole headline is worth 1


def best_sentences(article: str, headline: str) -> list[tuple[int, str]]:
    """Sentences and their numbers. Each is the one that adds most of the headline to those before.

    Words match by runs of four letters, which needs no stemmer, and rarer runs count for more.

    >>> best_sentences("It rained. The old bridge fell. Nobody was hurt.", "Bridge falls")[0]
    (1, 'The old bridge fell.')
    """
    sentences = list(_stretches(article))
    wanted = _runs(headline)
    shared = [sorted(wanted & _runs(sentence)) for sentence in sentences]
    holders = Counter(run for runs in shared for run in runs)
    worth = {run: log(1 + len(sentences) / count) for run, count in holders.items()}
    whole = sum(worth.values()) or 1

    def gain(number: int) -> float:
        return sum(worth[run] for run in shared[number]) / whole + _LEAD / (1 + number)

    left, chosen = list(range(len(sentences))), []
    while left and len(chosen) < _MOST:
        left.remove(best := max(left, key=gain))
        chosen.append((best, sentences[best]))
        worth.update({run: worth[run] * _SEEN for run in shared[best]})
    return chosen


def _stretches(article: str) -> Iterator[str]:
    for sentence in split_sentences(article):
        words = sentence.split()
        count = -(-len(words) // _LONGEST)
        for part in range(count):
            yield " ".join(words[part * len(words) // count : (part + 1) * len(words) // count])


def _runs(text: str) -> set[str]:
    words = [f" {word} " for word in folded_words(text)]
    return {word[start : start + 4] for word in words for start in range(max(len(word) - 3, 1))}
