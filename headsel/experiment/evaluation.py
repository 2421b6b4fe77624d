"""What is already made against real headlines: words or headlines, one system or many."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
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
from headsel.evaluation import Predictions, score_headlines, significance
from headsel.evaluation.headlines import FIELDS, Marker, PairScorer, named, own_diversity
from headsel.evaluation.metrics import word_sets
from headsel.evaluation.references import References
from headsel.evaluation.signature import digest, digest_texts, sign, version_of, versions
from headsel.evaluation.significance import FIGURES, paired_tests
from headsel.evaluation.statistics import check_seed
from headsel.experiment import evaluation_tables as tables
from headsel.experiment import systems
from headsel.experiment.design import find_label, first_articles, part_of
from headsel.experiment.result import ArticleResult, Setup, describe_after
from headsel.experiment.systems import Output, Run
from headsel.generation.leaks import describe_leaks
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

    >>> evaluate("opening", [{"headline": "Rain", "body": "Rain falls"}]).summary()["recall"]
    1.0
    """
    seed, whole, k = check_seed(seed), load_corpus(corpus), k if k in (None, "auto") else check_k(k)
    part = part_of(whole.without_tags() if strip_tags else whole, split, seed)
    articles = first_articles(part, limit)
    if isinstance(system, list | tuple):
        raise HeadselError(
            'evaluate takes a selector, a generator or Predictions, or {"name": one}'
        )
    asked = dict(system) if isinstance(system, Mapping) else {systems.label_of(system): system}
    ready = {n: systems.prepare_runs(n, o, articles, part.ids, whole.ids) for n, o in asked.items()}
    runs, marker = [run for own in ready.values() for run in own], None
    if not runs or any(map(systems.writes_headlines, runs)):
        ready = {OPENING: systems.prepare_runs(OPENING, OPENING, articles), **ready}
        marker = Marker(articles.references, bertscore, bartscore)
    readers = [load_meaning()] if marker and wants_meaning(bool(meaning)) else []
    if baseline is not None:
        baseline = find_label(baseline, ready)
    if split == "all" and len(part) < len(whole):
        message = (
            f"{len(whole):,} rows are {len(part):,} articles: rows with one body give its "
            "references, and only the first one's prediction counts"
        )
        notify(Notice("references", message))

    written = {
        label: [systems.output_of(run, articles, k if label in asked else None) for run in own]
        for label, own in ready.items()
    }
    preprocessing = _preprocessing(runs, articles, analyzer)
    statistics = _mark(written, articles, marker, preprocessing, readers)
    rows = [_row(label, own, statistics[label], seed) for label, own in written.items()]
    for row in rows:
        if copies := row["seen"].get("training"):
            message = (
                f"{row['system']} was trained on {len(copies)} of these {len(articles)} articles, "
                "or on near copies of them; their scores say little about new articles"
            )
            notify(Notice("near-copies", message))
    if baseline is None:
        baseline = OPENING if marker else max(rows, key=lambda row: row["exact_f1"])["system"]

    given = [output for label in asked for output in written[label]]
    libraries = [n for own in (*given, bertscore, bartscore) for n in getattr(own, "libraries", ())]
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
    names = next(iter(asked)) if len(asked) == 1 else f"{len(written)} systems"
    title = f"{names} on {articles.label}: {which} {len(articles):,} articles"
    notes = ["The check read meaning as well as words."] if readers else []
    notes += (note for row in rows for note in _remarks(row, written[row["system"]]))
    seen = systems.seen_by_any([row["seen"] for row in rows])
    every = [(one, other) for other, one in combinations(written, 2) if all_pairs]
    return Evaluation(
        Setup([articles], title, signature, notes, seen),
        rows,
        test_articles=len(articles),
        after=describe_after(preprocessing),
        near_copies=seen.get("training"),
        references=own_diversity(articles.references) if marker else None,
        baseline=baseline,
        tests=paired_tests(statistics, [(n, baseline) for n in written if n != baseline], seed),
        pairs=paired_tests(statistics, every, seed),
        outputs=[_side_by_side(written, articles, row) for row in range(len(articles))[:outputs]],
        _asked=list(asked),
        _written=written,
        _statistics=statistics,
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


def _preprocessing(
    runs: Sequence[Run], articles: Corpus, analyzer: Analyzer | None
) -> Preprocessing:
    for run in runs:
        if isinstance(run, HeadlineSelector):
            own = run.model_.lexicon.preprocessing
            return own if analyzer is None else preprocessing_for(analyzer, own.language)
    return preprocessing_for(analyzer, detect_language(articles.bodies))


def _mark(
    written: Mapping[str, list[Output]],
    articles: Corpus,
    marker: Marker | None,
    preprocessing: Preprocessing,
    readers: Sequence[Check],
) -> dict[str, Array]:
    """Each system's statistics, all with as many positions."""
    references = References(articles.headlines, preprocessing)
    every = [output.predictions for own in written.values() for output in own]
    positions = max(1, *(len(texts) for given in every for texts in given.texts))

    def mark(given: Predictions) -> Array:
        warned, own = [list[bool]()] * len(articles), np.zeros((len(articles), positions, FIELDS))
        if marker and given.are_headlines:
            own = marker.statistics(given.texts, positions)
            warned = _warned(articles.bodies, given.texts, preprocessing, readers)
        return significance.run_statistics(references.mark(word_sets(given.best)), warned, own)

    return {n: np.stack([mark(o.predictions) for o in own], axis=1) for n, own in written.items()}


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


def _row(label: str, outputs: list[Output], statistics: Array, seed: int) -> Record:
    row = {"system": label, "articles": len(statistics), **significance.summarise(statistics, seed)}
    if failed := {name: error for output in outputs for name, error in output.failed.items()}:
        row["failed"] = failed
    if any(output.is_pretrained for output in outputs):
        row["pretrained"] = True
    return row | {"seen": systems.seen_by_any([output.seen for output in outputs])}


def _remarks(row: Record, outputs: list[Output]) -> Iterator[str]:
    label, texts = row["system"], [text for output in outputs for text in output.predictions.best]
    if "pretrained" in row:
        yield f"{label} is pretrained: it has also learned from other articles than its own."
    if empty := sum(not text.strip() for text in texts):
        yield f"{label} gave nothing {empty:,} of {len(texts):,} times, each scoring 0."
    for name, error in islice(row.get("failed", {}).items(), 1):
        yield f"{label} had {len(row['failed']):,} fail, such as article {name}: {error}"
    if len(outputs) > 1:
        yield f"{label}: mean ± standard deviation over {len(outputs)} runs."
    yield from describe_leaks(label, row["seen"], row["articles"])


def _side_by_side(written: Mapping[str, list[Output]], articles: Corpus, row: int) -> Record:
    return {
        "id": articles.ids[row],
        "body": articles.bodies[row],
        "references": articles.references[row],
        "systems": {label: own[0].predictions.texts[row] for label, own in written.items()},
    }


@dataclass(frozen=True, repr=False)
class Evaluation(ArticleResult):
    """Each system's figures. Printing it gives the tables of `headsel evaluate`.

    Attributes:
        rows: for each system, the figures that apply to its first texts, each with `_low`, `_high`
            and, over runs, `_sd`; those of its `runs` and headline `positions`; and its leaks.
            If a generator failed for any articles, `failed` has their ids and errors.
        after: what preprocessing did, and any step that the language lacks.
        near_copies: the ids of the systems' own training articles, or None if those are not known.
        references: the references' own diversity, where headlines were scored.
        tests: each system against the `baseline`.
        pairs: with `all_pairs`, each system against every earlier one.
        outputs: the first articles, each with its references and every system's texts.
    """

    rows: list[Record]
    test_articles: int
    after: str
    near_copies: list[str] | None
    references: Record | None
    baseline: str
    tests: list[Record]
    pairs: list[Record]
    outputs: list[Record]
    _asked: list[str] = field(repr=False)  # the others were added to compare with
    _written: Mapping[str, list[Output]] = field(repr=False)
    _statistics: Mapping[str, Array] = field(repr=False, compare=False)

    def summary(self) -> Record:
        """The one system's figures. As in `compare`, plain names are over stems."""
        own, opening = _figures(self._only()), self.rows[0] if self.references else {}
        return own | {f"opening_{key}": opening[key] for key in opening if key.startswith("rouge")}

    def headline_scores(self, **judges: PairScorer) -> Record:
        """`score_headlines` of the one system's first run, against all the references."""
        given = self._written[self._only()["system"]][0].predictions
        if not given.are_headlines:
            raise HeadselError(f"{given.source} gives words, not headlines")
        return score_headlines(given.texts, self.setup.corpora[0].references, **judges)

    def to_dict(self) -> Record:
        """`rows` holds the systems that were asked for. One alone also has its figures on top."""
        rows = [row for row in self.rows if row["system"] in self._asked]
        own = {"rows": rows, "opening": self.rows[0] if self.references else None}
        return super().to_dict() | own | (self.summary() if len(rows) == 1 else {})

    @property
    def _listed(self) -> list[Record]:
        """The rows that get flat records. One that was asked for alone stays alone."""
        return self.rows[-1:] if len(self._asked) == 1 else self.rows

    def _only(self) -> Record:
        if len(self._asked) != 1:
            raise HeadselError("this evaluation has several systems: read its rows")
        return self.rows[-1]

    def _records(self) -> list[Record]:
        p_values, records = {test["system"]: test["p"] for test in self.tests}, []
        for row in self._listed:
            record = {"system": row["system"], "runs": len(row["runs"])}
            record |= self.summary() if len(self._asked) == 1 else _figures(row)
            tests = p_values.get(row["system"], {})
            record |= {f"{key}_p_baseline": p for key, p in tests.items() if p is not None}
            record |= {"failed": len(row["failed"])} if "failed" in row else {}
            record |= {"pretrained": True} if "pretrained" in row else {}
            seen = {article for ids in row["seen"].values() for article in ids or ()}
            is_known = seen or (row["seen"] and None not in row["seen"].values())
            records.append(record | {"seen": len(seen) if is_known else None, "after": self.after})
        return records

    def _csv_records(self) -> list[Record]:
        if self.pairs or self.outputs:
            raise HeadselError("CSV has one row a system; pairs and outputs need another format")
        return self._records()

    def _by_article(self) -> Iterator[Record]:
        """BLEU is the smoothed sentence form here."""
        keys = [key for key in FIGURES if any(key in row for row in self._listed)]
        articles = self.setup.corpora[0]
        for label in (row["system"] for row in self._listed):
            for run, output in enumerate(self._written[label]):
                scores = significance.measure(
                    self._statistics[label][:, [run]], effective_order=True
                )
                for row, texts in enumerate(output.predictions.texts):
                    own = named(FIGURES, scores[row])
                    yield {
                        "system": label,
                        "run": run + 1,
                        "id": articles.ids[row],
                        **{key: own[key] for key in keys},
                        "prediction": " ".join("".join(texts[:1]).split()),
                        "headlines": " | ".join(texts),
                        "headline": articles.headlines[row],
                    }

    def _tables(self) -> list[Table]:
        return [
            tables.headlines(self.rows, self.references),
            tables.positions(self.rows),
            tables.words(self.rows, self.after),
            *tables.tests(self.rows, self.pairs or self.tests),
            tables.outputs(self.outputs),
        ]


def _figures(row: Record) -> Record:
    return {key: value for key, value in row.items() if key.startswith(FIGURES)}
