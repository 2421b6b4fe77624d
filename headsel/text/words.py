"""What a word is, and when two spellings are the same word."""

import re
import unicodedata
from functools import lru_cache

import regex

from headsel.text.addresses import without_addresses

# Saved models record this. A change to which words a text has needs a new number, unless it only
# corrects a misreading, which is then corrected for every model.
TOKENISER_VERSION = 1

# ZWNJ, ZWJ, zero-width space, word joiner, byte order mark and soft hyphen. Telugu papers put
# the first three between a loanword and its ending, so none of them parts a word.
_INVISIBLE = "\u200c\u200d\u200b\u2060\ufeff\u00ad"
_KINDS = r"[\p{L}\p{N}]", r"[\p{L}\p{M}\p{N}\u200d]", r"\d", r"\p{Latin}"
BLOCK = 128  # code points
_MOST_MARKS = 64
_MANY_MARKS = regex.compile(rf"[\p{{M}}--\u034f]{{{_MOST_MARKS}}}(?!\u034f)", regex.V1)


def _word(opener: str, run: str, digit: str, latin: str) -> str:
    """The pattern of a word, given that of each of the `_KINDS` of character."""
    joint = f"[{_INVISIBLE}]++|[.,](?<={digit}.)(?={digit})|['’](?<={latin}.)(?={latin})"
    return f"({opener}{run}*+(?:(?:{joint}){run}++)*+)"


WORD = regex.compile(_word(*_KINDS))


@lru_cache
def word_within(blocks: tuple[int, ...]) -> re.Pattern[str]:
    """`WORD` for text that keeps to these blocks of Unicode, where it is over twice as fast.

    It lists each kind's characters, so that `re` can test one by a look in a table.
    """
    alphabets = ["".join(map(chr, range(n * BLOCK, (n + 1) * BLOCK))) for n in {0, *blocks}]

    def listed(kind: str) -> str:
        runs = (run for alphabet in alphabets for run in regex.findall(f"{kind}+", alphabet))
        return "[" + "".join(f"{run[0]}-{run[-1]}" for run in runs) + "]"

    return re.compile(_word(*map(listed, _KINDS)))


def find_words(text: str) -> list[tuple[str, int, int]]:
    """Each word as written, with its start and end in code points.

    >>> find_words("ధర రూ. 2.5")
    [('ధర', 0, 2), ('రూ', 3, 5), ('2.5', 7, 10)]
    """
    return [(match[0], *match.span()) for match in WORD.finditer(without_addresses(text))]


def fold(text: str) -> str:
    """The form in which spellings are compared: no invisible characters, no case, NFC."""
    return _composed(_plain(text))


def fold_all(words: list[str]) -> list[str]:
    """`fold` for many words in one call."""
    # Word by word, since NFC is only slow on those that fail its quick check.
    plain = _plain(" ".join(words)).split(" ") if words else []
    return [
        unicodedata.normalize("NFC", word) if len(word) <= _MOST_MARKS else _composed(word)
        for word in plain
    ]


def folded_words(text: str) -> list[str]:
    """The words of a text, in order and folded."""
    return fold_all(WORD.findall(without_addresses(text)))


def _composed(text: str) -> str:
    """NFC sorts a run of marks in quadratic time, so a grapheme joiner breaks up an absurd one."""
    if len(text) > _MOST_MARKS:
        text = _MANY_MARKS.sub("\\g<0>\u034f", text)
    return unicodedata.normalize("NFC", text)


def _plain(text: str) -> str:
    for character in _INVISIBLE:
        text = text.replace(character, "")
    return text.replace("’", "'").casefold()
