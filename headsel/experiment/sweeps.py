"""One system at every value of some settings."""

import logging
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from numbers import Real
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

import numpy as np

from headsel.common.progress import track
from headsel.corpora import Corpus
from headsel.corpora.loading import Source
from headsel.corpora.streams import StrPath
from headsel.errors import HeadselError
from headsel.evaluation.seen import is_pretrained, learners_of, seen_by
from headsel.evaluation.signature import digest, sign, version_of
from headsel.evaluation.statistics import bootstrap_intervals, check_seed, paired_means
from headsel.experiment import design
from headsel.experiment.points import PointFile, identify, key_of
from headsel.experiment.result import PlottedResult, Setup
from headsel.experiment.trials import trials
from headsel.generation.base import Seen
from headsel.generation.leaks import describe_leaks, seen_ids
from headsel.output.records import Record
from headsel.output.tables import P_VALUE, Column, Table
from headsel.scorers import Scorer
from headsel.scorers.picking import check_k
from headsel.scorers.registry import make_scorer
from headsel.text.analyzer import Analyzer, preprocessing_for
from headsel.text.language import detect_language

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Splits: TypeAlias = Sequence[tuple[Corpus, Corpus]]  # each (train, scored)
_FOLDS = 5
_NEURAL = "headsel.neural.divhsk.swept:SweptModel"  # in a later layer, so imported when asked for
_ON_TEST = (
    "These are TEST articles. A setting chosen by this table is tuned on them, and its figure is "
    "then too high to report."
)


class Point(NamedTuple):
    """`p_value` tests the score against the best point's, which has None."""

    settings: dict[str, Any]
    score: float
    low: float
    high: float
    p_value: float | None
    others: dict[str, float]


@dataclass(frozen=True, repr=False)
class Sweep(PlottedResult):
    """A row for each point. Printing it gives the table of `headsel sweep`."""

    rows: list[Point] = field(repr=False)
    metric: str
    split: str

    @property
    def best(self) -> Point:
        return max(self.rows, key=lambda row: row.score)

    def to_dict(self) -> Record:
        return super().to_dict() | {"rows": self._records()}

    @property
    def _others(self) -> list[str]:
        return list(dict.fromkeys(name for row in self.rows for name in row.others))

    def _records(self) -> list[Record]:
        return [
            {name: _plain(value) for name, value in row.settings.items()}
            | {"metric": self.metric, "score": row.score, "low": row.low, "high": row.high}
            | {"p_value": row.p_value, "split": self.split}
            | {name.lower().replace("-", "_"): row.others.get(name) for name in self._others}
            for row in self.rows
        ]

    def _tables(self) -> list[Table]:
        names = list(self.rows[0].settings)
        columns = [*(Column(name, "") for name in names), Column(self.metric, ".3f")]
        columns += [Column("95% interval", ".3f"), Column("p against best", P_VALUE)]
        columns += [Column(name, ".3f") for name in self._others]
        rows = [
            [*map(str, own.values()), score, (low, high), p or "best", *map(rest.get, self._others)]
            for own, score, low, high, p, rest in self.rows
        ]
        used = _ON_TEST if self.split == "test" else "The test part was not used."
        notes = [f"Best {self.metric}: {_label(self.best.settings)}. {used}"]
        return [Table(columns, rows, "", notes, [(self.rows.index(self.best), len(names))])]

    def _chart(self) -> "Figure":
        """Each figure against the first setting, with a line for each value of the others."""
        from headsel.output.plots import as_label, new_figure

        first, *rest = self.rows[0].settings
        values = list(dict.fromkeys(_plain(row.settings[first]) for row in self.rows))
        is_scale = not any(isinstance(value, str) for value in values)  # else they stand evenly
        places = {value: value if is_scale else place for place, value in enumerate(values)}
        lines: dict[str, list[tuple[float, Point]]] = {}
        for row in self.rows:
            line = lines.setdefault(_label({name: row.settings[name] for name in rest}), [])
            line.append((places[_plain(row.settings[first])], row))
        figure = new_figure(3)
        panels = figure.subplots(1, 1 + len(self._others), squeeze=False)[0]
        for label, line in lines.items():
            x, rows = zip(*sorted(line, key=lambda point: point[0]), strict=True)
            scores, low, high = np.array([row[1:4] for row in rows]).T
            panels[0].errorbar(
                x, scores, np.abs([scores - low, high - scores]), fmt="o-", label=as_label(label)
            )
            for axes, name in zip(panels[1:], self._others, strict=True):
                axes.plot(x, [row.others.get(name) for row in rows], "o-")
        for axes, name in zip(panels, [f"{self.metric}, 95% interval", *self._others], strict=True):
            if is_scale and 0 < 20 * min(values) <= max(values):
                axes.set_xscale("log")
                axes.minorticks_off()
            axes.set_xticks(list(places.values()), [as_label(str(value)) for value in places])
            axes.set(xlabel=first, ylabel=name)
        if rest:
            figure.legend(loc="outside lower center", ncols=4, frameon=False)
        return figure


def _plain(value: Any) -> Any:
    return value if type(value) in (int, float) else str(value)


def _label(settings: dict[str, Any]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in settings.items())


class Swept(Protocol):
    """A kind of system. `at` checks one point's settings, and the other methods take its result."""

    name: str
    metric: str
    validates: bool  # it sets a dev part aside in training, and no seed moves its parts
    libraries: tuple[str, ...]

    def prepare(self, train: Corpus, dev: Corpus | None) -> dict[str, object]: ...
    def at(self, settings: Mapping[str, Any]) -> Any: ...
    def identify(self, point: Any) -> object: ...
    def seen(self, bodies: Sequence[str]) -> Seen: ...
    def run(self, point: Any, splits: Splits) -> tuple[list[float], dict[str, float]]: ...


def sweep(
    system: object,
    corpus: Source,
    vary: Mapping[str, Iterable[Any]],
    *,
    split: str = "dev",
    folds: int | None = None,
    limit: int | None = None,
    points: StrPath | None = None,
    strip_tags: bool = False,
    seed: int = 0,
    **options: Any,
) -> Sweep:
    """Train and score a system at each value of a setting, or each combination of several.

    Args:
        system: a scorer or its name, or the `headsel.neural.Settings` to start from.
        vary: the values of each setting: the system's own, a scorer's "k", or "size", which is a
            number of training articles or, up to 1, their share.
        split: "dev" never reads the test part. "test" scores on it, and the output says so.
        folds: score on this many folds of the training part, not on the dev part.
        limit: score only the first articles of the part, or of each fold.
        points: a file that keeps finished points, so that a second call resumes.
        options: `k` and `analyzer` for a scorer; `device` and `precision` for a neural system.

    >>> [row.settings for row in sweep("lm", "telugu-sample", {"alpha": [1, 64]}, folds=2).rows]
    [{'alpha': 1}, {'alpha': 64}]
    """
    if split not in ("dev", "test") or (split == "test" and folds is not None):
        raise HeadselError("a sweep scores on split dev, on split test, or on folds of training")
    kind: Any = SweptScorer if isinstance(system, str | Scorer) else resolve_name(_NEURAL)
    swept: Swept = kind(system, **options)
    grid, whole, seed = _grid(vary), design.prepare(corpus, strip_tags), check_seed(seed)
    whole, split_seed = (
        design.merge_references(whole).deduplicated(),
        0 if swept.validates else seed,
    )
    train, test = whole.split(split_seed)
    dev = None
    if folds is None and (swept.validates or (split == "dev" and "dev" in whole.parts)):
        train, dev, _ = whole.split_with_dev(split_seed)
    if split == "test":
        splits, where = [(train, test)], "the TEST part"
    elif dev is not None:
        splits, where = [(train, dev)], "the dev part"
    else:
        folds = _FOLDS if folds is None else folds
        splits, where = list(train.folds(folds)), f"{folds} folds of the training part"
    splits = [(own, design.first_articles(held, limit)) for own, held in splits]

    fixed = swept.prepare(train, dev) | {name: version_of(name) for name in swept.libraries}
    planned = []  # a wrong last value should not cost the first one's hours
    for settings in grid:
        point = swept.at({name: value for name, value in settings.items() if name != "size"})
        sized = [(_sample(own, settings.get("size", 1), seed), held) for own, held in splits]
        if "size" in settings:  # shares and counts go on one scale
            settings["size"] = round(sum(len(own) for own, _ in sized) / len(sized))
        data = [key_of(c.bodies, c.headlines, c.references) for pair in sized for c in pair]
        planned.append((key_of(fixed, swept.identify(point), data), point, sized))
    kept = PointFile(points)
    if reused := sum(key in kept.finished for key, _, _ in planned):
        notice = "resuming: %d of %d points were finished in %s"
        logging.getLogger(__name__).warning(notice, reused, len(planned), points)
    for key, point, sized in track(planned, "Sweeping"):
        if key not in kept.finished:
            kept.add(key, swept.run(point, sized))

    rows = _rows(grid, [kept.finished[key] for key, _, _ in planned], seed)
    ids = [name for _, held in splits for name in held.ids]
    seen = seen_ids(swept.seen([body for _, held in splits for body in held.bodies]), ids)
    name = swept.name + " (pretrained)" * ("pretrained" in fixed and "pretrained" not in vary)
    title = f"{name} on {whole.label}: {where}, {len(ids):,} articles"
    signature = sign(
        corpus=whole.name,
        data=digest(whole),
        split=f"{folds}-folds-of-train" if folds else split,
        limit=limit or "none",
        system=swept.name,
        **{name: "varied" if name in vary else value for name, value in fixed.items()},
        tags="stripped" if strip_tags else "kept",
        seed=seed,
    )
    setup = Setup([whole], title, signature, describe_leaks(swept.name, seen, len(ids)), seen)
    return Sweep(setup, rows, swept.metric, split)


def _grid(vary: Mapping[str, Iterable[Any]]) -> list[dict[str, Any]]:
    if not isinstance(vary, Mapping) or any(isinstance(v, str | Real) for v in vary.values()):
        raise HeadselError("vary gives each setting a list of values, as in {'alpha': [8, 64]}")
    plain = ([v.item() if isinstance(v, np.generic) else v for v in own] for own in vary.values())
    grid = [dict(zip(vary, values, strict=True)) for values in product(*plain)]
    if not vary or not grid:
        raise HeadselError("give at least one setting to vary, and a value for each")
    return grid


def _sample(train: Corpus, size: object, seed: int) -> Corpus:
    """Each sample holds every smaller one."""
    if not isinstance(size, int | float) or not 0 < size <= len(train) or (size > 1 and size % 1):
        raise HeadselError(
            f"size is a share up to 1, or a number of the {len(train):,} articles there are to "
            f"train on; got {size!r}"
        )
    count = int(size) if size > 1 else max(1, round(size * len(train)))
    return train.take(sorted(design.shuffled(range(len(train)), random.Random(seed))[:count]))


def _rows(grid: list[dict[str, Any]], results: list[Any], seed: int) -> list[Point]:
    scores = np.array([by_article for by_article, _ in results])
    means, intervals = scores.mean(axis=1).tolist(), bootstrap_intervals(scores, seed).tolist()
    best = means.index(max(means))
    p_values: list[float | None] = [
        p for *_, p in paired_means(list(np.delete(scores, best, 0) - scores[best]), seed)
    ]
    p_values.insert(best, None)
    return [
        Point(own, means[place], low, high, p_values[place], results[place][1])
        for place, (own, (low, high)) in enumerate(zip(grid, intervals, strict=True))
    ]


class SweptScorer:
    """Runs a scorer as the "after" rows of `compare` do."""

    metric, validates = "exact F1", False
    libraries: tuple[str, ...] = ("numpy", "scipy", "xgboost")

    def __init__(
        self, scorer: str | Scorer, k: int | str = "auto", analyzer: Analyzer | None = None
    ) -> None:
        self._scorer, self._k, self._analyzer = make_scorer(scorer), k, analyzer
        self.name = design.describe_scorer(self._scorer)

    def prepare(self, train: Corpus, dev: Corpus | None) -> dict[str, object]:
        self._auto_k = design.usual_length(train)
        preprocessing = preprocessing_for(self._analyzer, detect_language(train.bodies))
        fixed = {"k": self.at({})[1], **preprocessing.describe()}
        return fixed | ({"pretrained": "yes"} if is_pretrained(self._scorer) else {})

    def at(self, settings: Mapping[str, Any]) -> tuple[Scorer, int]:
        own = {"alpha" if name == "α" else name: value for name, value in settings.items()}
        k, known = own.pop("k", self._k), self._scorer.get_params()
        if unknown := sorted(own.keys() - known.keys()):
            names = ", ".join([*known, "k", "size"])
            raise HeadselError(f"{self.name} has no setting {unknown[0]!r}; choose from {names}")
        scorer = make_scorer(self._scorer).set_params(**own)
        return scorer, self._auto_k if k == "auto" else check_k(k)

    def identify(self, point: tuple[Scorer, int]) -> object:
        return identify(point[0]), point[1], identify(getattr(self._analyzer, "stemmer", None))

    def seen(self, bodies: Sequence[str]) -> Seen:
        return {each: seen_by(each, bodies) for each in learners_of(self._scorer)}

    def run(
        self, point: tuple[Scorer, int], splits: Splits
    ) -> tuple[list[float], dict[str, float]]:
        scorer, k = point
        parts = [trial.mark(trial.fit(scorer)) for trial in trials(splits, k, self._analyzer)]
        *_, precision, recall, f1 = np.vstack(parts).T  # the exact ones
        return f1.tolist(), {"precision": float(precision.mean()), "recall": float(recall.mean())}
