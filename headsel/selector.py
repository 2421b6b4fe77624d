"""An analyzer and a scorer, joined into one estimator."""

import copy
import logging
from collections.abc import Iterable, Iterator
from importlib.resources import as_file, files
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.utils.validation import check_is_fitted

from headsel.arrays import blocks
from headsel.counting import Batch, Counts
from headsel.counting.shards import tally_texts
from headsel.counting.style import HeadlineStyle
from headsel.counting.tally import Tally, training_pairs
from headsel.errors import HeadselError
from headsel.evaluation import score_words
from headsel.progress import track
from headsel.scorers import Scorer, make_scorer
from headsel.selection import Word, check_k, to_words
from headsel.storage.model import Model, load_model, save_model
from headsel.text.analyzer import Analyzer, settle
from headsel.text.language import language_code, language_of, main_script
from headsel.text.tokens import Tokens, as_texts

_BATCH_CHARACTERS = 2_000_000


class HeadlineSelector(BaseEstimator):
    """Learns from articles and their headlines, then picks headline words for new articles.

    Args:
        scorer: a name such as "lm", or a `Scorer`.
        analyzer: the language, stop list and stemmer. By default they follow the training script.
        k: how many words to pick; "auto" is the mean length of a training headline.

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

    def fit(self, bodies: Iterable[str], headlines: Iterable[str]) -> Self:
        """Learn from these articles alone."""
        make_scorer(self.scorer)  # a wrong name should fail before the counting
        return self._fit_tally(tally_texts(*training_pairs(bodies, headlines)))

    def partial_fit(self, bodies: Iterable[str], headlines: Iterable[str]) -> Self:
        """Add articles, giving the counts that one `fit` on all of them would.

        The language, stop list and stemmer stay as they are, and so do a ranker's trees.
        """
        return self._add_tally(tally_texts(*training_pairs(bodies, headlines)))

    def select(
        self, bodies: Iterable[str], k: int | str | None = None, *, explain: bool = False
    ) -> list[list[Word]]:
        """For each article its best `k` words, best first; with `explain`, their reasons too."""
        selected = []
        for batch in self._batches(bodies, k):
            if explain:
                selected += to_words(batch, *self.scorer_._pick_and_explain(batch))
            else:
                selected += to_words(batch, self.scorer_._pick(batch))
        return selected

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

    def _fit_tally(self, tally: Tally) -> Self:
        counts = Counts(tally, settle(self.analyzer, language_of(tally.script)))
        scorer = make_scorer(self.scorer)
        scorer.fit(counts)
        return self._adopt(Model(scorer, counts.lexicon, HeadlineStyle.of(tally), tally, self.k))

    def _add_tally(self, added: Tally) -> Self:
        if not hasattr(self, "scorer_"):
            return self._fit_tally(added)
        old = self._model
        if old.tally is None:
            raise HeadselError(
                "the bundled model keeps no per-article counts, so it cannot be updated; "
                "train a model of your own"
            )
        tally = Tally.merge([old.tally, added])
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

    def _batches(self, bodies: Iterable[str], k: int | str | None) -> Iterator[Batch]:
        check_is_fitted(self)
        texts = as_texts(bodies, "bodies")
        k = self._model.style.usual_length if k == "auto" else self.k_ if k is None else check_k(k)
        sizes = np.array([len(text) + 1 for text in texts], dtype=np.int64)
        for rows in track(list(blocks(sizes, _BATCH_CHARACTERS)), "Selecting"):
            tokens = Tokens(texts[rows])
            self._note_foreign_scripts(tokens)
            yield Batch(tokens, self._model.lexicon, k)

    def _note_foreign_scripts(self, tokens: Tokens) -> None:
        """Say, once for each script, that the model has not learned it."""
        own = self._model.lexicon.script
        for start, end in zip(tokens.offsets[:-1], tokens.offsets[1:], strict=True):
            spread = tokens.ids[start : end : max(1, (end - start) // 9)].tolist()
            script = main_script((tokens.words[word], 1) for word in spread)
            if own and script not in {own, "", *self._foreign_scripts}:
                self._foreign_scripts.add(script)
                logging.getLogger(__name__).warning(
                    "this model learned from %s script, but an article is in %s script, so expect "
                    "poor words; train a model on such articles with `headsel train`",
                    own.title(),
                    script.title(),
                )
