"""One system at every value of some settings."""

import logging
import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from numbers import Real
from pkgutil import resolve_name
from typing import Any, Protocol, TypeAlias

import numpy as np

from headsel.common.progress import track
from headsel.corpora import Corpus
from headsel.corpora.loading import Source
from headsel.corpora.streams import StrPath
from headsel.errors import HeadselError
from headsel.evaluation.signature import digest, sign, version_of
from headsel.evaluation.statistics import bootstrap_intervals, check_seed, holm, paired_p_values
from headsel.experiment.design import prepare
from headsel.experiment.points import PointFile, key_of
from headsel.experiment.swept_scorer import SweptScorer
from headsel.generation.leaks import Seen, describe_leaks, seen_ids
from headsel.output.records import Setup
from headsel.output.sweep import Point, Sweep
from headsel.scorers import Scorer
from headsel.scorers.picking import check_count

Splits: TypeAlias = Sequence[tuple[Corpus, Corpus]]  # each (train, scored)
_FOLDS = 5
_NEURAL = "headsel.neural.swept:SweptModel"  # in a later layer, so imported when asked for


class Swept(Protocol):
    """A kind of system. `at` checks one point's settings, and the other methods take its result."""

    name: str
    metric: str
    validates: bool  # it sets a dev part aside in training, and no seed moves its parts
    libraries: tuple[str, ...]

    def distinct(self, corpus: Corpus) -> Corpus: ...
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
    grid, whole, seed = _grid(vary), prepare(corpus, strip_tags), check_seed(seed)
    whole, split_seed = swept.distinct(whole), 0 if swept.validates else seed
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
    if limit is not None:
        first = slice(check_count(limit, "limit"))
        splits = [(own, held.take(range(len(held))[first])) for own, held in splits]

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
    seen, count = swept.seen([body for _, held in splits for body in held.bodies]), len(ids)
    leaks = describe_leaks(swept.name, seen_ids(seen, ids), count)
    title = f"{swept.name} on {whole.label}: {where}, {count:,} articles"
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
    setup = Setup(whole.name, whole.label, whole.note, title=title, test_articles=count)
    return Sweep(rows, swept.metric, split, leaks, signature, setup)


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
    generator = random.Random(seed)
    return train.take(sorted(sorted(range(len(train)), key=lambda _: generator.random())[:count]))


def _rows(grid: list[dict[str, Any]], results: list[Any], seed: int) -> list[Point]:
    scores = np.array([by_article for by_article, _ in results])
    means, intervals = scores.mean(axis=1).tolist(), bootstrap_intervals(scores, seed).tolist()
    best = means.index(max(means))
    p_values = holm(paired_p_values(scores[best] - np.delete(scores, best, axis=0), seed)).tolist()
    p_values.insert(best, None)
    figures = zip(grid, means, intervals, p_values, results, strict=True)
    return [Point(own, mean, low, high, p, run[1]) for own, mean, (low, high), p, run in figures]
