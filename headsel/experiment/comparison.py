"""Systems side by side: their figures, and which differences are real."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

import numpy as np

from headsel.common.arrays import Array
from headsel.common.progress import track
from headsel.corpora import load_corpus
from headsel.corpora.loading import Source
from headsel.errors import HeadselError
from headsel.evaluation import Scores
from headsel.evaluation.references import Marks
from headsel.evaluation.signature import digest_texts
from headsel.evaluation.statistics import bootstrap_intervals, check_seed, holm, paired_p_values
from headsel.experiment.design import Design, Scorers, find_label, label_scorers
from headsel.experiment.differences import against_one, between_all, ranked
from headsel.experiment.marking import Marking, Run
from headsel.experiment.others import Others, Outputs
from headsel.output.comparison import Comparison
from headsel.output.per_article import ArticleScores
from headsel.output.records import Row
from headsel.scorers import Scorer
from headsel.scorers.registry import make_scorer, registry_name
from headsel.text.analyzer import Analyzer

DEFAULT_SCORERS = ("lead", "tfidf", "bwm", "nb", "nn", "rir", "lm", "ranker")
_NOTES: dict[str | None, str] = {"lead": "baseline", "lm": "our repair"}
_Figures = tuple[float, float, float, float | None]


def compare(
    train: Source,
    test: "Source | None" = None,
    *,
    scorers: Scorers | None = None,
    folds: int | None = None,
    k: int | str = "auto",
    analyzer: Analyzer | None = None,
    overlap: float = 0.0,
    strip_tags: bool = False,
    seed: int = 0,
    baseline: str | None = None,
    all_pairs: bool = False,
    seeds: int | Iterable[int] | None = None,
    predictions: Outputs | None = None,
    other_ids: Callable[[], Sequence[str]] = list,
) -> Comparison:
    """Score selection methods before and after preprocessing, and test their differences.

    Args:
        train, test: each a `Corpus`, or anything that `load_corpus` takes. Without `test`, `train`
            loses its duplicates and is split.
        scorers: texts such as "lm", "lm(alpha=64)" or "my.module:Mine", `Scorer` instances, or a
            mapping from labels to either.
        folds: cross-validate instead: row i is a test article of fold i mod `folds`.
        k: how many words to pick; "auto" is the usual length of a training headline.
        analyzer: the preprocessing of the "after" rows. By default it follows the script.
        overlap: the share of the test articles to copy into training, to see what a leak does.
        strip_tags: drop the Latin topic tags that open some headlines.
        seed: for the split, the leak and the statistics.
        baseline: the row to test the others against. By default it is the best.
        all_pairs: also test every row against every other.
        seeds: run under each of these, or under this many from `seed` up. Each is also added to
            any scorer's own `seed` or `random_state`. The result's rows are the first one's.
        predictions: other systems' output by name, each `Predictions` or a file. All their words
            count, unless `k` is a number.
        other_ids: gives the ids of a wider set of articles that predictions may have been made for.

    >>> result = compare("telugu-sample", scorers=["tfidf", "nn"])
    >>> result.best.scorer, result.to_frame().shape
    ('tfidf', (4, 10))
    """
    labelled = label_scorers(DEFAULT_SCORERS if scorers is None else scorers)
    every_seed = _list_seeds(seeds, seed)
    train, test = load_corpus(train), None if test is None else load_corpus(test)
    first = Design.of(
        train, test, folds=folds, k=k, overlap=overlap, strip_tags=strip_tags, seed=every_seed[0]
    )
    ids, most = (train if test is None else test).ids, None if first.k_is_auto else first.k
    others = Others.of({} if predictions is None else predictions, most, lambda: ids, other_ids)
    if shared := labelled.keys() & others.systems.keys():
        raise HeadselError(f"{min(shared)} names a scorer; give its predictions another name")
    if baseline is not None:
        baseline = find_label(baseline, [*labelled, *others.systems])

    runs: list[Comparison] = []
    for design in track(map(first.with_seed, every_seed), "Seeds", total=len(every_seed)):
        words = others.words(design, resplit=design.split == "random" and len(every_seed) > 1)
        own = labelled if seeds is None else _seeded(labelled, design.seed)
        marking = Marking(design, own, words, analyzer)
        signature = design.signature(
            marking.preprocessing,
            own,
            marking.fits,
            predictions=",".join(f"{n}={digest_texts(map(' '.join, w))}" for n, w in words.items()),
            baseline=baseline or "",
            seeds="" if seeds is None else ",".join(map(str, every_seed)),
        )
        result = _summarise(marking, design, own, signature)
        result = _with_tests(result, marking, baseline, all_pairs and not runs)
        runs.append(replace(result, words_given={n: fmean(map(len, w)) for n, w in words.items()}))
    return replace(runs[0], repeats=runs[1:])


def _list_seeds(seeds: int | Iterable[int] | None, first: int) -> list[int]:
    if seeds is None:
        return [first]
    if isinstance(seeds, int | np.integer):
        seeds = range(check_seed(first), first + seeds)
    listed = list(map(check_seed, seeds if isinstance(seeds, Iterable) else [seeds]))
    if not 0 < len(listed) == len(set(listed)):
        raise HeadselError(f"seeds must be a count from 1 up, or different seeds; got {listed}")
    return listed


def _seeded(scorers: Mapping[str, Scorer], seed: int) -> dict[str, Scorer]:
    seeded = {label: make_scorer(scorer) for label, scorer in scorers.items()}
    for scorer in seeded.values():
        for name, own in scorer.get_params().items():
            if name.rpartition("__")[2] in ("seed", "random_state") and isinstance(own, int | None):
                scorer.set_params(**{name: (own or 0) + seed})
    return seeded


def _summarise(
    marking: Marking, design: Design, scorers: Mapping[str, Scorer], signature: str
) -> Comparison:
    marks = marking.marks
    figures = _figures(
        {run: marks[run] for run in marks if marking.same_as(run) == run}, design.seed
    )
    notes = {label: _NOTES.get(registry_name(scorer), "") for label, scorer in scorers.items()}
    rows = []
    for (label, when), own in marks.items():
        numbers = *Scores.mean_of(own.terms), *figures[marking.same_as((label, when))]
        rows.append(Row(label, when, *numbers, note=notes.get(label, "")))
    order = np.argsort(np.concatenate(design.test_rows))
    in_order = {run: Marks(own.terms[order], own.exact[order]) for run, own in marks.items()}
    return Comparison(
        rows,
        marking.ceiling,
        marking.near_copies,
        signature,
        design.setup_for(marking.fits.methods),
        marking.preprocessing.changes_words,
        marking.examples,
        _scores=ArticleScores(design.tested.ids, in_order),
    )


def _with_tests(
    result: Comparison, marking: Marking, baseline: str | None, all_pairs: bool
) -> Comparison:
    before, after, seed = marking.exact_f1("before"), marking.exact_f1("after"), result.setup.seed
    differences = against_one(before, baseline, "before", seed) if baseline else []
    differences += against_one(after, baseline or ranked(after)[0], "after", seed)
    pairs = between_all(after, "after", seed) if all_pairs else []
    return replace(result, baseline=baseline, differences=differences, pairs=pairs)


def _figures(marks: Mapping[Run, Marks], seed: int) -> dict[Run, _Figures]:
    """Each run's exact F1, its interval, and its p-value against the best run."""
    exact = np.array([own.exact[:, 2] for own in marks.values()])
    intervals, p_values = bootstrap_intervals(exact, seed).tolist(), _against_the_best(exact, seed)
    return {
        run: (Scores.mean_of(marks[run].exact).f1, low, high, p_value)
        for run, (low, high), p_value in zip(marks, intervals, p_values, strict=True)
    }


def _against_the_best(scores: Array, seed: int) -> list[float | None]:
    """Each row's corrected p-value against the row with the greatest mean, which gets None."""
    best = int(scores.mean(axis=1).argmax())
    differences = scores[best] - np.delete(scores, best, axis=0)
    p_values: list[float | None] = holm(paired_p_values(differences, seed)).tolist()
    p_values.insert(best, None)
    return p_values
