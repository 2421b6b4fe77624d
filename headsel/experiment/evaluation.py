"""One system against a corpus's real headlines, by the rules of `compare`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from headsel.common.notices import Notice, Notify, log
from headsel.corpora import Corpus, load_corpus
from headsel.corpora.loading import Source
from headsel.errors import HeadselError
from headsel.evaluation import Predictions, Scores, rouge_l, score_headlines
from headsel.evaluation.copies import CopyFinder
from headsel.evaluation.headlines import PairScorer
from headsel.evaluation.references import Marks, References
from headsel.evaluation.signature import digest, digest_texts, sign
from headsel.evaluation.statistics import bootstrap_intervals, check_seed
from headsel.experiment.design import describe_scorer
from headsel.experiment.trial import tokenise
from headsel.generation import Generator, make_generator
from headsel.report import evaluation as report
from headsel.scorers.picking import check_count
from headsel.selector import HeadlineSelector
from headsel.text.analyzer import Analyzer, preprocessing_for
from headsel.text.language import detect_language
from headsel.text.preprocessing import Preprocessing
from headsel.text.words import find_words, fold_all, folded_words


@dataclass(frozen=True, repr=False)
class Evaluation:
    """What a system gave for some articles, and its scores."""

    title: str
    articles: Corpus
    predictions: Predictions  # in the order of the articles
    preprocessing: Preprocessing
    seed: int
    signature: str
    near_copies: list[str] | None  # None where the training articles are not known

    def summary(self) -> dict[str, Any]:
        """The means for each article's first text. As in `compare`, plain names are over stems."""
        f1 = np.array([marks[:, 2] for marks in self._marks])
        (low, high), (exact_low, exact_high) = bootstrap_intervals(f1, self.seed).tolist()
        rouge = float(np.mean(self._rouge)) if self._rouge else None
        return _named(*map(Scores.mean_of, self._marks), rouge=rouge) | {
            "f1_low": low,
            "f1_high": high,
            "exact_f1_low": exact_low,
            "exact_f1_high": exact_high,
        }

    def by_article(self) -> list[dict[str, Any]]:
        """Each article's scores, with its id, its first text and its real headline."""
        terms, exact = ([Scores(*row) for row in marks.tolist()] for marks in self._marks)
        return [
            {"id": self.articles.ids[row]}
            | _named(terms[row], exact[row], rouge=self._rouge[row] if self._rouge else None)
            | {"prediction": " ".join(text.split()), "headline": self.articles.headlines[row]}
            for row, text in enumerate(self.predictions.best)
        ]

    def headline_scores(self, **judges: PairScorer) -> dict[str, Any]:
        """`score_headlines` of all the headlines against all the references."""
        if not self.predictions.are_headlines:
            raise HeadselError(f"{self.predictions.source} gives words, not headlines")
        return score_headlines(self.predictions.texts, self.articles.references, **judges)

    def render(self, output_format: str = "table", per_article: bool = False) -> str:
        """What `headsel evaluate` prints: a table, json, csv, markdown or latex."""
        return report.render(
            self.summary(),
            self.by_article() if per_article else None,
            output_format,
            corpus=self.articles,
            title=self.title,
            signature=self.signature,
            near_copies=self.near_copies,
            stemmed=self.preprocessing.changes_words,
            empty=sum(not text.strip() for text in self.predictions.best),
        )

    @cached_property
    def _marks(self) -> Marks:
        picked = [set(folded_words(text)) for text in self.predictions.best]
        return References(self.articles.headlines, self.preprocessing).mark(picked)

    @cached_property
    def _rouge(self) -> list[float]:
        texts = self.predictions.best if self.predictions.are_headlines else []
        return list(map(rouge_l, texts, self.articles.headlines))


def evaluate(
    system: HeadlineSelector | Generator | str | Predictions,
    corpus: Source,
    *,
    split: str = "all",
    k: int | str | None = None,
    analyzer: Analyzer | None = None,
    strip_tags: bool = False,
    seed: int = 0,
    name: str | None = None,
    other_ids: Callable[[], Sequence[str]] = list,
    notify: Notify = log,
) -> Evaluation:
    """Score a selector's words, a generator's headlines, or another system's output.

    Args:
        system: a fitted selector, a generator or its name, or predictions.
        split: "all", or the "train" or "test" articles of `compare` with this `seed`.
        k: the words that a selector picks, or the distinct words to keep of any other text.
        analyzer: how words become stems. By default a selector's own, else the script's.
        name: what the title calls the system.
        other_ids: gives the ids of a wider set of articles that predictions may have been made for.
    """
    if split not in ("all", "train", "test"):
        raise HeadselError(f"split must be all, train or test; got {split!r}")
    seed, whole = check_seed(seed), load_corpus(corpus)
    articles = whole if split == "all" else whole.deduplicated().split(seed)[split == "test"]
    articles = articles.without_tags() if strip_tags else articles
    near_copies, settings = None, dict[str, Any]()

    if isinstance(system, HeadlineSelector):
        picks = system.select(articles.bodies, k)
        model, settings["model"] = system.model_, describe_scorer(system.scorer_)
        k, name = model.resolve_k(k), name or settings["model"]
        texts = [[" ".join(item.word for item in words)] for words in picks]
        given = Predictions(texts, are_headlines=False, source=name)
        preprocessing = model.lexicon.preprocessing
        if analyzer is not None:
            preprocessing = preprocessing_for(analyzer, preprocessing.language)
        if model.tally is not None:
            copied = np.concatenate([*map(CopyFinder(model.tally).find, tokenise(articles.bodies))])
            near_copies = [articles.ids[row] for row in np.flatnonzero(copied)]
        if near_copies:
            message = (
                f"{name} was trained on {len(near_copies)} of these {len(articles)} articles, or "
                "on near copies of them; their scores say little about new articles"
            )
            notify(Notice("near-copies", message))
    else:
        system = make_generator(system) if isinstance(system, str) else system
        if isinstance(system, Generator):
            kind, written = type(system).__name__, system.generate(articles.bodies)
            own = ",".join(f"{key}={value}" for key, value in system.describe().items())
            system, settings["generator"] = Predictions(written, source=kind), f"{kind}({own})"
        if not isinstance(system, Predictions):
            raise HeadselError("evaluate takes a selector, a generator or Predictions")
        given = system.aligned(articles.ids, [lambda: whole.ids, other_ids])
        if k is not None:
            k = check_count(k, "k")
            cut = [[_first_words(text, k) for text in own] for own in given.texts]
            given = replace(given, texts=cut)
        preprocessing = preprocessing_for(analyzer, detect_language(articles.bodies))

    signature = sign(
        corpus=articles.name,
        data=digest(articles),
        split=split,
        **settings,
        k=k or "all",
        output=digest_texts(" ".join(folded_words(text)) for text in given.best),
        **preprocessing.describe(),
        tags="stripped" if strip_tags else "kept",
        seed=seed,
    )
    which = "all" if split == "all" else f"the {split} split,"
    title = f"{name or given.source} on {articles.label}: {which} {len(articles):,} articles"
    return Evaluation(title, articles, given, preprocessing, seed, signature, near_copies)


def _first_words(text: str, k: int) -> str:
    found, seen = find_words(text), set()
    for (_, _, end), word in zip(found, fold_all([word for word, _, _ in found]), strict=True):
        seen.add(word)
        if len(seen) == k:
            return text[:end]
    return text


def _named(*both: Scores, rouge: float | None) -> dict[str, Any]:
    terms, exact = (scores._asdict() for scores in both)
    named = terms | {f"exact_{name}": value for name, value in exact.items()}
    return named if rouge is None else named | {"rouge_l": rouge}
