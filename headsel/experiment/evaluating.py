"""One system against a corpus's real headlines, by the rules of `compare`."""

import logging
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from headsel.common.arrays import Array
from headsel.corpora import Corpus
from headsel.evaluation import Scores, rouge_l
from headsel.evaluation.copies import CopyFinder
from headsel.evaluation.references import Marks, References
from headsel.evaluation.statistics import bootstrap_intervals, check_seed
from headsel.experiment.design import describe_scorer, digest, digest_texts, sign
from headsel.experiment.trial import tokenise
from headsel.text.analyzer import Analyzer, preprocessing_for
from headsel.text.language import detect_language
from headsel.text.preprocessing import Preprocessing
from headsel.text.words import find_words, fold_all, folded_words

if TYPE_CHECKING:
    from headsel.selector import HeadlineSelector

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Scope:
    """The articles that get scored: `split` is "all", "train" or "test" of `whole`."""

    whole: Corpus
    split: str = "all"
    strip_tags: bool = False
    seed: int = 0

    @cached_property
    def articles(self) -> Corpus:
        corpus, seed = self.whole, check_seed(self.seed)
        if self.split != "all":
            corpus = corpus.deduplicated().split(seed)[self.split == "test"]
        return corpus.without_tags() if self.strip_tags else corpus


@dataclass(frozen=True)
class Evaluation:
    """A system's output for some articles, and each one's scores."""

    system: str
    scope: Scope
    predictions: list[str]
    marks: Marks
    rouge: Array | None  # only for headlines
    preprocessing: Preprocessing
    signature: str
    near_copies: list[str] | None  # None where the training articles are not known

    @property
    def articles(self) -> Corpus:
        return self.scope.articles

    @property
    def title(self) -> str:
        which = "all" if self.scope.split == "all" else f"the {self.scope.split} split,"
        return f"{self.system} on {self.articles.label}: {which} {len(self.articles):,} articles"

    def summary(self) -> dict[str, Any]:
        """The means. As in `compare`, the plain names are over stems."""
        f1 = np.array([marks[:, 2] for marks in self.marks])
        (low, high), (exact_low, exact_high) = bootstrap_intervals(f1, self.scope.seed).tolist()
        terms, exact = map(Scores.mean_of, self.marks)
        rouge = None if self.rouge is None else float(self.rouge.mean())
        return _named(terms, exact, rouge) | {
            "f1_low": low,
            "f1_high": high,
            "exact_f1_low": exact_low,
            "exact_f1_high": exact_high,
        }

    def by_article(self) -> list[dict[str, Any]]:
        terms, exact = (marks.tolist() for marks in self.marks)
        return [
            {"id": self.articles.ids[row]}
            | _named(
                Scores(*terms[row]),
                Scores(*exact[row]),
                None if self.rouge is None else float(self.rouge[row]),
            )
            | {"prediction": " ".join(prediction.split()), "headline": self.articles.headlines[row]}
            for row, prediction in enumerate(self.predictions)
        ]


def evaluate_model(
    selector: "HeadlineSelector",
    name: str,
    scope: Scope,
    k: int | str | None,
    analyzer: Analyzer | None,
) -> Evaluation:
    """Score a model's picks. Stems are the model's own unless there is an `analyzer`."""
    articles, model, k = scope.articles, selector._model, selector._resolve_k(k)
    preprocessing = model.lexicon.preprocessing
    if analyzer is not None:
        preprocessing = preprocessing_for(analyzer, preprocessing.language)
    near_copies = None
    if model.tally is not None:
        copied = np.concatenate(list(map(CopyFinder(model.tally).find, tokenise(articles.bodies))))
        near_copies = [articles.ids[row] for row in np.flatnonzero(copied)]
    if near_copies:
        logger.warning(
            "%s was trained on %d of these %d articles, or on near copies of them; their scores "
            "say little about new articles",
            *(name, len(near_copies), len(articles)),
        )
    texts = [" ".join(item.word for item in words) for words in selector.select(articles.bodies, k)]
    settings = {"model": describe_scorer(selector.scorer_), "k": k}
    return _evaluate(name, scope, texts, False, preprocessing, settings, near_copies)


def evaluate_texts(
    texts: list[str],
    name: str,
    scope: Scope,
    k: int | None,
    analyzer: Analyzer | None,
    *,
    are_headlines: bool,
) -> Evaluation:
    """Score one text for each article of the scope, cut to its first `k` distinct words."""
    preprocessing = preprocessing_for(analyzer, detect_language(scope.articles.bodies))
    texts = texts if k is None else [_first_words(text, k) for text in texts]
    settings = {"k": k or "all"}
    return _evaluate(name, scope, texts, are_headlines, preprocessing, settings, None)


def _evaluate(
    system: str,
    scope: Scope,
    texts: list[str],
    are_headlines: bool,
    preprocessing: Preprocessing,
    settings: dict[str, Any],
    near_copies: list[str] | None,
) -> Evaluation:
    articles = scope.articles
    marks = References(articles.headlines, preprocessing).mark(
        [set(folded_words(t)) for t in texts]
    )
    rouge = np.array(list(map(rouge_l, texts, articles.headlines))) if are_headlines else None
    signature = sign(
        corpus=articles.name,
        data=digest(articles),
        split=scope.split,
        **settings,
        output=digest_texts(" ".join(folded_words(text)) for text in texts),
        **preprocessing.describe(),
        tags="stripped" if scope.strip_tags else "kept",
        seed=scope.seed,
    )
    return Evaluation(system, scope, texts, marks, rouge, preprocessing, signature, near_copies)


def _first_words(text: str, k: int) -> str:
    found, seen = find_words(text), set()
    for (_, _, end), word in zip(found, fold_all([word for word, _, _ in found]), strict=True):
        seen.add(word)
        if len(seen) == k:
            return text[:end]
    return text


def _named(terms: Scores, exact: Scores, rouge: float | None) -> dict[str, Any]:
    named = terms._asdict() | {f"exact_{name}": value for name, value in exact._asdict().items()}
    return named if rouge is None else named | {"rouge_l": rouge}
