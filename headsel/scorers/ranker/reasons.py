"""The trees' contributions to one pick, in plain words."""

import math
from collections.abc import Callable

import numpy as np

from headsel.scorers.ranker.features import Features

_WORTH_SAYING = 0.1  # log-odds
_MOST_REASONS = 3

Values = Callable[[str], float]  # gives one pick's features by name; its reasons read only a few


def _position(values: Values) -> str:
    word, sentence = values("position.first") + 1, values("position.sentence") + 1
    return f"first used as word {word:.0f}, in sentence {sentence:.0f}"


def _repetition(values: Values) -> str:
    own, family = values("repetition.word_tf"), values("repetition.stem_tf")
    uses = "used once" if own == 1 else f"used {own:.0f} times"
    others = f", {family:.0f} with its other forms" if family > own else ""
    place = values("repetition.word_early_rank") + 1
    return f"{uses}{others} (number {place:.0f} by early and frequent use)"


def _history(values: Values) -> str:
    df, hf = values("history.word_df"), values("history.word_hf")
    if not df and not hf:
        return "new: no training article has it"
    return f"in {df:,.0f} of the training bodies and {hf:,.0f} of their headlines"


def _weight(values: Values) -> str:
    tfidf, lm = values("weight.stem_tfidf_rank") + 1, values("weight.stem_lm_rank") + 1
    return f"number {tfidf:.0f} in this article by TF-IDF, and {lm:.0f} by the language model"


def _form(values: Values) -> str:
    if values("form.number"):
        return "a number"
    if values("form.other_script"):
        return "written in another script"
    shape = "an inflected form" if values("form.inflection") else "a bare form"
    rate = values("form.ending4_lift")
    return f"{shape}; headlines take its ending at {rate:.1f} times the usual rate"


def _punctuation(values: Values) -> str:
    places = {
        "quoted": "in quotation marks",
        "bracketed": "in brackets",
        "in_dateline": "in a dateline or label",
        "caption": "in a caption or subheading",
        "listed": "beside a comma",
    }
    found = [place for name, place in places.items() if values(f"punctuation.{name}")]
    return " and ".join(found) or "in plain running text"


def _context(values: Values) -> str:
    if (repeats := max(values("context.previous_phrase"), values("context.next_phrase"))) > 1:
        return f"part of a phrase used {repeats:.0f} times"
    return f"number {values('context.window_rank') + 1:.0f} by the strength of the words around it"


def _sentence(values: Values) -> str:
    share = values("sentence.best_salience")
    if share == 1:
        return "in the article's most headline-like sentence"
    return f"its best sentence is {share:.0%} as headline-like as the article's best"


def _neighbours(values: Values) -> str:
    if (share := values("neighbours.vote_share")) > 0:
        return f"in the headlines of similar training articles ({share:.0%} by weight)"
    return "in no headline of a similar training article"


_WORDING: dict[str, Callable[[Values], str]] = {
    "position": _position,
    "repetition": _repetition,
    "history": _history,
    "weight": _weight,
    "form": _form,
    "punctuation": _punctuation,
    "context": _context,
    "sentence": _sentence,
    "neighbours": _neighbours,
}


def explain(features: Features, contributions: Features) -> list[list[str]]:
    """For each row, the groups of features that speak most for it, and the one most against.

    Each comes with the factor by which it multiplies the odds that the headline has the word.
    """
    effects = {
        group: sum(part for name, part in contributions.items() if name.startswith(f"{group}."))
        for group in _WORDING
    }
    rows = np.column_stack(np.broadcast_arrays(*effects.values())).tolist()
    return [_reasons(features, row, own) for row, own in enumerate(rows)]


def _reasons(features: Features, row: int, by_group: list[float]) -> list[str]:
    def values(name: str) -> float:
        return features[name].item(row)

    effects = dict(zip(_WORDING, by_group, strict=True))
    if math.isnan(values("neighbours.votes")):
        del effects["neighbours"]
    best, *rest, worst = sorted(effects, key=effects.__getitem__, reverse=True)
    said = [best, *(group for group in rest[: _MOST_REASONS - 1] if effects[group] > _WORTH_SAYING)]
    if effects[worst] < -_WORTH_SAYING:
        said.append(worst)
    return [
        f"{'against: ' * (effects[group] < 0)}{_WORDING[group](values)} "
        f"[odds ×{math.exp(effects[group]):.1f}]"
        for group in said
    ]
