"""Scores candidates by weights that tools/build_chooser.py learns from articles and headlines."""

import json
import math
from collections.abc import Mapping
from functools import cache
from typing import Any

from headsel.generation.drafts.candidates import Candidate
from headsel.generation.drafts.items import any_is
from headsel.languages import FOLDER, UNDETERMINED, Language
from headsel.text.words import fold

ENDING = 3  # code points, which in Telugu show a word's role


@cache
def learned(language: Language) -> dict[str, Any]:
    """Its `weights` and, if it has them, its `edges`: how real headlines open and close."""
    path = language.file("drafts.json") or FOLDER / UNDETERMINED / "drafts.json"
    return json.loads(path.read_text("utf-8"))


def overlap(candidate: Candidate, length: int) -> float:
    """The F1 to expect against a headline of this length, from the words' chances alone."""
    chances = [pair for item in candidate.words for pair in item.chances]
    return 2 * sum(dict(chances).values()) / (len(chances) + length)


def describe(candidate: Candidate, length: int, edges: Mapping[str, Any]) -> dict[str, float]:
    statement, words, items = candidate.statement, candidate.words, candidate.items
    chances = [chance for item in words for _, chance in item.chances]
    expected, size = overlap(candidate, length), len(chances) / length
    return {
        "constant": 1,
        "overlap": expected,
        "early_overlap": expected / (1 + statement.place),
        "best_word": max(chances),
        "first_word": chances[0],
        "idle_words": sum(chance < 0.01 for chance in chances) / len(chances),
        "longer": max(0, math.log(size)),
        "shorter": max(0, -math.log(size)),
        "place": math.log1p(statement.place),
        "opens_story": statement.sentence.opens_story,
        "caption": statement.sentence.caption,
        "speaker": bool(statement.speaker),
        "reported": "quotative" in candidate.kinds,
        "subject": "subject" in candidate.kinds,
        "clauses": sum(kind in ("clause", "converb", "relative") for kind in candidate.kinds),
        "time": "time" in candidate.kinds,
        "anaphor": any_is(items, "anaphor"),
        "number": any_is(items, "number"),
        "ends_in_verb": items[-1].is_a("finite"),
        "opening": edges.get("opening", {}).get(fold(words[0].text)[-ENDING:], 0),
        "closing": edges.get("closing", {}).get(fold(words[-1].text)[-ENDING:], 0),
    }


def score(candidate: Candidate, length: int) -> float:
    """The ROUGE-L to expect against the desk's own headline, less a little for a late statement."""
    own = learned(candidate.language)
    features = describe(candidate, length, own.get("edges", {}))
    return sum(weight * features[name] for name, weight in own["weights"].items())
