"""What a word is, and when two spellings are the same word."""

import unicodedata

import regex

# Saved models record this. A change to which words a text has needs a new number.
TOKENISER_VERSION = 1

# ZWNJ, ZWJ, zero-width space, word joiner, byte order mark and soft hyphen. Telugu papers put
# the first three between a loanword and its ending, so none of them parts a word.
_INVISIBLE = "\u200c\u200d\u200b\u2060\ufeff\u00ad"
_RUN = r"[\p{L}\p{M}\p{N}\u200d]"
_JOINT = rf"[{_INVISIBLE}]++|[.,](?<=\d.)(?=\d)|['’](?<=\p{{Latin}}.)(?=\p{{Latin}})"
WORD = regex.compile(rf"([\p{{L}}\p{{N}}]{_RUN}*+(?:(?:{_JOINT}){_RUN}++)*+)")


def find_words(text: str) -> list[tuple[str, int, int]]:
    """Each word as written, with its start and end in code points.

    >>> find_words("ధర రూ. 2.5")
    [('ధర', 0, 2), ('రూ', 3, 5), ('2.5', 7, 10)]
    """
    return [(match[0], *match.span()) for match in WORD.finditer(text)]


def fold(text: str) -> str:
    """The form in which spellings are compared: no invisible characters, no case, NFC."""
    for character in _INVISIBLE:
        text = text.replace(character, "")
    return unicodedata.normalize("NFC", text.replace("’", "'").casefold())


def fold_all(words: list[str]) -> list[str]:
    """`fold` for many words in one call."""
    return fold(" ".join(words)).split(" ") if words else []


def folded_words(text: str) -> list[str]:
    """The words of a text, in order and folded."""
    return fold_all(WORD.findall(text))
