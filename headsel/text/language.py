"""A text's language, by its script and, where languages share that, by its words."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import Any

from headsel.common.caches import word_cache
from headsel.common.notices import Notice
from headsel.languages import UNDETERMINED, Language, language, languages, written_in
from headsel.text.damage import DAMAGED, looks_damaged
from headsel.text.lists import classifier, spelt_out
from headsel.text.words import WORD, fold

_GLANCE, _OPENING = 160, 1000  # characters that mostly, and that at most, tell languages apart
_VOTERS = 40  # of a corpus's texts
_SIGNS = 1 / 12  # a share of a text's words, with which its signs leave no doubt
_FEW_WORDS, _SOME_WORDS = 4, 8  # not counting names: too few to ask about, and to call unknown
_FAINT, _POSSIBLE, _LIKELY, _SURE = 0.001, 0.07, 0.6, 0.85  # py3langid's probabilities


def script_of(word: str) -> str:
    """The script of a word's first letter, such as TELUGU; empty for a number."""
    letter = next(filter(str.isalpha, word), None)
    return unicodedata.name(letter, "").partition(" ")[0] if letter else ""


def main_script(word_counts: Iterable[tuple[str, int]]) -> str:
    """The script that most of these words are in; empty if none has a letter."""
    scripts: Counter[str] = Counter()
    for word, count in word_counts:
        scripts[script_of(word)] += count
    del scripts[""]
    return max(scripts, key=scripts.__getitem__, default="")


def identify(text: str, script: str, expected: Language | None = None) -> Language:
    """The language of a text in this script. Its code is "und" if it is none that we can name.

    Doubt goes to the `expected` one, such as a model's, or else to the script's usual one.

    >>> [identify(text, "DEVANAGARI").name for text in ("भारी बारिश", "पाऊस पडणार नाही")]
    ['Hindi', 'Marathi']
    """
    rivals = written_in(script)
    usual = expected if expected and expected.script == script else rivals[0]
    if len(rivals) == 1 or usual not in rivals:  # or it is one that we could never tell
        return usual
    words, votes = _signs_in(text[:_GLANCE], script)
    if votes.keys() == {usual.code} and votes.total() >= max(3, _SIGNS * len(words)):
        return usual
    words, votes = _signs_in(opening := text[:_OPENING], script)
    (leader, most), (_, next_most), *_ = [*votes.most_common(2), ("", 0), ("", 0)]
    enough = most > 1 and (
        script != "LATIN" or leader == rivals[0].code or (leader == UNDETERMINED and not next_most)
    )
    if most > 2 * next_most and most >= _SIGNS * len(words) and (enough or leader == usual.code):
        return language(leader, script)
    if not votes and len(words) < _FEW_WORDS and (script != "LATIN" or opening.isascii()):
        return usual
    if script == "LATIN" and not most and looks_damaged(opening):
        return language(UNDETERMINED, script)
    return _asked(" ".join(words), opening, usual, votes)


def _signs_in(text: str, script: str) -> tuple[list[str], Counter[str]]:
    """Its words in this script, but for names, and how many are signs of each language."""
    read = list(map(_reader(script), (text.lower() if text.isupper() else text).split()))
    return [word for word, _ in read if word], Counter(chain.from_iterable(s for _, s in read))


def _asked(plain: str, opening: str, usual: Language, votes: Counter[str]) -> Language:
    """What py3langid makes of a text, read both whole and `plain`: without its names."""
    script, identifier = usual.script, _identifier()
    readings = [dict(identifier.rank(text)) for text in {opening, plain or opening}]
    chances = {
        each.code: max(reading.get(each.code, 0.0) for reading in readings)
        for each in written_in(script)
    }
    best, leader = max(chances, key=chances.__getitem__), max(chances, key=votes.__getitem__)
    leads = votes[leader] > max(votes[code] for code in chances if code != leader)
    is_short = len(plain.split()) < _SOME_WORDS
    is_unheard_of = leads and votes[leader] > 1 and leader not in readings[0]
    if script == "LATIN":
        # Among a hundred rivals even a small chance says much, and English may quote Hindi.
        if chances[usual.code] >= _POSSIBLE and (votes[usual.code] or not is_unheard_of):
            return usual
    elif leads and chances[leader] >= _POSSIBLE:
        return language(leader, script)
    if is_unheard_of:
        return language(leader, script)
    if chances[best] >= (_SURE if is_short and script != "LATIN" else _LIKELY):
        return language(best, script)
    if readings[0].get("zxx", 0) >= _LIKELY / 2:  # its code for no language at all
        return language(UNDETERMINED, script)
    if is_short and not leads and (chances[usual.code] >= _FAINT or usual.code not in readings[0]):
        return usual
    ours = max((code for code in chances if code in languages()), key=chances.__getitem__)
    return language(ours if chances[ours] >= _LIKELY / 2 else UNDETERMINED, script)


@cache
def _reader(script: str) -> Callable[[str], tuple[str, frozenset[str]]]:
    """Gives a piece's word, if it is in this script and no name, and whose sign it is."""
    rivals = written_in(script)
    signs = classifier((each.code, sign) for each in rivals for sign in spelt_out(each.signs))

    @word_cache(2**16)
    def read(piece: str) -> tuple[str, frozenset[str]]:
        word = found[0] if (found := WORD.search(piece)) else ""
        if script_of(word) != script or any(map(str.isdigit, word)):
            return "", frozenset()
        if word[0].isupper():
            return "", signs(fold(word)) & {rivals[0].code}
        return piece, signs(fold(word))

    return read


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # which takes half a second

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def detect_language(texts: Iterable[str]) -> str:
    """The code for most of the first thousand texts."""
    votes = _votes(texts)
    return max(votes, key=votes.__getitem__, default=UNDETERMINED)


def _votes(texts: Iterable[str]) -> Counter[str]:
    """How many of a sample of the texts are in each language of their main script."""
    openings = [text[:_OPENING] for text in islice(texts, 1000)]
    script = main_script(Counter(WORD.findall(" ".join(openings))).items())
    voters = openings[:: len(openings) // _VOTERS + 1]
    return Counter(identify(text, script).code for text in voters if script)


def unknown_language(own: Language, subject: str = "an article") -> Notice:
    """For a language that has no folder."""
    known = f"{subject} is in {own.name}, which headsel does not know"
    return Notice(
        "language",
        f"{known if own.name else f'the language of {subject} is not known to headsel'}; "
        "it is read with no stop list or grammar, so expect rough results",
    )


def corpus_notices(bodies: Iterable[str], code: str | None = None) -> Iterator[Notice]:
    """What to know of articles to learn from or to score. `code` is their language, if given."""
    bodies = list(bodies)
    damaged = sum(map(looks_damaged, bodies))
    if damaged:
        yield DAMAGED
    if code or 2 * damaged >= len(bodies) or not (votes := _votes(bodies)):
        return
    (most, _), *others = [(language(own), count) for own, count in votes.most_common()]
    if most.code not in languages():
        yield unknown_language(most, "the text")
    elif others and others[0][1] >= max(2, votes.total() / 5):
        other = others[0][0].name or "a language that is not known"
        message = f"the articles mix {most.name} with {other}, and all are read as {most.name}"
        yield Notice("language", f"{message}; keep each language apart")
