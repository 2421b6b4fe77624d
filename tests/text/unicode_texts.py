"""Any text at all, rich in the characters that decide where words and sentences end."""

from hypothesis import strategies as st

_PIECES = [
    *("రైతులకు", "బస్", "లో", "డా", "the", "Rains", "e\u0301"),
    *"ఈ\u0c3e\u0c4d\u0c03ßİ25౨𝐀😀\ud800\x00",
    *"    ..,:!?'’‘\"()-।…\n\r\t\u00a0\u200b\u200c\u200d\ufeff\u00ad",
]
texts = st.lists(st.sampled_from(_PIECES) | st.characters(), max_size=30).map("".join)
