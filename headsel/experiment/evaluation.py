"""What is already made against real headlines: words or headlines, one system or many."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice
from typing import Any

import numpy as np

from headsel.checking import Check, Checks, Pair, WordCheck, load_meaning, wants_meaning
from headsel.checking.findings import has_warning
from headsel.common.arrays import Array
from headsel.common.batches import batches
from headsel.common.limits import MAX_HEADLINE_CHARACTERS
from headsel.common.notices import Notice, Notify, log
from headsel.corpora import Corpus, load_corpus
from headsel.corpora.loading import Source
from headsel.errors import HeadselError
from headsel.evaluation import score_headlines
from headsel.evaluation.headlines import Marker, PairScorer, by_position, named, own_diversity
from headsel.evaluation.metrics import word_sets
from headsel.evaluation.references import References
from headsel.evaluation.signature import digest, digest_texts, sign, version_of, versions
from headsel.evaluation.significance import (
    FIGURES,
    measure,
    paired_tests,
    run_statistics,
    summarise,
)
from headsel.evaluation.statistics import check_seed
from headsel.experiment import evaluation_tables as tables
from headsel.experiment.design import find_label, part_of
from headsel.experiment.result import ArticleResult, Setup
from headsel.experiment.systems import (
    Output,
    Run,
    label_of,
    output_of,
    prepare_runs,
    seen_by_any,
    writes_headlines,
)
from headsel.generation.leaks import SeenIds, describe_leaks
from headsel.output.records import Record
from headsel.output.tables import Table
from headsel.scorers.picking import check_k
from headsel.selector import HeadlineSelector
from headsel.text.analyzer import Analyzer, preprocessing_for
from headsel.text.language import detect_language
from headsel.text.preprocessing import Preprocessing

OPENING = "opening"
_CHECKED_ARTICLES = 200  # at once


def evaluate(
    system: Run | Mapping[str, Run | Sequence[Run]],
    corpus: Source,
    *,
    split: str = "all",
    limit: int | None = None,
    k: int | str | None = None,
    analyzer: Analyzer | None = None,
    strip_tags: bool = False,
    seed: int = 0,
    baseline: str | None = None,
    all_pairs: bool = False,
    outputs: int = 0,
    meaning: bool = False,
    bertscore: PairScorer | None = None,
    bartscore: PairScorer | None = None,
    about: Mapping[str, object] | None = None,
    other_ids: Callable[[], Sequence[str]] = list,
    notify: Notify = log,
) -> "Evaluation":
    """Score words or headlines. Beside any headlines, the articles' opening words are scored too.

    Args:
        system: a fitted selector, a generator or its name, or predictions; or several, by label.
            A list under one label is that system's runs, such as one for each seed.
        split: "all", the "train" or "test" articles of `compare` with this `seed`, or "dev".
        limit: score only the first articles of that part.
        k: the words that a selector picks. A number also cuts any other text to as many.
        analyzer: how words become stems. By default the first selector's own, else the script's.
        baseline: the label to test against. By default the opening words, or with none the best.
        all_pairs: test every system against every other instead.
        outputs: show the texts for this many articles side by side.
        meaning: count the meaning check's warnings too. It needs the `neural` extra.
        bertscore, bartscore: judges from `headsel.neural`.
        about: anything else that the signature should say.
        other_ids: gives the ids of a wider set of articles that predictions may have been made for.

    >>> evaluate("opening", [{"headline": "Rain", "body": "Rain falls"}]).summary()["recall"]
    1.0
    """
    seed, whole, k = check_seed(seed), load_corpus(corpus), k if k in (None, "auto") else check_k(k)
    articles = part_of(whole.without_tags() if strip_tags else whole, split, seed, limit)
    if isinstance(system, list | tuple):
        raise HeadselError(
            'evaluate takes a selector, a generator or Predictions, or {"name": one}'
        )
    asked = dict(system) if isinstance(system, Mapping) else {label_of(system): system}
    listings = [lambda: part_of(whole, split, seed).ids, lambda: whole.ids, other_ids]
    ready = {label: prepare_runs(label, own, articles, listings) for label, own in asked.items()}
    runs = [run for own in ready.values() for run in own]
    marker = None
    if not runs or any(map(writes_headlines, runs)):
        ready = {OPENING: prepare_runs(OPENING, OPENING, articles, []), **ready}
        marker = Marker(articles.references, bertscore, bartscore)
    readers = [load_meaning()] if marker and wants_meaning(bool(meaning)) else []
    if baseline is not None:
        baseline = find_label(baseline, ready)

    if split == "all" and limit is None and len(articles) < len(whole):
        message = (
            f"{len(whole):,} rows are {len(articles):,} articles: rows with one body give its "
            "references, and only the first one's prediction counts"
        )
        notify(Notice("references", message))
    preprocessing = _preprocessing(runs, articles, analyzer)
    references = References(articles.headlines, preprocessing)
    entries = {}
    for label, own in ready.items():
        given = [output_of(run, articles, k if label in asked else None) for run in own]
        entries[label] = entry = _mark(given, articles, references, marker, preprocessing, readers)
        if copies := entry.seen.get("training"):
            message = (
                f"{label} was trained on {len(copies)} of these {len(articles)} articles, or "
                "on near copies of them; their scores say little about new articles"
            )
            notify(Notice("near-copies", message))

    rows = [{"system": label, **entry.summary(seed)} for label, entry in entries.items()]
    if baseline is None:
        baseline = OPENING if marker else max(rows, key=lambda row: row["exact_f1"])["system"]
    statistics = {label: entry.statistics for label, entry in entries.items()}
    against = [(label, baseline) for label in entries if label != baseline]
    every = [(one, other) for other, one in combinations(entries, 2) if all_pairs]

    given = [output for label in asked for output in entries[label].outputs]
    libraries = [
        n for part in (*given, bertscore, bartscore) for n in getattr(part, "libraries", ())
    ]
    signature = sign(
        corpus=articles.name,
        data=digest(articles) + "+" + digest_texts(map("\n".join, articles.references)),
        split=split,
        articles=len(articles),
        systems=",".join(output.description for output in given),
        k=",".join(dict.fromkeys(str(output.k or "all") for output in given)),
        output=digest_texts("\n".join(own) for each in given for own in each.predictions.texts),
        **preprocessing.describe(),
        tags="stripped" if strip_tags else "kept",
        seed=seed,
        baseline=baseline,
        **({"meaning": readers[0].describe()} if readers else {}),
        **{**(about or {}), **(marker.signed if marker else {})},
        **{name: version_of(name) for name in libraries}
        | versions(preprocessing, [method for output in given for method in output.methods]),
    )
    which = "all" if split == "all" else f"the {split} split,"
    which = which if limit is None else f"{which} limited to".removeprefix("all ")
    names = next(iter(asked)) if len(asked) == 1 else f"{len(entries)} systems"
    title = f"{names} on {articles.label}: {which} {len(articles):,} articles"
    return Evaluation(
        rows,
        own_diversity(articles.references) if marker else None,
        baseline,
        paired_tests(statistics, against, seed),
        paired_tests(statistics, every, seed),
        signature,
        Setup(
            articles.name, articles.label, articles.note, title=title, test_articles=len(articles)
        ),
        articles,
        preprocessing.changes_words,
        entries,
        list(asked),
        outputs,
    )


def compare_generators(
    systems: Sequence[str] | Mapping[str, Run | Sequence[Run]], corpus: Source, **options: Any
) -> "Evaluation":
    """`evaluate` for several systems, which may also be a list of generators' names."""
    if isinstance(systems, str):
        raise HeadselError(f"systems must be a list; for one, pass [{systems!r}]")
    if not isinstance(systems, Mapping):
        if not all(isinstance(name, str) for name in systems):
            raise HeadselError('give each generator or predictions a label: {"mine": generator}')
        systems = {name: name for name in systems}
    return evaluate(systems, corpus, **options)


@dataclass(frozen=True)
class _Entry:
    """One system's runs. `positions` has each run's headline statistics; word lists have none."""

    outputs: list[Output]
    statistics: Array
    positions: list[Array]

    @property
    def seen(self) -> SeenIds:
        return seen_by_any([output.seen for output in self.outputs])

    @property
    def failed(self) -> dict[str, str]:
        return {name: error for output in self.outputs for name, error in output.failed.items()}

    def summary(self, seed: int) -> Record:
        found = {"articles": len(self.statistics), **summarise(self.statistics, seed)}
        found |= {"failed": self.failed} if self.failed else {}
        return found | (by_position(self.positions) if self.positions else {}) | {"seen": self.seen}


def _preprocessing(
    runs: Sequence[Run], articles: Corpus, analyzer: Analyzer | None
) -> Preprocessing:
    for run in runs:
        if isinstance(run, HeadlineSelector):
            own = run.model_.lexicon.preprocessing
            return own if analyzer is None else preprocessing_for(analyzer, own.language)
    return preprocessing_for(analyzer, detect_language(articles.bodies))


def _mark(
    outputs: list[Output],
    articles: Corpus,
    references: References,
    marker: Marker | None,
    preprocessing: Preprocessing,
    readers: Sequence[Check],
) -> _Entry:
    runs, positions = [], []
    for given in (output.predictions for output in outputs):
        marks = references.mark(word_sets(given.best))
        if marker and given.are_headlines:
            positions.append(marker.statistics(given.texts))
            warned = _warned(articles.bodies, given.texts, preprocessing, readers)
            runs.append(run_statistics(marks, warned, positions[-1][:, 0]))
        else:
            runs.append(run_statistics(marks, [()] * len(articles), None))
    return _Entry(outputs, np.stack(runs, axis=1), positions)


def _warned(
    bodies: Sequence[str],
    texts: Sequence[Sequence[str]],
    preprocessing: Preprocessing,
    readers: Sequence[Check],
) -> list[list[bool]]:
    """For each headline that is not blank, whether the check warns of it."""
    warned = []
    for batch in batches(zip(bodies, texts, strict=True), _CHECKED_ARTICLES):
        pairs = [
            [Pair(body, text[:MAX_HEADLINE_CHARACTERS], cut=True) for text in own if text.strip()]
            for body, own in batch
        ]
        checks = Checks(WordCheck(preprocessing), *readers)
        verdicts = checks.check([pair for own in pairs for pair in own])
        warnings = (has_warning(verdict.findings) for verdict in verdicts)
        warned += [list(islice(warnings, len(own))) for own in pairs]
    return warned


@dataclass(frozen=True, repr=False)
class Evaluation(ArticleResult):
    """Each system's figures. Printing it gives the tables of `headsel evaluate`.

    Attributes:
        rows: for each system, the figures that apply to its first texts, each with `_low`, `_high`
            and, over runs, `_sd`; those of its `runs` and headline `positions`; and its leaks.
            If a generator failed for any articles, `failed` has their ids and errors.
        references: the references' own diversity, where headlines were scored.
        tests: each system against the `baseline`.
        pairs: with `all_pairs`, each system against every earlier one.
        preprocessed: False where the language has no stop list and no stemmer.
    """

    rows: list[Record]
    references: Record | None
    baseline: str
    tests: list[Record]
    pairs: list[Record]
    signature: str
    setup: Setup
    articles: Corpus
    preprocessed: bool
    _entries: Mapping[str, _Entry]
    _asked: list[str]  # the others were added to compare with
    _outputs: int

    @property
    def title(self) -> str:
        return self.setup.title

    @property
    def seen(self) -> SeenIds:
        """The ids of the articles that each part of any system has learned from."""
        return seen_by_any([row["seen"] for row in self.rows])

    @property
    def near_copies(self) -> list[str] | None:
        """The ids of the systems' own training articles, or None where those are not known."""
        return self.seen.get("training")

    def summary(self) -> Record:
        """The one system's figures. As in `compare`, plain names are over stems."""
        own = _flat(self._row(self._only()))
        if "rouge_l" in own:
            opening = self._row(OPENING)
            own |= {f"opening_{key}": opening[key] for key in opening if key.startswith("rouge_l")}
        return own

    def headline_scores(self, **judges: PairScorer) -> Record:
        """`score_headlines` of the one system's first run, against all the references."""
        given = self._entries[self._only()].outputs[0].predictions
        if not given.are_headlines:
            raise HeadselError(f"{given.source} gives words, not headlines")
        return score_headlines(given.texts, self.articles.references, **judges)

    def to_dict(self) -> Record:
        """`rows` holds the systems that were asked for. One alone also has its figures on top."""
        asked_for = {
            "opening": self.references and self._row(OPENING),
            "references": self.references,
            "pairs": self.pairs,
            "outputs": self._side_by_side(),
        }
        return super().to_dict() | {
            "test_articles": len(self.articles),
            "near_copies": self.near_copies,
            "seen": self.seen,
            **(self.summary() if len(self._asked) == 1 else {}),
            "rows": list(map(self._row, self._asked)),
            "baseline": self.baseline,
            "tests": self.tests,
            **{key: value for key, value in asked_for.items() if value},
        }

    @property
    def _listed(self) -> list[str]:
        """The systems that get flat records. One that was asked for alone stays alone."""
        return self._asked if len(self._asked) == 1 else list(self._entries)

    def _only(self) -> str:
        if len(self._asked) != 1:
            raise HeadselError("this evaluation has several systems: read its rows")
        return self._asked[0]

    def _row(self, label: str) -> Record:
        return next(row for row in self.rows if row["system"] == label)

    def _records(self) -> list[Record]:
        p_values = {test["system"]: test["p"] for test in self.tests}
        records = []
        for label in self._listed:
            row, tests = self._row(label), p_values.get(label, {})
            record = {"system": label, "runs": len(row["runs"])}
            record |= self.summary() if len(self._asked) == 1 else _flat(row)
            record |= {f"{key}_p_baseline": p for key, p in tests.items() if p is not None}
            seen = {article for ids in row["seen"].values() for article in ids or ()}
            is_known = seen or (row["seen"] and None not in row["seen"].values())
            record |= {"failed": len(row["failed"])} if "failed" in row else {}
            records.append(record | {"seen": len(seen) if is_known else None})
        keys = dict.fromkeys(key for record in records for key in record)
        return [keys | record for record in records]

    def _csv_records(self) -> list[Record]:
        if self.pairs or self._outputs:
            raise HeadselError("CSV has one row a system; pairs and outputs need another format")
        return self._records()

    def _by_article(self) -> Iterator[Record]:
        """BLEU is the smoothed sentence form here."""
        keys = [key for key in FIGURES if any(key in self._row(name) for name in self._listed)]
        for label in self._listed:
            entry = self._entries[label]
            for run, output in enumerate(entry.outputs):
                scores = measure(entry.statistics[:, [run]], effective_order=True)
                for row, texts in enumerate(output.predictions.texts):
                    own = named(FIGURES, scores[row])
                    yield {
                        "system": label,
                        "run": run + 1,
                        "id": self.articles.ids[row],
                        **{key: own[key] for key in keys},
                        "prediction": " ".join("".join(texts[:1]).split()),
                        "headlines": " | ".join(texts),
                        "headline": self.articles.headlines[row],
                    }

    def _side_by_side(self) -> list[Record]:
        first = {label: own.outputs[0].predictions.texts for label, own in self._entries.items()}
        return [
            {
                "id": self.articles.ids[row],
                "body": self.articles.bodies[row],
                "references": self.articles.references[row],
                "systems": {label: texts[row] for label, texts in first.items()},
            }
            for row in range(min(self._outputs, len(self.articles)))
        ]

    def _tables(self, output_format: str) -> list[Table]:
        every = [
            tables.headlines(self.rows, self.references),
            tables.words(self.rows, self.preprocessed),
            tables.intervals(self.rows),
            tables.positions(self.rows),
            tables.tests(self.pairs or self.tests),
            tables.outputs(self._side_by_side()),
        ]
        shown = [table for table in every if table.rows]
        *notes, signature = self._notes(*self._remarks())
        title = f"{self.title}. {shown[0].title}"
        shown[0] = replace(shown[0], title=title, notes=[*shown[0].notes, *notes])
        shown[-1] = replace(shown[-1], notes=[*shown[-1].notes, signature])
        return shown

    def _remarks(self) -> Iterator[str]:
        for label, entry in self._entries.items():
            texts = [text for output in entry.outputs for text in output.predictions.best]
            if empty := sum(not text.strip() for text in texts):
                yield f"{label} gave nothing {empty:,} of {len(texts):,} times, each scoring 0."
            if failed := entry.failed:
                name, error = next(iter(failed.items()))
                yield f"{label} had {len(failed):,} fail, such as article {name}: {error}"
            if len(entry.outputs) > 1:
                yield f"{label}: mean ± standard deviation over {len(entry.outputs)} runs."
            yield from describe_leaks(label, entry.seen, len(self.articles))


def _flat(row: Record) -> Record:
    return {key: value for key, value in row.items() if key.startswith(FIGURES)}
