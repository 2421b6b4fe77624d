"""A rough sound for a word, which is the same in Latin and in Indic scripts."""

import re
import unicodedata
from functools import cache

from indicnlp.langinfo import SCRIPT_RANGES, offset_to_char

from headsel.common.caches import word_cache
from headsel.text.words import fold

_DEVANAGARI = {
    "k": "कख", "g": "गघ", "c": "चछ", "j": "जझ", "s": "शषस", "t": "टठतथ", "d": "डढदध", "n": "ङञणनऩ",
    "p": "पफ", "b": "बभ", "m": "मंँ", "y": "य", "r": "रऱ", "R": "ऋृ", "l": "लळऴ", "v": "व", "h": "ह",
    "a": "अआा", "I": "ऐै", "U": "औौ", "i": "इईिी", "e": "ऎएॆे", "u": "उऊुू", "o": "ऒओॊोॉ",
}  # fmt: skip
_CHILLUS = dict(zip(map(ord, "ൺൻർൽൾ"), "nnrll", strict=True))
_ROUGH = str.maketrans("gcjdbRIUeo", "ksstpraaiu")
_WHOLE = str.maketrans({"R": "ri", "I": "ai", "U": "au", "_": ""})
_ROMAN = [
    ("zh", "l"), ("c(?![hc])", "k"), ("(?<=[kgcjtdpbs])h+", ""), ("x", "ks"), ("ee", "i"),
    ("oo", "u"), ("o[uw]", "au"), ("(?<=[^aeiou])y$", "i"), ("aon$", "amv"), ("oa", "ova"),
    ("oi", "oyi"),
]  # fmt: skip
_ROMAN_LETTERS = str.maketrans("fwzq", "pvjk")
_UNHEARD = re.compile(r"[^a-zA]|(?<=i)y|(?<=...)[uh]$|(.)(?=\1)")
_LATIN = str.maketrans("bfgqcdjzweo", "ppkkktssviu")
_LETTER_NAMES = (
    "e bi si di i ef ji hes ai je ke el em en o pi kyu ar es ti yu vi dablyu eks vai jed"
)
_NAME_OF = str.maketrans(dict(enumerate(_LETTER_NAMES.split(), ord("a"))))
_SPELLINGS = [("tion", "san"), ("ck", "k"), ("x", "ks"), ("c(?=[eiyh])", "s"), ("y$", "i")]
_LONGEST_ACRONYM = 6
_SINHALA = 0xD80  # the blocks before it have their letters in Devanagari's order


def sounds_alike(a: str, b: str) -> bool:
    """Whether two words may spell one name. Unrelated words of one script often pass too.

    >>> sounds_alike("కవిత", "Kavitha"), sounds_alike("బీఆర్ఎస్", "BRS"), sounds_alike("మాట", "Modi")
    (True, True, False)
    """
    return not sound_keys(a).isdisjoint(sound_keys(b))


@word_cache(2**16)
def sound_keys(word: str) -> frozenset[str]:
    """A key for each way to say a word: as spelled and, for a short Latin one, letter by letter."""
    word = fold(word)
    latin = unicodedata.normalize("NFKD", word)
    if latin[:1].isascii():
        readings = [latin, re.sub("g(?=[ei])", "j", latin), latin.replace("w", "u")]
        if len(latin) <= _LONGEST_ACRONYM:
            readings.append(latin.translate(_NAME_OF))
        for spelling, sound in _SPELLINGS:
            readings = [re.sub(spelling, sound, reading) for reading in readings]
        readings = [reading.translate(_LATIN) for reading in readings]
    else:
        readings = [_indic(word).replace("A", "a").translate(_ROUGH)]
    return frozenset(filter(None, map(_key, readings)))


@word_cache(2**16)
def romanised(word: str) -> str:
    """A closer sound than `sound_keys`, which tells names apart. "A" is a consonant's own vowel.

    >>> romanised("సురేశ్"), romanised("Suresh"), romanised("पटना")
    ('sures', 'sures', 'pAtAna')
    """
    sounds = unicodedata.normalize("NFKD", word := fold(word))
    if sounds[:1].isascii():
        for spelling, sound in _ROMAN:
            sounds = re.sub(spelling, sound, sounds)
        sounds = sounds.translate(_ROMAN_LETTERS)
    else:
        sounds = _indic(word).translate(_WHOLE)
    sounds = re.sub("[aA]yi?$", "ai", re.sub("m(?=[kgcjtdpbsv])", "n", sounds))
    return _UNHEARD.sub("", sounds)


def letter_by_letter(initials: str) -> str:
    """How Latin initials are said, in Latin letters."""
    return initials.lower().translate(_NAME_OF)


def _indic(word: str) -> str:
    return re.sub("A(?=[aeiouIUR_])", "", word.translate(_indic_sounds()))


def _key(sounds: str) -> str:
    """The consonants, and the first vowel too where they are few."""
    sounds = re.sub("[^a-z0-9]|[hy]", "", sounds)
    sounds = re.sub(r"(\D)\1+", r"\1", re.sub("m(?=[kstp])", "n", sounds))
    consonants = re.sub("[aiu]", "", sounds)
    if not consonants or len(consonants) > 2:
        return consonants
    return re.sub("(?<=[aiu])(.*)", lambda rest: re.sub("[aiu]", "", rest[1]), sounds, count=1)


@cache
def _indic_sounds() -> dict[int, str]:
    """Each Indic letter's sound. "A" is a consonant's own vowel, and "_" silences it."""
    sound_of = {"्": "_"} | {
        letter: sound + "A" * ("क" <= letter <= "ह")
        for sound, letters in _DEVANAGARI.items()
        for letter in letters
    }
    return {
        point: sound_of.get(offset_to_char(point - first, "hi"), "")  # the blocks run in parallel
        for first, last in SCRIPT_RANGES.values()
        if last < _SINHALA
        for point in range(first, last + 1)
    } | _CHILLUS
