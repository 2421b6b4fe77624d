"""Write `counting.toml` for the languages in which each number below 100 is a word of its own.

Usage: pip install indic-numtowords; python tools/build_counting.py

Other spellings, and the languages that build such numbers from parts, are in `numbers.toml`.
"""

from indic_numtowords import num2words

from headsel.languages import FOLDER

HEADER = "# Written by tools/build_counting.py, from AI4Bharat's indic-numtowords (MIT licence).\n"

if __name__ == "__main__":
    for code in ("bn", "hi", "mr"):
        lines = [f"{number} = '{num2words(number, lang=code)}'\n" for number in range(1, 100)]
        text = f"{HEADER}\n[numerals]\n{''.join(lines)}"
        (FOLDER / code / "counting.toml").write_text(text, "utf-8")
