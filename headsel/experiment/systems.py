"""What is already made, asked for its texts: a fitted selector, a generator, or predictions."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

from headsel.common.notices import Failure, Notice, log_for
from headsel.corpora import Corpus
from headsel.errors import HeadselError
from headsel.evaluation import Predictions
from headsel.evaluation.seen import is_pretrained
from headsel.experiment.design import describe_scorer
from headsel.generation import Generator, make_generator
from headsel.generation.leaks import SeenIds, seen_by_selector, seen_ids
from headsel.scorers.registry import methods_in
from headsel.selector import HeadlineSelector
from headsel.text.words import find_words, fold_all

Ready: TypeAlias = HeadlineSelector | Generator | Predictions
Run: TypeAlias = Ready | str


@dataclass(frozen=True)
class Output:
    """One run's texts in the articles' order, with what a signature and a leak note say of it."""

    predictions: Predictions
    description: str = "predictions"
    seen: SeenIds = field(default_factory=dict)
    libraries: Sequence[str] = ()
    methods: Iterable[str] = ()
    is_pretrained: bool = False
    k: int | None = None  # the words that it picked, or was cut to
    failed: Mapping[str, str] = field(default_factory=dict)  # for an article's id, the error


def label_of(run: Any) -> str:
    if isinstance(run, HeadlineSelector):
        return describe_scorer(run.scorer_)
    return run if isinstance(run, str) else getattr(run, "source", type(run).__name__)


def prepare_runs(label: str, given: Any, articles: Corpus, *wider: Sequence[str]) -> list[Ready]:
    """Whatever can fail before any text is written: a mistyped name, or a file that doesn't fit."""
    runs: list[Ready] = []
    for run in given if isinstance(given, list | tuple) and given else [given]:
        if isinstance(run, Predictions):
            run = run.aligned(articles.ids, *wider)
            run.check_column(articles)
        elif not isinstance(run, HeadlineSelector | Generator | str):
            raise HeadselError(f"{label} must be a selector, a generator or Predictions")
        runs.append(make_generator(run) if isinstance(run, str) else run)
    if len(set(map(writes_headlines, runs))) > 1:
        raise HeadselError(f"the runs of {label} must all give words, or all give headlines")
    return runs


def writes_headlines(run: Ready) -> bool:
    return run.are_headlines if isinstance(run, Predictions) else isinstance(run, Generator)


def output_of(run: Ready, articles: Corpus, k: int | str | None) -> Output:
    """A selector picks `k` words. If that is a number, any other text keeps as many."""
    if isinstance(run, HeadlineSelector):
        texts = [[" ".join(item.word for item in own)] for own in run.select(articles.bodies, k)]
        seen = seen_ids(seen_by_selector(run, articles.bodies), articles.ids)
        words = Predictions(texts, are_headlines=False, source=label_of(run))
        methods, pretrained = methods_in([run.scorer_]), is_pretrained(run.scorer_)
        return Output(words, label_of(run), seen, (), methods, pretrained, run.model_.resolve_k(k))
    output = Output(run) if isinstance(run, Predictions) else _generate(run, articles)
    if not isinstance(k, int):
        return output
    cut = [[_first_words(text, k) for text in own] for own in output.predictions.texts]
    return replace(output, predictions=replace(output.predictions, texts=cut), k=k)


def seen_by_any(runs: Sequence[Mapping[str, list[str] | None]]) -> SeenIds:
    """None where no run is known to have seen an article, and one can't tell."""
    merged: SeenIds = {}
    for learner in dict.fromkeys(learner for run in runs for learner in run):
        each = [run.get(learner, []) for run in runs]
        ids = list(dict.fromkeys(name for own in each for name in own or ()))
        merged[learner] = ids or (None if None in each else [])
    return merged


def _generate(run: Generator, articles: Corpus) -> Output:
    generator, kind = copy.copy(run), type(run).__name__  # weights that it loads go with the copy
    found, failed, said = generator.written(articles.bodies), dict[str, str](), set[Notice]()
    for name, (_, notices) in zip(articles.ids, found, strict=True):
        log_for(name, notices, said)
        failed.update((name, each.message) for each in notices if isinstance(each, Failure))
    if failed and not any(own.drafts for own in found):
        raise HeadselError(f"there is nothing to score: {next(iter(failed.values()))}")
    written = Predictions([[draft.text for draft in own.drafts] for own in found], source=kind)
    settings = ",".join(f"{key}={value}" for key, value in generator.describe().items())
    seen = seen_ids(generator.seen(articles.bodies), articles.ids)
    return Output(written, f"{kind}({settings})", seen, run.libraries, failed=failed)


def _first_words(text: str, k: int) -> str:
    found, seen = find_words(text), set()
    for (_, _, end), word in zip(found, fold_all([word for word, _, _ in found]), strict=True):
        seen.add(word)
        if len(seen) == k:
            return text[:end]
    return text
