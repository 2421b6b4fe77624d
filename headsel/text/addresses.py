"""Web and e-mail addresses, which are never words."""

import re

_ENDINGS = "com|org|net|gov|edu|info|io|in|co|lk|bd|pk|np|uk|ly|me|tv|be"
_ADDRESS = re.compile(
    rf"""
    [a-zA-Z0-9] (?<! [a-zA-Z0-9_%+@-] . )
    (?: [a-zA-Z]{{2,4}} :// [\w.:@-]++ (?a: [!-~]*+ )                  # https://…
      | [\w.%+-]{{0,64}}+ @ [a-zA-Z0-9-]{{1,63}}+ (?: \. [a-zA-Z0-9-]{{2,63}}+ )++
      | [wW]{{2}} (?<= [wW]{{3}} ) (?: \. [a-zA-Z0-9-]{{1,63}}+ )++
      | [a-zA-Z0-9-]{{0,63}}+ (?: \. [a-zA-Z0-9-]{{1,63}}+ ){{0,4}}?
        \. (?: {_ENDINGS} ) (?! \.? [a-zA-Z0-9] )
    )
    (?: (?: / | (?<= [/=-] ) ) \S*+ )?+                                # a path, in any script
    """,
    re.VERBOSE | re.ASCII,
)
_HINT = re.compile(rf"\.(?:{_ENDINGS}|(?<=[wW]{{3}}\.))")
_CLOSING = ".,;:!?)]}>’”\"'।"


def without_addresses(text: str) -> str:
    """The text with spaces in place of each address, so that everything else keeps its place.

    >>> without_addresses("See pic.example.com/a1, or ask me@example.org.")
    'See                   , or ask               .'
    """
    if "://" not in text and "@" not in text and not _HINT.search(text):
        return text
    return _ADDRESS.sub(_blanked, text)


def _blanked(found: re.Match[str]) -> str:
    length = len(found[0].rstrip(_CLOSING))
    return " " * length + found[0][length:]
