"""An analyzer and a scorer, joined into one estimator."""

import copy
import logging
from collections.abc import Iterable, Iterator
from functools import partial
from importlib.resources import as_file, files
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from sklearn.base import BaseEstimator, clone
from sklearn.utils.validation import check_is_fitted

from headsel.answers import Answer, answer_batch, pick_words, write_drafts
from headsel.common.progress import track
from headsel.counting import Counts
from headsel.counting.shards import tally_texts
from headsel.counting.style import HeadlineStyle
from headsel.counting.tally import Tally, training_pairs
from headsel.errors import HeadselError
from headsel.evaluation import score_words
from headsel.parallel import IN_PROCESS, Workers
from headsel.scorers import Scorer
from headsel.scorers.picking import Word, check_k
from headsel.scorers.registry import make_scorer
from headsel.storage.model_file import Model, load_model, save_model
from headsel.text.analyzer import Analyzer, preprocessing_for
from headsel.text.language import UNDETERMINED, language_code, language_of
from headsel.text.tokens import as_texts, batch_slices

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")


class HeadlineSelector(BaseEstimator):
    """Learns from articles and their headlines, then picks headline words for new articles.

    Args:
        scorer: a name such as "lm", or a `Scorer`.
        analyzer: the language, stop list and stemmer. By default they follow the training script.
        k: how many words to pick; "auto" is the mean length of a training headline.

    Fitting and selecting take `jobs`, a number of processes (-1 for one a core), or `client`, a
    `dask.distributed.Client`. Neither changes the result.

    Attributes:
        scorer_: the fitted scorer.
        k_: the number of words that `select` picks unless told otherwise.
        language_: the language's code.
        n_articles_: how many articles it has learned from.

    >>> selector = HeadlineSelector("tfidf").fit(["rain in town", "fair in town"], ["Rain", "Fair"])
    >>> [item.word for item in selector.select(["Floods follow floods in town"], k=2)[0]]
    ['Floods', 'follow']
    """

    def __init__(
        self,
        scorer: str | Scorer = "ranker",
        analyzer: Analyzer | None = None,
        *,
        k: int | str = "auto",
    ) -> None:
        self.scorer = scorer
        self.analyzer = analyzer
        self.k = k

    def fit(
        self,
        bodies: Iterable[str],
        headlines: Iterable[str],
        *,
        jobs: int = 1,
        client: "Client | None" = None,
    ) -> Self:
        """Learn from these articles alone."""
        self._check_parameters()
        workers = Workers(jobs, client)
        return self._fit_tally(tally_texts(*training_pairs(bodies, headlines), workers))

    def partial_fit(
        self,
        bodies: Iterable[str],
        headlines: Iterable[str],
        *,
        jobs: int = 1,
        client: "Client | None" = None,
    ) -> Self:
        """Add articles, giving the counts that one `fit` on all of them would.

        The language, stop list and stemmer stay as they are, and so do a ranker's trees.
        """
        self._check_parameters(update=True)
        workers = Workers(jobs, client)
        return self._add_tally(tally_texts(*training_pairs(bodies, headlines), workers))

    def fit_files(
        self,
        files: str | PathLike[str] | Iterable[str | PathLike[str]],
        *,
        update: bool = False,
        strip_tags: bool = False,
        headline_column: str | None = None,
        body_column: str | None = None,
        id_column: str | None = None,
        input_format: str | None = None,
        jobs: int = 1,
        client: "Client | None" = None,
    ) -> Self:
        """`fit`, or with `update` `partial_fit`, on files, folders and named corpora.

        They are read as `load_corpus` reads them, but a shard at a time, so their text need not
        fit in memory. A cluster's workers read the files themselves, at the same paths.
        """
        from headsel.counting.files import tally_files

        self._check_parameters(update)
        options = {
            "headline_column": headline_column,
            "body_column": body_column,
            "id_column": id_column,
            "input_format": input_format,
        }
        sources = [files] if isinstance(files, str | PathLike) else list(files)
        if not all(isinstance(source, str | PathLike) for source in sources):
            raise HeadselError("fit_files takes paths or corpus names; for texts, use fit")
        tally = tally_files(sources, Workers(jobs, client), strip_tags, options)
        return self._add_tally(tally) if update else self._fit_tally(tally)

    def select(
        self,
        bodies: Iterable[str],
        k: int | str | None = None,
        *,
        explain: bool = False,
        jobs: int = 1,
        client: "Client | None" = None,
    ) -> list[list[Word]]:
        """For each article its best `k` words, best first; with `explain`, their reasons too."""
        answer = partial(pick_words, explain=explain)
        return self._answer_all(answer, bodies, k, Workers(jobs, client))

    def suggest(
        self, bodies: Iterable[str], n: int = 3, *, k: int | str | None = None
    ) -> list[list[str]]:
        """For each article up to `n` draft headlines, best first, built on its best `k` words."""
        return self._answer_all(partial(write_drafts, n=n), bodies, k, IN_PROCESS)

    def predict(self, bodies: Iterable[str]) -> list[list[str]]:
        """`select`, with the words as plain strings."""
        return [[item.word for item in words] for words in self.select(bodies)]

    def score(self, bodies: Iterable[str], headlines: Iterable[str]) -> float:
        """Mean exact F1 against the real headlines. This is what `GridSearchCV` maximises."""
        return score_words(self.predict(bodies), as_texts(headlines, "headlines")).f1

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model to one file, replacing any old one only when the new one is whole."""
        check_is_fitted(self)
        save_model(self._model, Path(path))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Open a saved model. This runs no code from the file."""
        model = load_model(Path(path))
        rules = model.lexicon.preprocessing
        analyzer = Analyzer(
            rules.language,
            stop_words=sorted(rules.stop_words),
            stemmer=rules.stemmer,
            preprocess=rules.changes_words,
        )
        return cls(clone(model.scorer), analyzer, k=model.k)._adopt(model)

    @classmethod
    def pretrained(cls, language: str = "te") -> Self:
        """The bundled model for a language. There is one, for Telugu."""
        bundled = files("headsel") / "data" / f"{language_code(language)}.headsel"
        if not bundled.is_file():
            raise HeadselError(f"there is no bundled model for {language!r}; train one of your own")
        with as_file(bundled) as path:
            return cls.load(path)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.target_tags.required = True
        return tags

    def _check_parameters(self, update: bool = False) -> None:
        """Whatever can fail should do so before the counting."""
        make_scorer(self.scorer)
        preprocessing_for(self.analyzer, UNDETERMINED)
        if self.k != "auto":
            check_k(self.k)
        if update and hasattr(self, "scorer_"):
            self._own_tally()

    def _own_tally(self) -> Tally:
        if self._model.tally is None:
            raise HeadselError(
                "the bundled model keeps no per-article counts, so it cannot be updated; "
                "train a model of your own"
            )
        return self._model.tally

    def _fit_tally(self, tally: Tally) -> Self:
        counts = Counts(tally, preprocessing_for(self.analyzer, language_of(tally.script)))
        scorer = make_scorer(self.scorer)
        scorer.fit(counts)
        return self._adopt(Model(scorer, counts.lexicon, HeadlineStyle.of(tally), tally, self.k))

    def _add_tally(self, added: Tally) -> Self:
        if not hasattr(self, "scorer_"):
            return self._fit_tally(added)
        old = self._model
        tally = Tally.merge([self._own_tally(), added])
        counts = Counts(tally, old.lexicon.preprocessing)
        scorer = copy.copy(old.scorer)  # a failure must leave this selector as it was
        scorer._update(counts)
        return self._adopt(Model(scorer, counts.lexicon, HeadlineStyle.of(tally), tally, self.k))

    def _adopt(self, model: Model) -> Self:
        self.k_ = model.style.usual_length if model.k == "auto" else check_k(model.k)
        self._model, self.scorer_ = model, model.scorer
        self.language_ = model.lexicon.preprocessing.language
        self.n_articles_ = model.lexicon.n_articles
        self._foreign_scripts: set[str] = set()
        return self

    def _resolve_k(self, k: int | str | None) -> int:
        check_is_fitted(self)
        if k is None:
            return self.k_
        return self._model.style.usual_length if k == "auto" else check_k(k)

    def _answer_all(
        self, answer: Answer[T], bodies: Iterable[str], k: int | str | None, workers: Workers
    ) -> list[T]:
        texts = as_texts(bodies, "bodies")
        batches = (texts[rows] for rows in batch_slices(texts))
        answers = self._answer_each(answer, batches, k, workers)
        return list(chain.from_iterable(track(answers, "Selecting", len(texts), size=len)))

    def _answer_each(
        self,
        answer: Answer[T],
        batches: Iterable[list[str]],
        k: int | str | None,
        workers: Workers,
    ) -> Iterator[list[T]]:
        """The answers for each batch of texts in turn, reading only a few batches ahead."""
        k, model = self._resolve_k(k), self._model._replace(tally=None)
        for answers, scripts in workers.map(answer_batch, batches, answer, model, k):
            self._note_scripts(scripts)
            yield answers

    def _note_scripts(self, scripts: Iterable[str]) -> None:
        """Say, once for each script, that the model has not learned it."""
        own = self._model.lexicon.script
        for script in scripts:
            if own and script not in {own, "", *self._foreign_scripts}:
                self._foreign_scripts.add(script)
                logging.getLogger(__name__).warning(
                    "this model learned from %s script, but an article is in %s script, so expect "
                    "poor words; train a model on such articles with `headsel train`",
                    own.title(),
                    script.title(),
                )
