"""Selection methods side by side: their figures, and which differences are real."""

import base64
import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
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
from headsel.evaluation.references import MARKS, Marks, Match
from headsel.evaluation.signature import digest_texts
from headsel.evaluation.statistics import (
    LEVEL,
    bootstrap_intervals,
    check_seed,
)
from headsel.experiment.comparison_tables import chart, methods_table, pairs_table, seeds_table
from headsel.experiment.design import Design, Scorers, find_label, label_scorers
from headsel.experiment.differences import Difference, against_one, between_all
from headsel.experiment.result import ArticleResult, Setup
from headsel.experiment.trials import Fits, trials
from headsel.output.records import Record
from headsel.output.tables import Table
from headsel.scorers import Scorer
from headsel.scorers.registry import make_scorer, registry_name
from headsel.text.analyzer import Analyzer
from headsel.text.words import folded_words

if TYPE_CHECKING:
    pass

DEFAULT_SCORERS = ("lead", "tfidf", "bwm", "nb", "nn", "rir", "lm", "ranker")
_NOTES: dict[str | None, str] = {"lead": "baseline", "lm": "our repair"}
_EXAMPLES = 8
_Run = tuple[str, str]  # a system's label, and "before" or "after"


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
    other_ids: Callable[[], Sequence[str]] = list,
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
    others, most = (
        _read_others({} if predictions is None else predictions),
        None if first.k_is_auto else first.k,
    )
    listings = [lambda: (train if test is None else test).ids, other_ids, lambda: first.whole.ids]
    if shared := labelled.keys() & others.keys():
        raise HeadselError(f"{min(shared)} names a scorer; give its predictions another name")
    if baseline is not None:
        baseline = find_label(baseline, [*labelled, *others])

    runs: list[Comparison] = []
    for design in track(map(first.with_seed, every_seed), "Seeds", total=len(every_seed)):
        resplit = design.split == "random" and len(every_seed) > 1
        words = {n: _words_of(n, o, design, listings, resplit, most) for n, o in others.items()}
        own = labelled if seeds is None else _seeded(labelled, design.seed)
        listed = "" if seeds is None else ",".join(map(str, every_seed))
        runs.append(_run(design, own, words, analyzer, baseline, all_pairs and not runs, listed))
    return replace(runs[0], repeats=runs[1:])


def _run(
    design: Design,
    scorers: Mapping[str, Scorer],
    given: Mapping[str, list[list[str]]],
    analyzer: Analyzer | None,
    baseline: str | None,
    all_pairs: bool,
    seeds: str,
) -> "Comparison":
    """The comparison under one seed. `given` has other systems' words for `design.tested`."""
    parts: dict[_Run, list[Marks]] = defaultdict(list)
    ceilings: dict[str, list[Array]] = defaultdict(list)
    examples: list[Example] = []
    near_copies, fits = [], Fits()
    splits = track(design.splits(), "Folds", total=design.folds or 1)
    for trial in trials(splits, design.k, analyzer, before=True):
        when, test = trial.when, trial.test
        if when == "before":
            near_copies += trial.near_copies()
            drawn = _draw_examples(test, _EXAMPLES - len(examples), design.seed)
            examples += drawn.values()
        ceilings[when].append(trial.ceiling())
        shown = {}
        for label, unfitted in track(scorers.items(), f"Scoring {when} preprocessing"):
            scorer = trial.fit(unfitted)
            fits.add(label, scorer, when)
            parts[label, when].append(trial.mark(scorer))
            shown[label] = trial.words(scorer, drawn) if drawn else []
        for label, every in given.items():
            own = [every[row] for row in design.test_rows[trial.fold]]
            parts[label, when].append(trial.references.mark(list(map(set, own))))
            shown[label] = [own[row] for row in drawn]
        for label, lists in shown.items():  # "after" writes over "before"
            for (row, example), words in zip(drawn.items(), lists, strict=True):
                example.picks[label] = [(w, trial.references.match(row, w)) for w in words]

    stages = {"before": "before", "after": trial.when}
    marks = {(n, w): Marks.joined(parts[n, stages[w]]) for n in (*scorers, *given) for w in stages}
    before, after = ({n: m.exact[:, 2] for (n, w), m in marks.items() if w == s} for s in stages)
    differences = against_one(before, design.seed, baseline, "before") if baseline else []
    outputs = ",".join(f"{n}={digest_texts(map(' '.join, w))}" for n, w in given.items())
    signed = {"predictions": outputs, "baseline": baseline or "", "seeds": seeds}
    order = np.argsort(np.concatenate(design.test_rows))
    return Comparison(
        _rows(marks, scorers, design.seed),
        {w: Scores.mean_of(np.concatenate(ceilings[stage])) for w, stage in stages.items()},
        near_copies,
        design.signature(trial.preprocessing, scorers, fits, **signed),
        design.setup_for(fits.methods),
        trial.preprocessing.changes_words,
        examples,
        baseline,
        differences + against_one(after, design.seed, baseline),
        between_all(after, design.seed) if all_pairs else [],
        {name: fmean(map(len, words)) for name, words in given.items()},
        _ids=design.tested.ids,
        _marks={run: Marks(own.terms[order], own.exact[order]) for run, own in marks.items()},
    )


def _rows(marks: Mapping[_Run, Marks], scorers: Mapping[str, Scorer], seed: int) -> list["Row"]:
    notes = {label: _NOTES.get(registry_name(scorer), "") for label, scorer in scorers.items()}
    intervals = bootstrap_intervals(np.array([own.exact[:, 2] for own in marks.values()]), seed)
    rows = []
    for ((label, when), own), (low, high) in zip(marks.items(), intervals.tolist(), strict=True):
        terms, exact = map(Scores.mean_of, own)
        rows.append(Row(label, when, *terms, exact.f1, low, high, notes.get(label, "")))
    return rows


def _draw_examples(test: Corpus, most: int, seed: int) -> dict[int, "Example"]:
    """By row. They are drawn before anything is scored, so that they flatter no method."""
    rows = sorted(random.Random(seed).sample(range(len(test)), min(most, len(test))))
    return {i: Example(test.ids[i], test.headlines[i], test.bodies[i], {}) for i in rows}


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


def _read_others(outputs: Mapping[str, Predictions | StrPath]) -> dict[str, Predictions]:
    kinds = Predictions, str, PathLike
    if not (isinstance(outputs, Mapping) and all(isinstance(o, kinds) for o in outputs.values())):
        raise HeadselError("predictions must map each system's name to Predictions or a file")
    return {
        str(name): output if isinstance(output, Predictions) else read_predictions(output)
        for name, output in outputs.items()
    }


def _words_of(
    name: str,
    given: Predictions,
    design: Design,
    listings: Sequence[Callable[[], Sequence[str]]],
    resplit: bool,
    most: int | None,
) -> list[list[str]]:
    """Another system's first `most` distinct words for `design.tested`.

    With `resplit` other articles are tested too, so order alone can't say which are meant.
    """
    try:
        wide = given.aligned(design.whole.ids, listings) if resplit else given
        tested = wide.aligned(design.tested.ids, listings)
    except HeadselError as error:
        problem = str(error).partition("; give one")[0]
        which = "article, as each seed tests others" if resplit else "test article"
        raise HeadselError(f"{name}: {problem}; give one for each {which}") from error
    tested.check_column(design.tested)
    return [list(dict.fromkeys(folded_words(text)))[:most] for text in tested.best]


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


@dataclass(frozen=True, repr=False)
class Comparison(ArticleResult):
    """The figures of one comparison. Printing it gives the table of `headsel compare`.

    Attributes:
        rows: two for each scorer, before and then after.
        ceiling: "before" and "after", the scores of the best picks from the article's own words.
        near_copies: the ids of the test articles that have a near copy in training.
        signature: everything that the figures depend on, in one line.
        preprocessed: False where the language has no stop list and no stemmer.
        baseline: the row that was named to test the others against.
        differences: the tests that the table shows, of the "after" rows against the best of them.
            With a baseline, those of every row against its row with the same preprocessing.
        pairs: with `all_pairs`, each two "after" rows, the better one first.
        words_given: for each system among the predictions, its mean count of words an article.
        repeats: with `seeds`, the comparison under each further seed.
    """

    formats = (*ArticleResult.formats, "html")

    rows: list[Row]
    ceiling: dict[str, Scores]
    near_copies: list[str]
    signature: str
    setup: Setup = field(default_factory=Setup)
    preprocessed: bool = True
    examples: Sequence[Example] = ()
    baseline: str | None = None
    differences: Sequence[Difference] = ()
    pairs: Sequence[Difference] = ()
    words_given: Mapping[str, float] = field(default_factory=dict)
    repeats: Sequence["Comparison"] = ()
    _ids: Sequence[str] = ()
    _marks: Mapping[_Run, Marks] = field(default_factory=dict, compare=False)

    @property
    def best(self) -> Row:
        """The row with the greatest exact F1."""
        return max(self.rows, key=lambda row: row.exact_f1)

    @property
    def spread(self) -> list[Spread]:
        """Each row over the seeds; nothing with only one."""
        runs = zip(self.rows, *(repeat.rows for repeat in self.repeats), strict=True)
        scores = [(rows[0], [row.exact_f1 for row in rows]) for rows in runs if self.repeats]
        return [Spread(r.scorer, r.preprocessing, f1, fmean(f1), stdev(f1)) for r, f1 in scores]

    def to_dict(self) -> Record:
        asked_for: Record = {
            "baseline": self.baseline,
            "pairs": [pair._asdict() for pair in self.pairs],
            "words_given": dict(self.words_given),
            "seeds": [run.setup.seed for run in (self, *self.repeats) if self.repeats],
            "spread": [row._asdict() for row in self.spread],
        }
        return super().to_dict() | {
            "k": self.setup.k,
            "test_articles": self.setup.test_articles,
            "duplicates_dropped": self.setup.duplicates_dropped,
            "near_copies": self.near_copies,
            "rows": self._rows(),
            "ceiling": {when: scores._asdict() for when, scores in self.ceiling.items()},
            "differences": [difference._asdict() for difference in self.differences],
            **{key: value for key, value in asked_for.items() if value},
        }

    def plot(self, path: str | PathLike[str]) -> None:
        """Draw precision, recall and F1, before and after, as the file's extension asks."""
        from headsel.output.plots import save

        save(chart(self._shown, self.ceiling["before"].f1), self.setup.title, path)

    @property
    def _shown(self) -> list[Row]:
        """Only one row is called the baseline."""
        return [
            row._replace(note="") if self.baseline and row.note == "baseline" else row
            for row in self.rows
        ]

    def _rows(self) -> list[Record]:
        records = {row[:2]: row._asdict() for row in self.rows}
        if self.baseline is not None:
            for record in records.values():
                record.update(difference=0.0, p_baseline=None)
            for test in self.differences:
                record = records[test.scorer, test.preprocessing]
                record.update(difference=test.difference, p_baseline=test.p_value)
        for scorer, when, _, mean, deviation in self.spread:
            records[scorer, when].update(exact_f1_mean=mean, exact_f1_sd=deviation)
        return list(records.values())

    def _records(self) -> list[Record]:
        """A flat table has no place for `differences`, so each "after" row gets its own p."""
        tests = {d.scorer: d.p_value for d in self.differences if d.preprocessing == "after"}
        return [
            row | {"p_value": tests.get(row["scorer"]) if row["preprocessing"] == "after" else None}
            for row in self._rows()
        ]

    def _csv_records(self) -> list[Record]:
        if self.pairs:
            return [pair._asdict() for pair in self.pairs]
        return [r | {"ceiling_f1": self.ceiling[r["preprocessing"]].f1} for r in self._records()]

    def _by_article(self) -> Iterator[Record]:
        for run in self, *self.repeats:
            for (scorer, when), marks in run._marks.items():
                own = {"seed": run.setup.seed, "scorer": scorer, "preprocessing": when}
                for name, scores in zip(run._ids, np.hstack(marks).tolist(), strict=True):
                    yield {"id": name, **own, **dict(zip(MARKS, scores, strict=True))}

    def _tables(self, output_format: str) -> list[Table]:
        tables = [self._table()]
        if self.pairs:
            tables.append(pairs_table(self.pairs, self.setup))
        if self.repeats:
            tables.append(seeds_table(self.spread, [run.setup for run in (self, *self.repeats)]))
        return tables

    def _table(self) -> Table:
        copies = f"{len(self.near_copies):,} of {self.setup.test_articles:,}"
        if self.setup.overlap:
            copies += f" ({self.setup.overlap * 100:g}% were leaked on purpose)"
        if self.setup.duplicates_dropped:
            copies += f". Duplicates dropped: {self.setup.duplicates_dropped:,}"
        tested = f"p: paired test of exact F1, Holm-corrected; significant under {LEVEL}."
        notes = self._notes(
            "before: words as written. after: stems, no stop words. "
            "exact: after's picks as written."
            if self.preprocessed
            else "No stop list or stemmer applies to this text, so after and exact repeat before.",
            *([tested] if self.differences else []),
            *(f"{name} gave {n:.1f} words an article." for name, n in self.words_given.items()),
            f"Test articles with a near copy in training: {copies}.",
        )
        title = self.setup.title + (f", seed {self.setup.seed}" if self.repeats else "")
        table = methods_table(self._shown, self.ceiling, self.differences, self.baseline)
        return replace(table, title=title, notes=notes)

    def _page(self, tables: list[Table]) -> str:
        from headsel.output.html import generate
        from headsel.output.plots import draw

        drawn = draw(chart(self._shown, self.ceiling["before"].f1), "svg")
        pieces = generate(
            "compare.html.j2",
            tables=tables,
            chart=base64.b64encode(drawn).decode(),
            examples=self.examples,
            names={row.scorer: row.method for row in self._shown},
            caveat=self.setup.test_note,
        )
        return "".join(pieces).rstrip()
