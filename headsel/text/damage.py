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
_SIGN = "".join(  # vowel signs, the virama and the anusvara, with which no word begins
    f"{chr(at + 2)}{chr(at + 0x3E)}-{chr(at + 0x4D)}" for at in range(0x900, 0xD80, 0x80)
)
# A byte that continues a UTF-8 letter, read as Latin-1 or Windows-1252.
_BYTE = "[\x80-\xbf\u0152-\u0192\u02c6\u02dc\u2013-\u203a\u20ac\u2122]"
_NO_LETTER = "\ue000-\uf8ff\u25cc\u25a1\x01-\x08"
_NEVER_TYPED = "\ufffd", "â€", "(cid:"
# Each opens with a fixed character or a rare one, which the engine finds quickly.
_SIGNS = (
    re.compile(f" (?:[{_SIGN}]|(?:[a-z] ){{6}})"),  # ర ైతు, s p a c e d
    re.compile(r"\?\?\?+ \?\?+"),  # what an encoding could not hold
    re.compile(
        rf"([{_NO_LETTER}\xa1-\u04ff‡\\=])(?:(?<=[{_NO_LETTER}])"
        rf"|(?<=[ÂÃØ-Û]){_BYTE}|(?<=â)\x80|(?<=à)[¤-·]"  # UTF-8, misread
        r"|(?:[^\0-\x7f]{2}\1){3}"  # the same, where every letter's three bytes begin alike
        r"|(?<=\\)(?:u0[9a-d]|xe0\\)|(?<==)E0="  # escapes that were never undone
        r"|(?<=[a-z][À-ÖØ-Þ¡¤¦¨¬¯¶¸])"  # a legacy font's glyphs
        f"|(?<=[\u0100-\u02af])[{_INDIC}]|(?<=[{_INDIC}][\u0100-\u02af]))"  # a font's glyph number
    ),
)


def looks_damaged(text: str) -> bool:
    """Whether it has too many signs of damage for its length.

    >>> looks_damaged("ర ైతులు"), looks_damaged("రైతులు")
    (True, False)
    """
    signs = sum(len(pattern.findall(text)) for pattern in _SIGNS)
    return signs * _ONE_IN > len(text) or any(each in text for each in _NEVER_TYPED)
