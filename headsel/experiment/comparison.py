"""Selection methods side by side: their figures, and which differences are real."""

import base64
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from os import PathLike
from statistics import fmean, stdev
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from headsel.common.arrays import Array
from headsel.common.progress import track
from headsel.corpora import Corpus, load_corpus
from headsel.corpora.loading import Source
from headsel.corpora.streams import StrPath
from headsel.errors import HeadselError
from headsel.evaluation import Predictions, Scores, read_predictions
from headsel.evaluation.references import EXACT_F1, F1, MARKS, Match
from headsel.evaluation.signature import digest_texts
from headsel.evaluation.statistics import bootstrap_intervals, check_seed, paired_means
from headsel.experiment import comparison_tables as tables
from headsel.experiment.design import Design, Scorers, find_label, label_scorers
from headsel.experiment.result import ArticleResult, PlottedResult, describe_after
from headsel.experiment.trials import Fits, Trial, trials
from headsel.output.records import Record
from headsel.output.tables import Table
from headsel.scorers import Scorer
from headsel.scorers.registry import make_scorer, registry_name
from headsel.text.analyzer import Analyzer
from headsel.text.words import folded_words

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DEFAULT_SCORERS = ("lead", "tfidf", "bwm", "nb", "nn", "rir", "lm", "ranker")
_STAGES = "before", "after"
_EXAMPLES = 8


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
    predictions: Mapping[str, Predictions | StrPath] | None = None,
) -> "Comparison":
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

    >>> result = compare("telugu-sample", scorers=["tfidf", "nn"])
    >>> result.best.scorer, len(result.to_frame())
    ('tfidf', 4)
    """
    labelled = label_scorers(DEFAULT_SCORERS if scorers is None else scorers)
    every_seed = _list_seeds(seeds, seed)
    train, test = load_corpus(train), None if test is None else load_corpus(test)
    design = Design(train, test, folds, k, strip_tags, every_seed[0], overlap)
    others = _read_others({} if predictions is None else predictions)
    if shared := labelled.keys() & others.keys():
        raise HeadselError(f"{min(shared)} names a scorer; give its predictions another name")
    if baseline is not None:
        baseline = find_label(baseline, [*labelled, *others])

    runs, source = [], train if test is None else test
    resplit = design.split == "random" and len(every_seed) > 1
    for own in track(map(design.with_seed, every_seed), "Seeds", total=len(every_seed)):
        words = {name: _words_of(name, o, own, source, resplit) for name, o in others.items()}
        runs.append(_Run(own, labelled if seeds is None else _seeded(labelled, own.seed), words))
        for trial in trials(own.splits(), own.k, analyzer, before=True):
            runs[-1].add(trial)

    run = runs[0]
    setup = design.setup(
        run.preprocessing,
        run.scorers,
        run.fits,
        predictions=",".join(f"{n}={digest_texts(map(' '.join, w))}" for n, w in run.given.items()),
        baseline=baseline or "",
        seeds="" if seeds is None else ",".join(map(str, every_seed)),
    )
    after = describe_after(run.preprocessing)
    ranked = sorted([*labelled, *others], key=lambda name: -run.exact_f1(name).mean())
    against = [(name, baseline or ranked[0]) for name in (*labelled, *others)]
    return Comparison(
        setup._replace(notes=[*run.notes(after), *setup.notes]),
        run.rows(baseline),
        k=design.k,
        after=after,
        test_articles=len(design.tested),
        duplicates_dropped=design.duplicates,
        near_copies=run.near_copies,
        ceiling={when: Scores(*run.ceiling[when].mean(axis=0).tolist()) for when in _STAGES},
        baseline=baseline,
        differences=run.differences(against if baseline else [], "before")
        + run.differences(against),
        pairs=run.differences(combinations(ranked, 2) if all_pairs else []),
        gains=run.gains(),
        words_given={name: fmean(map(len, words)) for name, words in run.given.items()},
        seeds=every_seed,
        spread=_spread(runs) if len(runs) > 1 else [],
        examples=run.examples,
        _runs=runs,
    )


class Row(NamedTuple):
    """One scorer, "before" or "after" preprocessing. Every score is a mean over test articles.

    Attributes:
        precision, recall, f1: over words before preprocessing, and over stems after it.
        exact_f1: of the words shown against the headline's own words.
        exact_f1_low, exact_f1_high: its 95% bootstrap interval.
        note: what a reader should know of the scorer.
    """

    scorer: str
    preprocessing: str
    precision: float
    recall: float
    f1: float
    exact_f1: float
    exact_f1_low: float
    exact_f1_high: float
    note: str

    @property
    def method(self) -> str:
        return f"{self.scorer} ({self.note})" if self.note else self.scorer


class Difference(NamedTuple):
    """One system's exact F1 less another's, with its 95% interval and its corrected p-value."""

    scorer: str
    against: str
    preprocessing: str
    difference: float
    low: float
    high: float
    p_value: float


class Gain(NamedTuple):
    """A scorer's "f1" or "exact_f1" after preprocessing, less that before, tested likewise."""

    scorer: str
    measure: str
    difference: float
    low: float
    high: float
    p_value: float


class Spread(NamedTuple):
    """One row's exact F1 under each seed, with their mean and sample standard deviation."""

    scorer: str
    preprocessing: str
    exact_f1: list[float]
    exact_f1_mean: float
    exact_f1_sd: float


class Example(NamedTuple):
    """A test article with each scorer's words after preprocessing."""

    id: str
    headline: str
    body: str
    picks: dict[str, list[tuple[str, Match]]]


class _Run:
    """Every system's `marks` under one seed, by its label and stage. `given` has others' words."""

    def __init__(
        self, design: Design, scorers: Mapping[str, Scorer], given: Mapping[str, list[list[str]]]
    ) -> None:
        self.design, self.scorers, self.given, self.fits = design, scorers, given, Fits()
        n, keys = len(design.tested), product([*scorers, *given], _STAGES)
        self.marks = {key: np.empty((n, len(MARKS))) for key in keys}
        self.ceiling = {when: np.empty((n, len(Scores._fields))) for when in _STAGES}
        self.near_copies, self.examples = list[str](), list[Example]()

    def add(self, trial: Trial) -> None:
        """A trial before preprocessing stands for "after" too, until one of that writes over it."""
        rows, ceiling = slice(trial.fold, None, self.design.folds), trial.ceiling()
        self.preprocessing, marks, shown = trial.preprocessing, {}, {}
        if trial.when == "before":
            self.near_copies += trial.near_copies()
            self._drawn = _draw_examples(
                trial.test, _EXAMPLES - len(self.examples), self.design.seed
            )
            self.examples += self._drawn.values()
        for label, unfitted in track(self.scorers.items(), f"Scoring {trial.when} preprocessing"):
            self.fits.add(label, scorer := trial.fit(unfitted), trial.when)
            marks[label] = trial.mark(scorer)
            shown[label] = trial.words(scorer, self._drawn) if self._drawn else []
        for label, every in self.given.items():
            marks[label] = trial.references.mark(list(map(set, every[rows])))
            shown[label] = [every[rows][row] for row in self._drawn]
        for label, when in product(marks, {trial.when, "after"}):
            self.marks[label, when][rows], self.ceiling[when][rows] = marks[label], ceiling
        for label, lists in shown.items():
            for (row, example), words in zip(self._drawn.items(), lists, strict=True):
                example.picks[label] = [(w, trial.references.match(row, w)) for w in words]

    def exact_f1(self, label: str, when: str = "after") -> Array:
        return self.marks[label, when][:, EXACT_F1]

    def rows(self, baseline: str | None) -> list[Row]:
        """Only one row is called the baseline."""
        known: dict[str | None, str] = {"lead": "" if baseline else "baseline", "lm": "our repair"}
        notes = {label: known.get(registry_name(own), "") for label, own in self.scorers.items()}
        notes |= dict.fromkeys(self.fits.pretrained, "pretrained")
        scores = np.array([self.exact_f1(*key) for key in self.marks])
        intervals, rows = bootstrap_intervals(scores, self.design.seed).tolist(), []
        for ((label, when), marks), (low, high) in zip(self.marks.items(), intervals, strict=True):
            precision, recall, f1, *_, exact = marks.mean(axis=0).tolist()
            rows.append(
                Row(label, when, precision, recall, f1, exact, low, high, notes.get(label, ""))
            )
        return rows

    def differences(
        self, pairs: Iterable[tuple[str, str]], when: str = "after"
    ) -> list[Difference]:
        """The pairs are one family for Holm's correction."""
        pairs = [(one, other) for one, other in pairs if one != other]
        gaps = [self.exact_f1(one, when) - self.exact_f1(other, when) for one, other in pairs]
        tests = zip(pairs, paired_means(gaps, self.design.seed), strict=True)
        return [Difference(*pair, when, *test) for pair, test in tests]

    def gains(self) -> list[Gain]:
        """The scorers are one family for each measure."""
        labels = list(self.scorers) if self.preprocessing.changes_words else []
        gaps, gains = (
            [self.marks[n, "after"] - self.marks[n, "before"] for n in labels],
            list[Gain](),
        )
        for column in F1, EXACT_F1:
            tests = paired_means([gap[:, column] for gap in gaps], self.design.seed)
            gains += (Gain(n, MARKS[column], *test) for n, test in zip(labels, tests, strict=True))
        return gains

    def notes(self, after: str) -> Iterator[str]:
        design, names = self.design, set(map(registry_name, self.scorers.values()))
        yield f"before: words as written. after: {after}. exact: after's picks as written."
        if "lm" in names and "lm-literal" not in names:
            yield "lm is our repair of the study's EM model; lm-literal has it as written."
        if self.fits.pretrained:
            yield "A pretrained method has learned from other text, as well as from this corpus."
        for name, words in self.given.items():
            yield f"{name} gave {fmean(map(len, words)):.1f} words an article."
        copies = f"{len(self.near_copies):,} of {len(design.tested):,}"
        leaked = f" ({design.overlap * 100:g}% were leaked on purpose)" if design.overlap else ""
        yield f"Test articles with a near copy in training: {copies}{leaked}."
        if design.duplicates:
            yield f"Duplicates dropped: {design.duplicates:,}."


def _spread(runs: Sequence[_Run]) -> list[Spread]:
    scores = {
        key: [float(run.marks[key].mean(axis=0)[EXACT_F1]) for run in runs] for key in runs[0].marks
    }
    return [Spread(*key, f1, fmean(f1), stdev(f1)) for key, f1 in scores.items()]


def _draw_examples(test: Corpus, most: int, seed: int) -> dict[int, Example]:
    """By row. They are drawn before anything is scored, so that they flatter no method."""
    rows = sorted(random.Random(seed).sample(range(len(test)), min(most, len(test))))
    return {i: Example(test.ids[i], test.headlines[i], test.bodies[i], {}) for i in rows}


def _list_seeds(seeds: int | Iterable[int] | None, first: int) -> list[int]:
    if seeds is None or isinstance(seeds, int | np.integer):
        seeds = range(check_seed(first), first + (1 if seeds is None else seeds))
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


def _read_others(outputs: Mapping[str, Predictions | StrPath]) -> dict[str, Predictions]:
    kinds = Predictions, str, PathLike
    if not (isinstance(outputs, Mapping) and all(isinstance(o, kinds) for o in outputs.values())):
        raise HeadselError("predictions must map each system's name to Predictions or a file")
    return {
        str(name): output if isinstance(output, Predictions) else read_predictions(output)
        for name, output in outputs.items()
    }


def _words_of(
    name: str, given: Predictions, design: Design, source: Corpus, resplit: bool
) -> list[list[str]]:
    """Another system's distinct words for `design.tested`, cut to any k that was given.

    With `resplit` other articles are tested too, so order alone can't say which are meant.
    """
    try:
        wide = given.aligned(design.whole.ids, source.ids) if resplit else given
        tested = wide.aligned(design.tested.ids, source.ids, design.whole.ids)
    except HeadselError as error:
        problem = str(error).partition("; give one")[0]
        which = "article, as each seed tests others" if resplit else "test article"
        raise HeadselError(f"{name}: {problem}; give one for each {which}") from error
    tested.check_column(design.tested)
    return [list(dict.fromkeys(folded_words(text)))[: design.given_k] for text in tested.best]


@dataclass(frozen=True, repr=False)
class Comparison(ArticleResult, PlottedResult):
    """The figures of one comparison. Printing it gives the tables of `headsel compare`.

    Attributes:
        rows: two for each scorer, before and then after.
        after: what preprocessing did, and any step that the language lacks.
        near_copies: the ids of the test articles that have a near copy in training.
        ceiling: "before" and "after", the scores of the best picks from the article's own words.
        baseline: the row that was named to test the others against.
        differences: the tests that the table shows, of the "after" rows against the best of them.
            With a baseline, those of every row against its row with the same preprocessing.
        pairs: with `all_pairs`, each two "after" rows, the better one first.
        gains: each scorer after preprocessing against itself before, unless that changes no word.
        words_given: for each system among the predictions, its mean count of words an article.
        spread: with several `seeds`, each row over them. All else is the first one's.
    """

    formats = (*ArticleResult.formats, "html")

    rows: list[Row]
    k: int
    after: str
    test_articles: int
    duplicates_dropped: int
    near_copies: list[str]
    ceiling: dict[str, Scores]
    baseline: str | None
    differences: list[Difference]
    pairs: list[Difference]
    gains: list[Gain]
    words_given: dict[str, float]
    seeds: list[int]
    spread: list[Spread]
    examples: list[Example] = field(repr=False)
    _runs: list[_Run] = field(repr=False, compare=False)

    @property
    def best(self) -> Row:
        """The row with the greatest exact F1."""
        return max(self.rows, key=lambda row: row.exact_f1)

    def to_dict(self) -> Record:
        return super().to_dict() | {"rows": list(self._rows().values())}

    def _rows(self) -> dict[tuple[str, str], Record]:
        records = {row[:2]: row._asdict() for row in self.rows}
        if self.baseline is not None:
            for when in _STAGES:
                records[self.baseline, when].update(difference=0.0, p_baseline=None)
            for scorer, _, when, difference, *_, p_value in self.differences:
                records[scorer, when].update(difference=difference, p_baseline=p_value)
        for scorer, when, _, mean, deviation in self.spread:
            records[scorer, when].update(exact_f1_mean=mean, exact_f1_sd=deviation)
        return records

    def _records(self) -> list[Record]:
        """A flat table has no place for the tests, so each "after" row gets its own."""
        tests: dict[tuple[str, str], Record] = defaultdict(dict)
        for test in self.differences:
            tests[test.scorer, "after"]["p_value"] = test.p_value
        for scorer, measure, *figures in self.gains:
            names = (f"{measure}_gain{ending}" for ending in ("", "_low", "_high", "_p"))
            tests[scorer, "after"].update(zip(names, figures, strict=True))
        return [
            row
            | {
                "p_value": None,
                **tests[key],
                "ceiling_f1": self.ceiling[key[1]].f1,
                "after": self.after,
            }
            for key, row in self._rows().items()
        ]

    def _csv_records(self) -> list[Record]:
        return [pair._asdict() for pair in self.pairs] or self._records()

    def _by_article(self) -> Iterator[Record]:
        for run in self._runs:
            for (scorer, when), marks in run.marks.items():
                own = {"seed": run.design.seed, "scorer": scorer, "preprocessing": when}
                for name, scores in zip(run.design.tested.ids, marks.tolist(), strict=True):
                    yield {"id": name, **own, **dict(zip(MARKS, scores, strict=True))}

    def _tables(self) -> list[Table]:
        is_random = self._runs[0].design.split == "random"
        split = "draws its own split" if is_random else "has the same split"
        notes = [f"Each run {split}, and gives its seed to any scorer that takes one."]
        for run in self._runs[1:] if is_random else ():
            notes += (f"Seed {run.design.seed}: {leak}" for leak in run.design.leaks(run.fits)[0])
        return [
            tables.methods(self),
            tables.gains(self),
            tables.pairs(self),
            tables.seeds(self, notes),
        ]

    def _chart(self) -> "Figure":
        return tables.chart(self)

    def _page(self, tables: list[Table], output_format: str) -> str:
        if output_format != "html":
            return super()._page(tables, output_format)
        from headsel.output.html import generate
        from headsel.output.plots import draw

        pieces = generate(
            "compare.html.j2",
            tables=tables,
            chart=base64.b64encode(draw(self._chart(), "svg")).decode(),
            examples=self.examples,
            names={row.scorer: row.method for row in self.rows},
            caveat=self.setup.corpora[-1].note,
        )
        return "".join(pieces).rstrip()
