"""Scorers × preprocessing × splits: every system's marks on every test article."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from headsel.common.arrays import Array
from headsel.common.progress import track
from headsel.corpora import Corpus
from headsel.counting.shards import tally_texts
from headsel.evaluation import Scores
from headsel.evaluation.copies import CopyFinder
from headsel.evaluation.references import Marks
from headsel.experiment.design import Design
from headsel.experiment.fits import Fits
from headsel.experiment.trial import Trial, tokenise
from headsel.output.records import Example
from headsel.scorers import Scorer
from headsel.scorers.registry import make_scorer
from headsel.text.analyzer import Analyzer, preprocessing_for
from headsel.text.preprocessing import Preprocessing

Run = tuple[str, str]  # a system's label, and "before" or "after"
_EXAMPLES = 8


class Marking:
    """Fits and marks the scorers, and marks the words that other systems gave `design.tested`.

    Attributes:
        marks: of each system before and after preprocessing, with the articles split by split.
        preprocessing: that of "after".
    """

    def __init__(
        self,
        design: Design,
        scorers: Mapping[str, Scorer],
        given: Mapping[str, Sequence[list[str]]],
        analyzer: Analyzer | None,
    ) -> None:
        self.near_copies: list[str] = []
        self.examples: list[Example] = []
        self.fits, self._scorers = Fits(), scorers
        self._parts: dict[Run, list[Marks]] = defaultdict(list)
        stages: dict[str, Preprocessing] = {}
        ceilings: dict[str, list[Array]] = defaultdict(list)

        splits = zip(design.splits(), design.test_rows, strict=True)
        for (train, test), rows in track(splits, "Folds", total=design.folds or 1):
            tally, tokens = tally_texts(train.bodies, train.headlines), tokenise(test.bodies)
            copied = np.concatenate(list(map(CopyFinder(tally).find, tokens)))
            self.near_copies += [test.ids[row] for row in np.flatnonzero(copied)]
            stages = stages or _stages(preprocessing_for(analyzer, tally.language))
            drawn = _draw_examples(test, _EXAMPLES - len(self.examples), design.seed)
            self.examples += drawn.values()
            words = {name: [own[row] for row in rows] for name, own in given.items()}
            for when, preprocessing in stages.items():
                trial = Trial(tally, tokens, test.headlines, preprocessing, design.k)
                ceilings[when].append(trial.ceiling())
                self._mark(trial, when, words, drawn if when == list(stages)[-1] else {})

        stage_of = {"before": "before", "after": list(stages)[-1]}
        self.preprocessing = stages[stage_of["after"]]
        self.ceiling = {w: Scores.mean_of(np.concatenate(ceilings[s])) for w, s in stage_of.items()}
        self.marks = {
            (label, when): Marks(*np.concatenate(self._parts[label, stage], axis=1))
            for label in (*scorers, *given)
            for when, stage in stage_of.items()
        }

    def same_as(self, run: Run) -> Run:
        """The run whose words these are. Words that preprocessing can't change are tested once."""
        picks_anew = self.preprocessing.changes_words and run[0] in self._scorers
        return run if picks_anew else (run[0], "before")

    def exact_f1(self, when: str) -> dict[str, Array]:
        """Each system's, by article."""
        return {run[0]: own.exact[:, 2] for run, own in self.marks.items() if run[1] == when}

    def _mark(
        self, trial: Trial, when: str, given: dict[str, list[list[str]]], drawn: dict[int, Example]
    ) -> None:
        for label, unfitted in track(self._scorers.items(), f"Scoring {when} preprocessing"):
            scorer = make_scorer(unfitted)
            scorer.fit(trial.counts)
            self.fits.add(label, scorer, when)
            self._parts[label, when].append(trial.mark(scorer))
            if drawn:
                trial.illustrate(drawn, label, scorer)
        for name, words in given.items():
            self._parts[name, when].append(trial.references.mark(list(map(set, words))))
            for row, example in drawn.items():
                example.picks[name] = [(w, trial.references.match(row, w)) for w in words[row]]


def _stages(after: Preprocessing) -> dict[str, Preprocessing]:
    """Where preprocessing changes nothing, "after" is not run."""
    return {"before": Preprocessing(after.language)} | (
        {"after": after} if after.changes_words else {}
    )


def _draw_examples(test: Corpus, most: int, seed: int) -> dict[int, Example]:
    """By row. They are drawn before anything is scored, so that they flatter no method."""
    rows = sorted(random.Random(seed).sample(range(len(test)), min(most, len(test))))
    return {i: Example(test.ids[i], test.headlines[i], test.bodies[i], {}) for i in rows}
