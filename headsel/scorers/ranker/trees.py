"""Boosted trees: the bundled base trees, and those that a user's corpus adds to them."""

import gzip
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Self

from scipy.special import expit

from headsel.common.arrays import Array
from headsel.common.progress import track
from headsel.scorers.ranker.examples import Examples

if TYPE_CHECKING:
    from xgboost import Booster

BASE_TREES = "base-trees.json.gz"
USUAL_LOG_ODDS = -3.2  # of an article's word being in its headline; the base trees start from it
_SETTINGS = {
    "objective": "binary:logistic",
    "base_score": 0.5,  # no offset of XGBoost's own: ours is `Forest.intercept`
    "colsample_bytree": 0.25,
    "subsample": 0.8,
    "min_child_weight": 10,
    "reg_lambda": 20,
    "max_bin": 64,
}


@dataclass(frozen=True)
class Trees:
    """One XGBoost model, kept as its own JSON. XGBoost is slow to import, so that waits for use."""

    json: bytes

    @classmethod
    def grow(cls, examples: Examples, start: Array, rounds: int, **settings: Any) -> Self:
        """Trees that improve on the log-odds `start`."""
        import xgboost

        _, features, labels, weights = examples
        data = xgboost.QuantileDMatrix(
            features, labels, weight=weights, base_margin=start, max_bin=64
        )
        booster = xgboost.Booster(_SETTINGS | settings, [data])
        for step in track(range(rounds), "Growing trees"):
            booster.update(data, step)
        return cls(bytes(booster.save_raw("json")))

    @cached_property
    def _booster(self) -> "Booster":
        import xgboost

        return xgboost.Booster(model_file=bytearray(self.json))

    def log_odds(self, features: Array) -> Array:
        return self._booster.inplace_predict(features, predict_type="margin").astype(float)

    def contributions(self, features: Array) -> Array:
        """Each feature's part in each row's log-odds (TreeSHAP)."""
        import xgboost

        return self._booster.predict(xgboost.DMatrix(features), pred_contribs=True)[:, :-1]


@cache
def base_trees() -> Trees:
    return Trees(gzip.decompress((files("headsel") / "data" / BASE_TREES).read_bytes()))


@dataclass(frozen=True)
class Forest:
    """log-odds = trust · base trees + intercept + the corpus's own trees."""

    base: Trees
    trust: float
    intercept: float
    own: Trees

    @classmethod
    def continued(cls, base: Trees, examples: Examples, n_articles: int, seed: int) -> Self:
        """Adapt the base trees to a corpus. The larger it is, the more its own trees decide."""
        own_weight = n_articles / (n_articles + 100)
        trust = 1 - 0.6 * own_weight
        start = trust * base.log_odds(examples.features)
        intercept = _best_shift(start, examples, expected=USUAL_LOG_ODDS)
        depth = 4 if n_articles < 1000 else 6
        own = Trees.grow(
            examples,
            start + intercept,
            round(300 * own_weight),
            eta=0.04,
            max_depth=depth,
            seed=seed,
        )
        return cls(base, trust, intercept, own)

    def probabilities(self, features: Array) -> Array:
        base, own = self.base.log_odds(features), self.own.log_odds(features)
        return expit(self.trust * base + self.intercept + own)

    def contributions(self, features: Array) -> Array:
        return self.trust * self.base.contributions(features) + self.own.contributions(features)


def _best_shift(log_odds: Array, examples: Examples, expected: float) -> float:
    """The constant that best fits the labels, held near `expected` when there are few."""
    from scipy.optimize import brentq

    def slope(shift: float) -> float:
        surplus = examples.weights * (expit(log_odds + shift) - examples.labels)
        return surplus.sum() + 10 * (shift - expected)

    return brentq(slope, -1e6, 1e6, maxiter=500)
