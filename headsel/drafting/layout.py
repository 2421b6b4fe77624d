"""Where an article may be cut, and what a piece of it must take along."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from headsel.common.arrays import Array, first_from, last_until
from headsel.counting import Batch
from headsel.counting.lexicon import STOP
from headsel.drafting.cues import FURNITURE, Cue, find_cues, is_a
from headsel.text.preprocessing import default_stop_words
from headsel.text.punctuation import Mark, Punctuation, find_punctuation, has
from headsel.text.sentences import sentence_ends
from headsel.text.structure import Structure
from headsel.text.tokens import Tokens

_FURNITURE_WORDS = 25  # how far from its cue a "click here" sentence may reach
_NEARBY_WORDS = 3
_BLANK_LINE = re.compile(r"\n\s*\n|\r\s*\r|\u2029")
_BRACKET = Mark.OPEN_BRACKET | Mark.CLOSE_BRACKET
_FINAL = Mark.STOP | Mark.EXCLAMATION | Mark.QUESTION
_PAUSE = Mark.COMMA | Mark.COLON | Mark.ELLIPSIS | _BRACKET | _FINAL


class Layout(NamedTuple):
    """An array for each fact about the tokens of a batch. No fact reaches into another article.

    A *unit* is a run of tied tokens. A phrase is a run of whole units that passes no break.
    """

    tied: Array  # it cannot be parted from the next token
    breaks: Array  # no phrase runs on past it
    pauses: Array  # punctuation follows it
    opens: Array  # a phrase may start here
    closes: Array  # a phrase may end here
    unfinished: Array  # it leads on to another word
    weak: Array  # a stop word
    furniture: Array  # part of a dateline, a byline or a "click here"
    sentence_end: Array  # the last token of its sentence
    question_end: Array  # the last token of the question that it is part of, or -1
    negation_ahead: Array  # the later token that negates it, or -1
    negation_behind: Array  # the earlier token that negates it, or -1


def lay_out(batch: Batch) -> Layout:
    """The layout of a batch that has at least one word."""
    tokens = batch.tokens
    cues = find_cues(tokens.words)[tokens.ids]
    marks = find_punctuation(tokens)
    lines = has(marks.after, Mark.LINE)
    ends = _sentence_ends(tokens, marks, cues)
    weak = _stop_words(batch, cues, marks.after, ends)
    dashed = has(marks.after, Mark.DASH) & has(marks.after, Mark.SPACE)
    furniture = _datelines(tokens, cues) | _notices(tokens, ends | lines)
    ends |= furniture != _next(furniture)

    tied = _quantities(cues, marks.after, weak, ends) | _names(tokens, cues, marks.after, weak)
    tied |= _negated_words(cues, marks.after, weak, ends)
    tied |= has(marks.after, Mark.DASH) & ~has(marks.after, Mark.SPACE | Mark.LINE | _PAUSE)
    tied |= _endings(marks.after)
    tied &= ~ends

    sharp = ends | (has(marks.after, Mark.COLON | Mark.ELLIPSIS) & ~tied)
    breaks = sharp | ((lines | dashed | has(marks.after, _BRACKET)) & ~tied)
    comma = has(marks.after, Mark.COMMA) & ~tied
    ahead, behind = _negation_scopes(
        cues, sharp | (comma & is_a(cues, Cue.VERB | Cue.NEGATES_BEFORE))
    )
    postposition = is_a(cues, Cue.POSTPOSITION)
    clause_end = first_from(sharp)
    return Layout(
        tied=tied,
        breaks=breaks,
        pauses=breaks | comma,
        opens=~_previous(tied) & ~weak & ~furniture & ~postposition,
        closes=~tied & ~weak,
        unfinished=(is_a(cues, Cue.UNFINISHED) | (postposition & ~_previous(tied))) & ~breaks,
        weak=weak,
        furniture=furniture,
        sentence_end=first_from(ends),
        question_end=np.where(has(marks.after, Mark.QUESTION)[clause_end], clause_end, -1),
        negation_ahead=ahead,
        negation_behind=behind,
    )


def _sentence_ends(tokens: Tokens, marks: Punctuation, cues: Array) -> Array:
    """The ends of sentences, less the line breaks that may only wrap a long line."""
    ends = sentence_ends(tokens, Punctuation(marks.before, marks.after & ~np.uint16(Mark.LINE)))
    ends &= ~is_a(cues, Cue.INITIAL) | has(marks.after, Mark.EXCLAMATION | Mark.QUESTION)
    ends[tokens.offsets[1:] - 1] = True
    for token in np.flatnonzero(has(marks.after, Mark.LINE) & ~ends).tolist():
        text = tokens.texts[tokens.articles[token]]
        ends[token] = bool(_BLANK_LINE.search(text, tokens.ends[token], tokens.starts[token + 1]))
    return ends


def _stop_words(batch: Batch, cues: Array, after: Array, ends: Array) -> Array:
    """The model's stop words and its language's, other than those that carry a fact."""
    usual = default_stop_words(batch.lexicon.preprocessing.language)
    weak = np.array([word in usual for word in batch.tokens.words])[batch.tokens.ids]
    counted = _previous(is_a(cues, Cue.COUNT) & ~ends)  # a user's list may well hold "percent"
    weak |= ((batch.term_of_token == STOP) & ~counted) | is_a(cues, Cue.FUNCTION)
    letter = np.array([len(word) == 1 for word in batch.tokens.words])[batch.tokens.ids]
    initial = is_a(cues, Cue.INITIAL) | (letter & has(after, Mark.STOP) & ~ends)
    unit = _previous(is_a(cues, Cue.NUMBER) & _endings(after))
    return weak & ~is_a(cues, Cue.NEGATION | Cue.NUMBER) & ~initial & ~unit


def _datelines(tokens: Tokens, cues: Array) -> Array:
    """The article's datelines, less those that deny something: "పెంపు లేదు: మంత్రి" is news."""
    structure = Structure(tokens)
    return structure.dateline & (
        structure.paragraph.mean(structure.dateline & is_a(cues, Cue.NEGATION)) == 0
    )


def _notices(tokens: Tokens, ends: Array) -> Array:
    """The sentences that send the reader elsewhere."""
    found = np.zeros(len(tokens), dtype=bool)
    firsts, lasts = last_until(_previous(ends, True)), first_from(ends)
    for text, start, end in zip(tokens.texts, tokens.offsets, tokens.offsets[1:], strict=False):
        places = [match.start() for match in FURNITURE.finditer(text)]
        for token in start + np.searchsorted(tokens.ends[start:end], places, side="right"):
            first = max(firsts[token], token - _FURNITURE_WORDS)
            found[first : min(lasts[token], token + _FURNITURE_WORDS) + 1] = True
    return found


def _quantities(cues: Array, after: Array, weak: Array, ends: Array) -> Array:
    """A number goes with its currency or month, and with what it counts."""
    number, plain = is_a(cues, Cue.NUMBER), ~has(after, _PAUSE) & ~ends
    counted = is_a(cues, Cue.COUNT) & plain & ~_next(weak & ~is_a(cues, Cue.COUNT))
    measured = is_a(cues, Cue.MEASURE) & _next(number) & ~has(after, _PAUSE & ~Mark.STOP)
    rate = _previous(counted) & plain & _next(weak & is_a(cues, Cue.COUNT))  # 80 km per hour
    joined = number & _next(number) & ~has(after, Mark.SPACE | Mark.LINE | Mark.ELLIPSIS)  # 6:30
    between = is_a(cues, Cue.RANGE) & _previous(number & plain) & _next(number) & ~ends
    return counted | measured | rate | joined | between | _next(between)


def _names(tokens: Tokens, cues: Array, after: Array, weak: Array) -> Array:
    """Initials, titles and other abbreviations go with the word that follows."""
    plain = ~has(after, _PAUSE)
    # A full stop that ends no sentence closes an abbreviation. The caller rules out the others.
    abbreviated = (has(after, Mark.STOP) | is_a(cues, Cue.INITIAL)) & ~has(
        after, _PAUSE & ~Mark.STOP
    )
    titled = is_a(cues, Cue.TITLE) & plain & ~_next(weak)
    short = np.array([len(word) <= 3 and word.isascii() for word in tokens.words])[tokens.ids]
    capitals = _spelled(tokens, short & plain, str.isupper)  # MG Rao
    capitals &= _next(_spelled(tokens, _previous(capitals), str.istitle))
    first_name = _next(abbreviated & is_a(cues, Cue.INITIAL)) & plain  # John F. Kerr
    return abbreviated | titled | capitals | _spelled(tokens, first_name, str.istitle)


def _spelled(tokens: Tokens, among: Array, case: Callable[[str], bool]) -> Array:
    """Which of some tokens are written in a letter case."""
    found = among.copy()
    found[among] = list(map(case, tokens.spellings(np.flatnonzero(among))))
    return found


def _endings(after: Array) -> Array:
    """An ending written straight after a quotation mark or a sign: ‘సుప్రీం’కు, 5%కి, 40°C."""
    return after & ~np.uint16(Mark.CLOSE_QUOTE) == 0


def _negated_words(cues: Array, after: Array, weak: Array, ends: Array) -> Array:
    """A negation goes with the nearest word on its side that is not a stop word."""
    backward = is_a(cues, Cue.NEGATES_BEFORE | Cue.NEGATES_NEARBY)
    forward = is_a(cues, Cue.NEGATES_AFTER)
    ahead, behind = first_from(~weak | ends), last_until(~weak | _previous(ends, True))
    reaches_word = _next(~weak[ahead])
    tied = (_next(backward[ahead]) & ~weak[behind]) | (forward[behind] & reaches_word)
    return tied | (_next(forward) & ~weak & ~has(after, _PAUSE))


def _negation_scopes(cues: Array, clause_ends: Array) -> tuple[Array, Array]:
    """For each token, the nearest negation ahead of it and behind it that covers it, or -1.

    A negation may itself be covered, so keeping one can call for the next.
    """
    here = np.arange(len(cues))
    ahead = np.full(len(cues), -1)
    for cue, reach in (Cue.NEGATES_BEFORE, len(cues)), (Cue.NEGATES_NEARBY, _NEARBY_WORDS):
        negated = _next(is_a(cues, cue)) & ~clause_ends
        found = first_from(negated | clause_ends)
        nearer = negated[found] & (found - here < reach) & ((ahead < 0) | (found < ahead))
        ahead = np.where(nearer, found + 1, ahead)
    negated = _previous(is_a(cues, Cue.NEGATES_AFTER) & ~clause_ends)
    found = last_until(negated | _previous(clause_ends, True))
    return ahead, np.where(negated[found], found - 1, -1)


def _next(flags: Array) -> Array:
    return np.append(flags[1:], False)


def _previous(flags: Array, first: bool = False) -> Array:
    return np.append(first, flags[:-1])
