"""What an experiment runs on, settled before any scorer is fitted."""

import logging
import random
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import compress
from typing import Self, TypeAlias, TypeVar

import numpy as np

from headsel.common.arrays import Array
from headsel.corpora import Corpus, load_corpus
from headsel.corpora.loading import Source
from headsel.counting.style import HeadlineStyle
from headsel.errors import HeadselError
from headsel.evaluation.seen import learners_of, seen_by
from headsel.evaluation.signature import digest, sign, versions
from headsel.evaluation.statistics import check_seed
from headsel.experiment.result import Setup
from headsel.experiment.trials import Fits
from headsel.scorers import Scorer
from headsel.scorers.picking import check_count, check_k
from headsel.scorers.registry import make_scorer, registry_name
from headsel.selector import HeadlineSelector
from headsel.text.preprocessing import Preprocessing
from headsel.text.story import read_story
from headsel.text.tokens import Tokens, as_texts

_Named: TypeAlias = str | Scorer | HeadlineSelector
Scorers: TypeAlias = Iterable[_Named] | Mapping[str, _Named]
T = TypeVar("T")
SPLITS = "all", "train", "dev", "test"
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Design:
    """Which articles train and which test, and how many words are picked.

    `test` is None when `train` is to be cut into `folds`. `whole` is what the test
    articles were taken from.
    """

    train: Corpus
    test: Corpus | None
    folds: int | None
    split: str  # "given", "fixed", "random" or "5-folds"
    duplicates: int
    k: int
    overlap: float
    strip_tags: bool
    seed: int
    whole: Corpus
    k_is_auto: bool

    @classmethod
    def of(
        cls,
        train: Source,
        test: "Source | None",
        *,
        folds: int | None = None,
        k: int | str,
        overlap: float = 0.0,
        strip_tags: bool,
        seed: int,
    ) -> Self:
        seed, chosen_k = check_seed(seed), None if k == "auto" else check_k(k)
        if test is not None and folds is not None:
            raise HeadselError("give a test set or a number of folds, not both")
        if folds is not None and (not isinstance(folds, int) or folds < 2):
            raise HeadselError(f"folds must be a whole number from 2 up; got {folds!r}")
        if not 0 <= overlap <= 1:
            raise HeadselError(f"overlap is a share from 0 to 1, such as 0.4; got {overlap!r}")

        training, testing, duplicates = prepare(train, strip_tags), None, 0
        if test is not None:
            whole = testing = prepare(test, strip_tags)
            split = "given"
        else:
            whole = training.deduplicated()
            training, duplicates, split = whole, len(training) - len(whole), f"{folds}-folds"
            if duplicates:
                logger.warning("dropped duplicate articles before splitting: %d", duplicates)
            if folds is None:
                split = "fixed" if whole.has_fixed_split else "random"
                training, testing = whole.split(seed)
        settings = chosen_k or usual_length(training), overlap, strip_tags, seed
        return cls(training, testing, folds, split, duplicates, *settings, whole, not chosen_k)

    def with_seed(self, seed: int) -> Self:
        if self.split != "random" or seed == self.seed:
            return replace(self, seed=seed)
        train, test = self.whole.split(seed)
        k = usual_length(train) if self.k_is_auto else self.k
        return replace(self, train=train, test=test, k=k, seed=seed)

    def splits(self) -> Iterator[tuple[Corpus, Corpus]]:
        """Each (train, test), with the `overlap` share of test copied into train."""
        pairs = (
            self.train.folds(self.folds or 0) if self.test is None else [(self.train, self.test)]
        )
        generator = random.Random(self.seed)
        for train, test in pairs:
            rows = shuffled(range(len(test)), generator)
            leaked = test.take(sorted(rows[: round(self.overlap * len(test))]))
            headlines, bodies = train.headlines + leaked.headlines, train.bodies + leaked.bodies
            yield Corpus(headlines=headlines, bodies=bodies) if len(leaked) else train, test

    @property
    def tested(self) -> Corpus:
        """The articles that get scored."""
        return self.train if self.test is None else self.test

    @property
    def test_rows(self) -> list[Array]:
        """For each split, the places of its test articles in `tested`."""
        step = self.folds or 1
        return [np.arange(start, len(self.tested), step) for start in range(step)]

    def setup_for(self, methods: Iterable[str]) -> Setup:
        """With the test articles that these registered scorers saw before any training."""
        seen = {}
        for learner in learners_of(methods) or ["tuning"]:
            if ids := list(compress(self.tested.ids, seen_by(learner, self.tested.bodies))):
                seen[learner] = ids
        name = self.train.label
        if self.tested.label != name:
            name += f", tested on {self.tested.label}"
        if self.test is None:
            sizes = f"{self.folds} folds of {len(self.train):,} articles"
        else:
            sizes = f"{len(self.train):,} training and {len(self.test):,} test articles"
        return Setup(
            self.train.name,
            self.train.label,
            self.train.note,
            self.tested.note,
            f"{name}: {sizes}, k = {self.k}",
            self.k,
            len(self.tested),
            self.duplicates,
            self.overlap,
            self.split,
            self.seed,
            seen,
        )

    def signature(
        self, preprocessing: Preprocessing, scorers: Mapping[str, Scorer], fits: Fits, **more: str
    ) -> str:
        """Of the `more` fields, empty ones are left out."""
        more = {"chosen": fits.chosen, **more}
        return sign(
            corpus=self.train.name,
            data=digest(self.train) + ("" if self.test is None else f"+{digest(self.test)}"),
            split=self.split,
            k=self.k,
            **preprocessing.describe(),
            tags="stripped" if self.strip_tags else "kept",
            overlap=f"{self.overlap:g}",
            seed=self.seed,
            scorers=",".join(map(describe_scorer, scorers.values())),
            **{name: value for name, value in more.items() if value},
            **versions(preprocessing, fits.methods),
        )


def usual_length(corpus: Corpus) -> int:
    return HeadlineStyle(np.bincount(np.diff(Tokens(corpus.headlines).offsets))).usual_length


def prepare(source: Source, strip_tags: bool) -> Corpus:
    """A corpus in which every article has a headline and a body."""
    corpus = load_corpus(source)
    pairs = zip(
        as_texts(corpus.headlines, "headlines"), as_texts(corpus.bodies, "bodies"), strict=True
    )
    whole = [row for row, pair in enumerate(pairs) if all(map(str.strip, pair))]
    if not whole:
        raise HeadselError(f"{corpus.label} has no article with both a headline and a body")
    if skipped := len(corpus) - len(whole):
        logger.warning(
            "skipped %d of %d articles for having no headline or no body", skipped, len(corpus)
        )
        corpus = corpus.take(whole)
    return as_stories(corpus.without_tags() if strip_tags else corpus)


def as_stories(corpus: Corpus) -> Corpus:
    """With each body as its story, so that no system can score by copying a reference from it."""
    bodies = []
    for body, headline, references in zip(
        corpus.bodies, corpus.headlines, corpus.references, strict=True
    ):
        for each in dict.fromkeys([headline, *references]):
            body = read_story(body, each).text
        bodies.append(body)
    return replace(corpus, bodies=bodies)


def part_of(corpus: Corpus, split: str, seed: int = 0, limit: int | None = None) -> Corpus:
    """The first `limit` articles of a part, each with all its references.

    "train" and "test" are those of `compare`, and "dev" is what a neural model sets aside of train.
    """
    if split not in SPLITS:
        raise HeadselError(f"split must be all, train, dev or test; got {split!r}")
    part = merge_references(as_stories(corpus))
    if split == "dev":
        part = part.deduplicated().split_with_dev(seed)[1]
    elif split != "all":
        part = part.deduplicated().split(seed)[split == "test"]
    return first_articles(part, limit)


def first_articles(corpus: Corpus, limit: int | None) -> Corpus:
    if limit is None:
        return corpus
    return corpus.take(range(len(corpus))[: check_count(limit, "limit")])


def merge_references(corpus: Corpus) -> Corpus:
    """Make a part's rows with one body one article with several references, in their order.

    >>> rows = Corpus(bodies=["Wet.", "Hot.", "Wet."], headlines=["Rain", "Heat", "Showers"])
    >>> merge_references(rows).references
    [('Rain', 'Showers'), ('Heat',)]
    """
    groups: dict[tuple[str, ...], list[int]] = {}
    for row, body in enumerate(corpus.bodies):
        groups.setdefault((" ".join(body.split()), *corpus.parts[row : row + 1]), []).append(row)
    references = [
        tuple(dict.fromkeys(headline for row in rows for headline in corpus.references[row]))
        for rows in groups.values()
    ]
    return replace(corpus.take(rows[0] for rows in groups.values()), references=references)


def shuffled(items: Iterable[T], generator: random.Random) -> list[T]:
    """Only `random()` is promised to repeat across Python versions."""
    return sorted(items, key=lambda _: generator.random())


def label_scorers(scorers: Scorers) -> dict[str, Scorer]:
    """Unfitted scorers by label. Two settings of one method are told apart by their parameters."""
    if isinstance(scorers, str | Scorer | HeadlineSelector):
        raise HeadselError(f"scorers must be a list; for one, pass [{scorers!r}]")
    if isinstance(scorers, Mapping):
        labelled = {str(label): make_scorer(_own(scorer)) for label, scorer in scorers.items()}
    else:
        given = list(map(_own, scorers))
        made = list(map(make_scorer, given))
        names = [registry_name(scorer) or type(scorer).__name__ for scorer in made]
        labelled = {}
        for text, name, scorer in zip(given, names, made, strict=True):
            plain = names.count(name) == 1 and not (isinstance(text, str) and "(" in text)
            label = name if plain else describe_scorer(scorer)
            if type(labelled.get(label, scorer)) is not type(scorer):
                label = f"{type(scorer).__module__}:{label}"
            labelled[label] = scorer
    if not labelled:
        raise HeadselError("give at least one scorer")
    return labelled


def _own(given: _Named) -> str | Scorer:
    """A selector, such as the best of a grid search, stands for its scorer."""
    return given.scorer if isinstance(given, HeadlineSelector) else given


def find_label(name: str, labels: Iterable[str]) -> str:
    """The label that a user means, who may leave out its settings or add its module."""
    labels, wanted = list(labels), _plain(name)
    bare = re.sub(r"^[\w.]+:", "", wanted)
    for found in (
        [label for label in labels if label == name],
        [label for label in labels if _plain(label) in (wanted, bare)],
        [label for label in labels if _plain(label).partition("(")[0] == bare],
    ):
        if len(found) == 1:
            return found[0]
    raise HeadselError(f"the baseline must be one of the rows, {', '.join(labels)}; got {name!r}")


def _plain(label: object) -> str:
    return "".join(str(label).lower().split())


def describe_scorer(scorer: Scorer) -> str:
    """Its name, with any parameters that are not the defaults: "lm(alpha=2)"."""
    kind, _, parameters = "".join(repr(scorer).split()).partition("(")
    return (registry_name(scorer) or kind) + ("" if parameters == ")" else f"({parameters}")
