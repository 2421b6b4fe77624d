"""What an experiment runs on, settled before any scorer is fitted."""

import copy
import logging
import random
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import compress
from typing import Self, TypeAlias, TypeVar

import numpy as np

from headsel.common.progress import track
from headsel.corpora import Corpus, load_corpus
from headsel.corpora.loading import Source
from headsel.corpora.named import NAMED_CORPORA
from headsel.counting.style import HeadlineStyle
from headsel.errors import HeadselError
from headsel.evaluation.seen import LEARNERS, seen_by
from headsel.evaluation.signature import digest, digest_texts, sign, versions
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
Scorers: TypeAlias = Iterable[_Named] | Mapping[str, _Named] | Scorer | HeadlineSelector
T = TypeVar("T")
logger = logging.getLogger(__name__)


class Design:
    """Which articles train and which test, and how many words are picked.

    Attributes:
        whole: what the test articles are taken from.
        train, tested: with `folds`, each is the whole.
        split: "given", "fixed", "random" or "5-folds".
    """

    def __init__(
        self,
        train: Source,
        test: "Source | None",
        folds: int | None,
        k: int | str,
        strip_tags: bool,
        seed: int,
        overlap: float = 0.0,
    ) -> None:
        if test is not None and folds is not None:
            raise HeadselError("give a test set or a number of folds, not both")
        if folds is not None and (not isinstance(folds, int) or folds < 2):
            raise HeadselError(f"folds must be a whole number from 2 up; got {folds!r}")
        if not 0 <= overlap <= 1:
            raise HeadselError(f"overlap is a share from 0 to 1, such as 0.4; got {overlap!r}")
        self.folds, self.overlap, self.given_k = folds, overlap, None if k == "auto" else check_k(k)
        self._strip_tags, self.duplicates, self.split = strip_tags, 0, "given"

        self.train = prepare(train, strip_tags)
        if test is not None:
            self.whole = self.tested = prepare(test, strip_tags)
            if _has_users_test_part(self.train):
                self.train = self.train.split()[0]
            if _has_users_test_part(self.whole):
                self.tested = _given_part(self.whole, "test")
        else:
            self.whole = self.tested = self.train.deduplicated()
            self.train, self.duplicates = self.whole, len(self.train) - len(self.whole)
            if self.duplicates:
                logger.warning("dropped duplicate articles before splitting: %d", self.duplicates)
            if folds and _has_users_test_part(self.whole):
                logger.warning("the folds ignore the corpus's split, and train on its test part")
            self.split = "fixed" if self.whole.has_fixed_split else "random"
            self.split = f"{folds}-folds" if folds else self.split
        self._draw(seed)

    def with_seed(self, seed: int) -> Self:
        return copy.copy(self)._draw(seed)

    def _draw(self, seed: int) -> Self:
        self.seed = check_seed(seed)
        if self.split in ("fixed", "random"):
            self.train, self.tested = self.whole.split(self.seed)
        self.k = self.given_k or usual_length(self.train)
        return self

    def splits(self) -> Iterator[tuple[Corpus, Corpus]]:
        """Each (train, test), with the `overlap` share of test copied into train."""
        generator = random.Random(self.seed)
        pairs = self.train.folds(self.folds) if self.folds else [(self.train, self.tested)]
        for train, test in track(pairs, "Folds", total=self.folds or 1):
            rows = shuffled(range(len(test)), generator)
            leaked = test.take(sorted(rows[: round(self.overlap * len(test))]))
            headlines, bodies = train.headlines + leaked.headlines, train.bodies + leaked.bodies
            yield Corpus(headlines=headlines, bodies=bodies) if len(leaked) else train, test

    def leaks(self, fits: Fits) -> tuple[list[str], dict[str, list[str]]]:
        """The test articles that these scorers saw before any training: as notes, and by id."""
        tested, seen = self.tested, dict[str, list[str]]()
        for learner in fits.learners or ["tuning"]:
            if ids := list(compress(tested.ids, seen_by(learner, tested.bodies))):
                seen[learner] = ids
        leaks = [
            f"Not held out: {LEARNERS[learner]} {len(ids):,} of the {len(tested):,} test articles."
            for learner, ids in seen.items()
        ]
        return leaks, seen

    def setup(
        self, preprocessing: Preprocessing, scorers: Mapping[str, Scorer], fits: Fits, **more: str
    ) -> Setup:
        """The signature takes those of `more` that are not empty."""
        train, tested = self.train, self.tested
        name = ", tested on ".join(dict.fromkeys([train.label, tested.label]))
        sizes = f"{self.folds} folds of" if self.folds else f"{len(train):,} training and"
        sizes += f" {len(tested):,} {'articles' if self.folds else 'test articles'}"
        signature = sign(
            corpus=train.name,
            data=digest(train) + ("" if self.folds else f"+{digest(tested)}"),
            split=self.split,
            k=self.k,
            **preprocessing.describe(),
            tags="stripped" if self._strip_tags else "kept",
            overlap=f"{self.overlap:g}",
            seed=self.seed,
            scorers=",".join(map(describe_scorer, scorers.values())),
            **{name: value for name, value in {"chosen": fits.chosen, **more}.items() if value},
            **versions(preprocessing, fits.methods),
        )
        return Setup(
            [train, tested], f"{name}: {sizes}, k = {self.k}", signature, *self.leaks(fits)
        )


def _has_users_test_part(corpus: Corpus) -> bool:
    return "test" in corpus.parts and corpus.name not in NAMED_CORPORA


def _given_part(corpus: Corpus, name: str) -> Corpus:
    return corpus.take(row for row, part in enumerate(corpus.parts) if part == name)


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
    if split not in ("all", "train", "dev", "test"):
        raise HeadselError(f"split must be all, train, dev or test; got {split!r}")
    if is_given := split in ("dev", "test") and split in corpus.parts:
        corpus = _given_part(corpus, split)
    part = merge_references(as_stories(corpus))
    if split != "all":
        part = part.deduplicated()
    if split != "all" and not is_given:
        part = part.split_with_dev(seed)[1] if split == "dev" else part.split(seed)[split == "test"]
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
    groups: dict[str, list[int]] = {}
    for row, body in enumerate(corpus.bodies):
        key = digest_texts([" ".join(body.split()), *corpus.parts[row : row + 1]], digits=32)
        groups.setdefault(key, []).append(row)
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
    if isinstance(scorers, str):
        raise HeadselError(f"scorers must be a list; for one, pass [{scorers!r}]")
    if isinstance(scorers, Mapping):
        labelled = {str(label): make_scorer(_own(scorer)) for label, scorer in scorers.items()}
    else:
        given = list(map(_own, scorers if isinstance(scorers, Iterable) else [scorers]))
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
    if not isinstance(given, HeadlineSelector):
        return given
    if given.k != "auto" or given.analyzer is not None:
        logger.warning("only a selector's scorer is compared: give k and analyzer for all rows")
    return given.scorer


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
