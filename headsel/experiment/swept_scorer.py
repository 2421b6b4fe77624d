"""How a sweep runs a scorer: as the "after" rows of `compare` do."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from headsel.corpora import Corpus
from headsel.counting.shards import tally_texts
from headsel.errors import HeadselError
from headsel.evaluation.seen import learners_of, seen_by
from headsel.evaluation.signature import version_of
from headsel.experiment.design import describe_scorer
from headsel.experiment.points import identify
from headsel.experiment.trial import Trial, tokenise
from headsel.generation.leaks import Seen
from headsel.scorers import Scorer
from headsel.scorers.picking import check_k
from headsel.scorers.registry import make_scorer, methods_in
from headsel.text.analyzer import Analyzer, preprocessing_for
from headsel.text.language import detect_language
from headsel.text.tokens import Tokens


class SweptScorer:
    metric, validates = "exact F1", False
    libraries: tuple[str, ...] = ("numpy", "scipy")

    def __init__(
        self, scorer: str | Scorer, k: int | str = "auto", analyzer: Analyzer | None = None
    ) -> None:
        self._scorer, self._k, self._analyzer = make_scorer(scorer), k, analyzer
        self.name = describe_scorer(self._scorer)

    def distinct(self, corpus: Corpus) -> Corpus:
        return corpus.deduplicated()

    def prepare(self, train: Corpus, dev: Corpus | None) -> dict[str, object]:
        self._auto_k = max(1, int(len(Tokens(train.headlines)) / len(train) + 0.5))
        self._preprocessing = preprocessing_for(self._analyzer, detect_language(train.bodies))
        fixed = {"k": self.at({})[1], **self._preprocessing.describe()}
        return fixed | {"xgboost": version_of("xgboost-cpu", "xgboost")}

    def at(self, settings: Mapping[str, Any]) -> tuple[Scorer, int]:
        own = {"alpha" if name == "α" else name: value for name, value in settings.items()}
        k, known = own.pop("k", self._k), self._scorer.get_params()
        if unknown := sorted(own.keys() - known.keys()):
            names = ", ".join([*known, "k", "size"])
            raise HeadselError(f"{self.name} has no setting {unknown[0]!r}; choose from {names}")
        scorer = make_scorer(self._scorer).set_params(**own)
        return scorer, self._auto_k if k == "auto" else check_k(k)

    def identify(self, point: tuple[Scorer, int]) -> object:
        return identify(point[0]), point[1], identify(getattr(self._analyzer, "stemmer", None))

    def seen(self, bodies: Sequence[str]) -> Seen:
        return {each: seen_by(each, bodies) for each in learners_of(methods_in([self._scorer]))}

    def run(
        self, point: tuple[Scorer, int], splits: Sequence[tuple[Corpus, Corpus]]
    ) -> tuple[list[float], dict[str, float]]:
        parts = []
        for train, held in splits:
            tally, scorer = tally_texts(train.bodies, train.headlines), make_scorer(point[0])
            tokens = tokenise(held.bodies)
            trial = Trial(tally, tokens, held.headlines, self._preprocessing, point[1])
            scorer.fit(trial.counts)
            parts.append(trial.mark(scorer).exact)
        precision, recall, f1 = np.concatenate(parts).T
        return f1.tolist(), {"precision": float(precision.mean()), "recall": float(recall.mean())}
