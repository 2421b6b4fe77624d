"""What a word is, and when two spellings are the same word."""

import unicodedata

import regex

from headsel.text.addresses import without_addresses

# Saved models record this. A change to which words a text has needs a new number, unless it only
# corrects a misreading, which is then corrected for every model.
TOKENISER_VERSION = 1

# ZWNJ, ZWJ, zero-width space, word joiner, byte order mark and soft hyphen. Telugu papers put
# the first three between a loanword and its ending, so none of them parts a word.
INVISIBLE = "\u200c\u200d\u200b\u2060\ufeff\u00ad"
OPENER, RUN = r"[\p{L}\p{N}]", r"[\p{L}\p{M}\p{N}\u200d]"
_JOINT = rf"[{INVISIBLE}]++|[.,](?<=\d.)(?=\d)|['’](?<=\p{{Latin}}.)(?=\p{{Latin}})"
WORD = regex.compile(f"({OPENER}{RUN}*+(?:(?:{_JOINT}){RUN}++)*+)")
MOST_MARKS = 64
_MANY_MARKS = regex.compile(rf"[\p{{M}}--\u034f]{{{MOST_MARKS}}}(?!\u034f)", regex.V1)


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
        unicodedata.normalize("NFC", word) if len(word) <= MOST_MARKS else _composed(word)
        for word in plain
    ]


def folded_words(text: str) -> list[str]:
    """The words of a text, in order and folded."""
    return fold_all(WORD.findall(without_addresses(text)))


def _composed(text: str) -> str:
    """NFC sorts a run of marks in quadratic time, so a grapheme joiner breaks up an absurd one."""
    if len(text) > MOST_MARKS:
        text = _MANY_MARKS.sub("\\g<0>\u034f", text)
    return unicodedata.normalize("NFC", text)


def _plain(text: str) -> str:
    for character in INVISIBLE:
        text = text.replace(character, "")
    return text.replace("’", "'").casefold()
