"""Scores candidates by weights that tools/build_chooser.py learns from articles and headlines."""

import json
import math
from functools import cache

from headsel.generation.drafts.candidates import Candidate
from headsel.generation.drafts.items import any_is
from headsel.languages import FOLDER, UNDETERMINED, Language
from headsel.text.words import fold

ENDING = 3  # code points, which in Telugu show a word's role
_ROLES = "anaphor", "number", "title", "negation", "modal", "teaser", "first_person"


@cache
def learned(language: Language) -> dict[str, float]:
    """A weight for each feature that matters in this language."""
    path = language.file("drafts.json") or FOLDER / UNDETERMINED / "drafts.json"
    return json.loads(path.read_text("utf-8"))


def overlap(candidate: Candidate, length: int) -> float:
    """The F1 to expect against a headline of this length, from the words' chances alone."""
    chances = [pair for item in candidate.words for pair in item.chances]
    return 2 * sum(dict(chances).values()) / (len(chances) + length)


def describe(candidate: Candidate, length: int) -> dict[str, float]:
    """Its measures and, named with a colon, the words at its edges and at its sentence's."""
    statement, words, items = candidate.statement, candidate.words, candidate.items
    chances = [chance for item in words for _, chance in item.chances]
    expected, size = overlap(candidate, length), len(chances) / length
    whole = dict(pair for item in statement.sentence.items for pair in item.chances)
    verb = statement.items[-1]
    edges = {
        "opening": fold(words[0].text)[-ENDING:],
        "closing": fold(words[-1].text)[-ENDING:],
        "last": fold(words[-1].text),
        "tense": fold(verb.text)[-2 * ENDING :],
        "first": fold(statement.sentence.items[0].text),
        "next": fold(statement.following[0].text) if statement.following else "",
    }
    return {
        "constant": 1,
        "overlap": expected,
        "early_overlap": expected / (1 + statement.place),
        "sentence_worth": sum(whole.values()),
        "best_word": max(chances),
        "first_word": chances[0],
        "last_word": chances[-1],
        "idle_words": sum(chance < 0.01 for chance in chances) / len(chances),
        "longer": max(0, math.log(size)),
        "shorter": max(0, -math.log(size)),
        "kept": len(items) / len(statement.items),
        "cuts": len(candidate.spans()),
        "place": math.log1p(statement.place),
        "lead": statement.place == 0,
        "opens_story": statement.sentence.opens_story,
        "caption": statement.sentence.caption,
        "speaker": bool(statement.speaker),
        "reported": "quotative" in candidate.kinds,
        "subject": "subject" in candidate.kinds,
        "clauses": sum(kind in ("clause", "converb", "relative") for kind in candidate.kinds),
        "time": "time" in candidate.kinds,
        "dated": any_is(statement.sentence.items, "time"),
        "scene": any_is(statement.items, "scene"),
        "past": verb.is_a("past"),
        "verbless": not verb.is_a("finite"),
        "ends_in_verb": items[-1].is_a("finite"),
        **{role: any_is(items, role) for role in _ROLES},
        **{f"{edge}:{text}": 1 for edge, text in edges.items()},
    }


def score(candidate: Candidate, length: int) -> float:
    """The ROUGE-L to expect against the desk's own headline, less a little for background."""
    weights = learned(candidate.language)
    return sum(weights.get(name, 0) * value for name, value in describe(candidate, length).items())
