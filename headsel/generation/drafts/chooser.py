"""Scores candidates by weights that tools/build_chooser.py learns from articles and headlines."""

import json
import math
from functools import cache

from headsel.generation.drafts.candidates import Candidate
from headsel.generation.drafts.items import any_is
from headsel.languages import FOLDER, UNDETERMINED, Language

_ROLES = "anaphor", "number", "title", "negation", "modal", "first_person"


@cache
def learned(language: Language) -> dict[str, float]:
    """A weight for each feature in this language."""
    path = language.file("drafts.json") or FOLDER / UNDETERMINED / "drafts.json"
    return json.loads(path.read_text("utf-8"))


def overlap(candidate: Candidate, length: int) -> float:
    """The F1 to expect against a headline of this length, from the words' chances alone."""
    chances = [pair for item in candidate.words for pair in item.chances]
    return 2 * sum(dict(chances).values()) / (len(chances) + length)


def describe(candidate: Candidate, length: int) -> dict[str, float]:
    statement, words, items = candidate.statement, candidate.words, candidate.items
    chances = [chance for item in words for _, chance in item.chances]
    expected, size = overlap(candidate, length), len(chances) / length
    whole = dict(pair for item in statement.sentence.items for pair in item.chances)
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
        "kicker": bool(candidate.kicker),
        "speaker": bool(statement.speaker),
        "reported": "quotative" in candidate.kinds,
        "subject": "subject" in candidate.kinds,
        "clauses": sum(kind in ("clause", "converb", "relative") for kind in candidate.kinds),
        "time": "time" in candidate.kinds,
        "dated": any_is(statement.sentence.items, "time"),
        "scene": any_is(statement.items, "scene"),
        "teaser": any_is(items[-2:], "teaser"),
        "stands_alone": candidate.stands_alone,
        "follows_on": any_is(statement.sentence.items[:1], "anaphor"),
        "turns": any_is(statement.sentence.items[:1], "connective", "opener"),
        "before_turn": any_is(statement.following[:1], "connective", "opener"),
        "past": statement.items[-1].is_a("past"),
        "verbless": statement.is_verbless,
        "ends_in_verb": items[-1].is_a("finite"),
        **{role: any_is(items, role) for role in _ROLES},
    }


def score(candidate: Candidate, length: int) -> float:
    """The ROUGE-L to expect against the desk's own headline, less a little for background."""
    weights = learned(candidate.language)
    return sum(weights[name] * value for name, value in describe(candidate, length).items())
