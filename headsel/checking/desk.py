"""A headline held to a desk's own rules."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache

from headsel.checking.findings import Finding, finding
from headsel.checking.passage import Passage
from headsel.checking.rules import Rules
from headsel.checking.terms import Term, shared_start
from headsel.languages import FOLDER, read_table
from headsel.text.lists import spelt_out
from headsel.text.words import WORD, fold

_Span = tuple[int, int]
_SHORTEST_BASE = 3  # code points, before an ending that is left open


class Desk:
    """It keeps each article's topics, so make one for each batch of articles."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._topics = cache(lambda article: [_firsts(article, c.words) for c in rules.cautions])

    def broken(self, headline: Passage, article: Passage) -> Iterator[Finding]:
        rules = self._rules
        if rules.max_chars and (length := rules.length(headline.text)) > rules.max_chars:
            yield finding("rule.length", length=length, limit=rules.max_chars)
        if spans := _mentions(headline, rules.banned):
            yield finding("rule.banned", [headline.text[start:end] for start, end in spans])
        for wrong, right in rules.spellings.items():
            yield from _misspelt(headline, wrong, right)
        for (phrases, message), spans in zip(rules.cautions, self._topics(article), strict=True):
            text = article.text if spans else headline.text
            if words := [text[start:end] for start, end in spans or _firsts(headline, phrases)]:
                yield finding("rule.caution", words[:3], spans[:3], caution=message)


def _misspelt(headline: Passage, wrong: str, right: str) -> Iterator[Finding]:
    """Both spellings may be forms of one word, so the one that the text follows further counts."""
    bare, house, spelt = wrong.rstrip("*"), right.rstrip("*"), _mentions(headline, [right])
    spell = str if fold(bare) == fold(house) else fold  # where only case or a joiner differs
    for start, end in _mentions(headline, [wrong]):
        within = any(a <= start and end <= b and b - a > end - start for a, b in spelt)
        text = headline.text[start:end]
        shared, kept = (shared_start(spell(text), spell(each)) for each in (bare, house))
        follows = kept >= shared and spell(text).startswith(spell(house))
        if not (within or follows) and (kept <= shared or spell is str):  # not "West Bengal"
            yield finding("rule.spelling", [text], right=_respelt(text, bare, house))


def _respelt(text: str, wrong: str, right: str) -> str:
    """The right spelling with the text's own ending, where that fits it."""
    shared = shared_start(text.lower(), wrong.lower())
    if right.endswith(dropped := wrong[shared:]) and len(dropped) < shared:
        right = right.removesuffix(dropped) + text[shared:]
    return right[0].upper() + right[1:] if text.istitle() and (wrong + right).islower() else right


def _firsts(passage: Passage, phrases: Iterable[str]) -> list[_Span]:
    return sorted({span for phrase in phrases for span in _mentions(passage, [phrase])[:1]})


def _mentions(passage: Passage, phrases: Iterable[str]) -> list[_Span]:
    """The span of each mention of the phrases, in any inflection."""
    spans = set()
    for phrase in phrases:
        wanted = _pattern(phrase, passage.term)
        for start in (p for term, at in passage.places.items() if wanted[0](term) for p in at):
            terms = passage.terms[start : start + len(wanted)]
            if sum(fits(term) for fits, term in zip(wanted, terms, strict=False)) == len(wanted):
                spans.add(passage.span(range(start, start + len(wanted))))
    return sorted(spans)


@lru_cache(maxsize=2**12)
def _pattern(phrase: str, term: Callable[[str], Term]) -> list[Callable[[Term], bool]]:
    return [_forms(term(w[0]), phrase.startswith("*", w.end())) for w in WORD.finditer(phrase)]


def _forms(wanted: Term, starred: bool) -> Callable[[Term], bool]:
    """Whether a word is an inflection of this one. "Shock" is none of "shocking"."""
    word, own = wanted.word, wanted.language
    forms = {word + "*" * starred}
    for old, new in _inflections(own.code):
        if word.endswith(old) and not (new.endswith("*") and len(word) <= _SHORTEST_BASE):
            forms.add(word.removesuffix(old) + new.replace("=", word[-1]))
    beginnings = tuple(form[:-1] for form in forms if form.endswith("*"))
    stem = wanted.stem if own.suffixing and own.stemmer else None
    bare = len(wanted.stem) >= len(word) - 1
    return lambda other: (
        other.word in forms
        or other.word.startswith(beginnings)
        or (other.stem == stem and (bare or other.word.startswith(word[:-1])))
    )


@cache
def _inflections(code: str) -> list[list[str]]:
    """Each ending with one that may replace it. With no folder, any ending may follow a word."""
    path = FOLDER / code / "words.toml"
    listed = read_table(path)["plain"].get("inflections", ">*") if path.exists() else ">*"
    return [entry.split(">") for entry in spelt_out(listed)]
