"""Text that a PDF or a wrong encoding has damaged, whose words are not those that were written."""

import re

from headsel.common.notices import Notice

DAMAGED = Notice(
    "damaged",
    "an article looks damaged, as when text is copied from a PDF or saved in the wrong encoding, "
    "so its words may be misread; get a clean copy",
)
_ONE_IN = 400  # characters. A long story with a stray sign or two has only typing slips.
_INDIC = "\u0900-\u0dff"
_VOWEL_SIGN = "".join(f"{chr(at + 0x3E)}-{chr(at + 0x4C)}" for at in range(0x900, 0xD80, 0x80))
# A byte that continues a UTF-8 letter, read as Latin-1 or Windows-1252.
_BYTE = "[\x80-\xbf\u0152-\u0192\u02c6\u02dc\u2013-\u203a\u20ac\u2122]"
# Each opens with a fixed character or a rare one, which the engine finds quickly.
_CERTAIN = re.compile(r"\(cid:\d+\)")
_NEVER_TYPED = "\ufffd", "â€"
_SIGNS = (
    re.compile(f" (?:[{_VOWEL_SIGN}]|(?:[a-z] ){{6}})"),  # ర ైతు, s p a c e d
    re.compile(r"\?\?\?+ \?\?+"),  # what an encoding could not hold
    re.compile(
        "[\ue000-\uf8ff\u25cc\x01-\x08\xc2-\xe2\u0100-\u02af‡]"
        "(?:(?<=[\ue000-\uf8ff\u25cc\x01-\x08])"  # no letter at all
        f"|(?<=[ÂÃØ-Û]){_BYTE}|(?<=à)[¤-·]|(?<=â)\x80|(?<=‡)[§•¶ßÆØ∞±≤≥¥µ]"  # UTF-8, misread
        f"|(?<=[\u0100-\u02af])[{_INDIC}]|(?<=[{_INDIC}][\u0100-\u02af]))"  # a font's glyph number
    ),
)


def looks_damaged(text: str) -> bool:
    """Whether it has too many signs of damage for its length.

    >>> looks_damaged("ర ైతులు"), looks_damaged("రైతులు")
    (True, False)
    """
    signs = sum(len(pattern.findall(text)) for pattern in _SIGNS)
    return (
        signs * _ONE_IN > len(text)
        or bool(_CERTAIN.search(text))
        or any(each in text for each in _NEVER_TYPED)
    )
