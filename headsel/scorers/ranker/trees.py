"""Boosted trees: the bundled base trees, and those that a user's corpus adds to them."""

import gzip
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from scipy.special import expit

from headsel.common.arrays import Array
from headsel.common.parallel import in_own_process
from headsel.common.progress import track
from headsel.errors import HeadselError
from headsel.scorers.ranker.features import Features
from headsel.scorers.ranker.retired import format_1_names

if TYPE_CHECKING:
    from xgboost import Booster

BASE_TREES, SCREEN_TREES = "base-trees.ubj.gz", "screen-trees.ubj.gz"
USUAL_LOG_ODDS = -3.2  # of an article's word being in its headline; the base trees start from it
_SETTINGS = {
    "objective": "binary:logistic",
    "base_score": 0.5,  # no offset of XGBoost's own: ours is `Forest.intercept`
    "colsample_bytree": 0.25,
    "min_child_weight": 10,
    "reg_lambda": 20,
    "max_bin": 32,
}
# Many small steps, so that no one draw of features decides much.
_FEW_ARTICLES = {"rounds": 200, "eta": 0.035, "max_depth": 4, "colsample_bytree": 0.4}
_MANY_ARTICLES = {"rounds": 150, "eta": 0.06, "max_depth": 6}
_SCREEN = {"rounds": 12, "eta": 0.3, "max_depth": 4, "max_bin": 64, "colsample_bytree": 1}


class Examples(NamedTuple):
    """Rows to grow trees on: one for each candidate word that was kept."""

    features: Features
    labels: Array  # whether the headline has the word
    weights: Array  # how many candidates the row stands for


@dataclass(frozen=True)
class Trees:
    """One XGBoost model, as it saves itself: UBJSON, which names its features, or format 1's JSON.

    XGBoost is slow to import, so that waits for use.
    """

    saved: bytes

    @classmethod
    def grow(cls, examples: Examples, start: Array, rounds: int, **settings: Any) -> Self:
        """Trees that improve on the log-odds `start`."""
        xgboost, settings = _xgboost(), _SETTINGS | settings
        features, labels, weights = examples
        table = _table(features, features)
        data = xgboost.QuantileDMatrix(
            table, labels, weight=weights, base_margin=start, max_bin=settings["max_bin"]
        )
        booster = xgboost.Booster(settings, [data])
        for step in track(range(rounds), "Growing trees"):
            booster.update(data, step)
        booster.feature_names = list(features)
        return cls(_lean(booster))

    @cached_property
    def _booster(self) -> "Booster":
        return _xgboost().Booster(model_file=bytearray(self.saved))

    @cached_property
    def names(self) -> list[str]:
        return list(self._booster.feature_names or format_1_names())

    @property
    def most_used(self) -> list[str]:
        """Its features, by how many rows their splits decide."""
        cover = self._booster.get_score(importance_type="total_cover")
        return sorted(cover, key=lambda name: -float(np.sum(cover[name])))

    def log_odds(self, features: Features) -> Array:
        table = _table(features, self.names)
        margin = self._booster.inplace_predict(
            table, predict_type="margin", validate_features=False
        )
        return margin.astype(float)

    def contributions(self, features: Features) -> Features:
        """Each feature's part in each row's log-odds: the steps that its splits make on the way.

        TreeSHAP would average over other orders of the splits, and take a hundred times as long.
        """
        table = _xgboost().DMatrix(_table(features, self.names))
        parts = self._booster.predict(
            table, pred_contribs=True, approx_contribs=True, validate_features=False
        )
        return dict(zip(self.names, parts[:, :-1].T.astype(float), strict=True))


def _lean(booster: "Booster") -> bytes:
    """Two fifths of a packed model are figures of its growing, which no prediction reads."""
    unread = rb'("(?:base_weights|loss_changes)":\[)([^]]*)'
    zeroed = re.sub(
        unread,
        lambda found: found[1] + b"0E0," * found[2].count(b",") + b"0E0",
        booster.save_raw("json"),
    )
    reread = _xgboost().Booster(model_file=bytearray(zeroed))
    return bytes(reread.save_raw("ubj"))  # quicker to read than JSON


def _xgboost() -> Any:
    """Its wrappers for scikit-learn import all of that, so they are left out unless it is loaded.

    A user's program may want them later, so this is done only in a command or a worker.
    """
    hidden = in_own_process() and not {"sklearn", "xgboost"} & sys.modules.keys()
    if hidden:
        sys.modules["sklearn"] = None  # type: ignore[assignment]
    try:
        import xgboost
    except (OSError, ValueError) as error:  # its own error, for a library that won't load
        if "omp" not in str(error).lower():
            raise
        raise HeadselError(
            "the ranker needs the OpenMP runtime, which XGBoost could not load; on macOS run "
            "`brew install libomp`, or use another scorer"
        ) from error
    finally:
        if hidden:
            del sys.modules["sklearn"]
    return xgboost


def _table(features: Features, names: Iterable[str]) -> Array:
    return np.ascontiguousarray(np.array([features[name] for name in names]).T)


@cache
def base_trees(name: str = BASE_TREES) -> Trees:
    return Trees(gzip.decompress((files("headsel") / "data" / name).read_bytes()))


@dataclass(frozen=True)
class Forest:
    """log-odds = trust · base trees + intercept + the corpus's own trees."""

    base: Trees
    trust: float
    intercept: float
    own: Trees

    @classmethod
    def continued(cls, base: Trees, examples: Examples, n_articles: int, **settings: Any) -> Self:
        """Adapt the base trees to a corpus. The larger it is, the more its own trees decide."""
        own_weight = n_articles / (n_articles + 100)
        trust = 1 - 0.6 * own_weight
        start = trust * base.log_odds(examples.features)
        intercept = _best_shift(start, examples, expected=USUAL_LOG_ODDS)
        settings = (_FEW_ARTICLES if n_articles < 1000 else _MANY_ARTICLES) | settings
        rounds = round(settings.pop("rounds") * own_weight)
        own = Trees.grow(examples, start + intercept, rounds, **settings)
        return cls(base, trust, intercept, own)

    def screen(self, examples: Examples, n_articles: int) -> "Forest":
        """A few trees that say roughly what this forest does.

        They read a few features: the bundled screen's, and those that matter most to this corpus.
        """
        base = base_trees(SCREEN_TREES)
        few = {name: examples.features[name] for name in [*base.names, *self.own.most_used[:6]]}
        return Forest.continued(base, examples._replace(features=few), n_articles, **_SCREEN)

    @property
    def names(self) -> set[str]:
        return {*self.base.names, *self.own.names}

    def probabilities(self, features: Features) -> Array:
        base, own = self.base.log_odds(features), self.own.log_odds(features)
        return expit(self.trust * base + self.intercept + own)

    def contributions(self, features: Features) -> Features:
        base, own = self.base.contributions(features), self.own.contributions(features)
        return own | {name: self.trust * part + own.get(name, 0) for name, part in base.items()}


def _best_shift(log_odds: Array, examples: Examples, expected: float) -> float:
    """The constant that best fits the labels, held near `expected` when there are few."""
    from scipy.optimize import brentq

    def slope(shift: float) -> float:
        surplus = examples.weights * (expit(log_odds + shift) - examples.labels)
        return surplus.sum() + 10 * (shift - expected)

    return brentq(slope, -1e6, 1e6, maxiter=500)
