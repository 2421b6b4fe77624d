"""Topic tags: the English keywords that Telugu news sites put before a headline."""

import re
import unicodedata

# Printable ASCII, accented Latin letters and typographic signs, up to a colon that is not a time's.
_TAG = re.compile(r"\s*([ -~\u00a0-\u024f\u200b-\u2026]{1,80})(?:(?<!\d):|:(?!\d\d\b))\s*")


def strip_tag(headline: str) -> str:
    """Drop a leading Latin tag and its colon, if what follows is in another script.

    >>> strip_tag("Asia Cup 2025: భారత్ గెలుపు")
    'భారత్ గెలుపు'
    >>> strip_tag("Asia Cup 2025: India win")
    'Asia Cup 2025: India win'
    """
    tag = _TAG.match(headline)
    if tag is None or not any(map(str.isalpha, tag[1])):
        return headline
    rest = headline[tag.end() :]
    is_native = any(c.isalpha() and "LATIN" not in unicodedata.name(c, "") for c in rest)
    return rest if is_native else headline
