"""One system against a corpus's real headlines, by the rules of `compare`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from headsel.common.notices import Notice, Notify, log
from headsel.corpora import load_corpus
from headsel.corpora.loading import Source
from headsel.errors import HeadselError
from headsel.evaluation import Predictions
from headsel.evaluation.signature import digest, digest_texts, sign, version_of, versions
from headsel.evaluation.statistics import check_seed
from headsel.experiment.design import describe_scorer
from headsel.generation import Generator, make_generator
from headsel.generation.leaks import SeenIds, seen_by_selector, seen_ids
from headsel.output.evaluation import Evaluation
from headsel.scorers.picking import check_count
from headsel.scorers.registry import registry_name
from headsel.selector import HeadlineSelector
from headsel.text.analyzer import Analyzer, preprocessing_for
from headsel.text.language import detect_language
from headsel.text.words import find_words, fold_all, folded_words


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
    settings: dict[str, Any] = {}
    seen: SeenIds = {}
    method = None

    if isinstance(system, HeadlineSelector):
        picks = system.select(articles.bodies, k)
        model, settings["model"] = system.model_, describe_scorer(system.scorer_)
        k, name = model.resolve_k(k), name or settings["model"]
        texts = [[" ".join(item.word for item in words)] for words in picks]
        given = Predictions(texts, are_headlines=False, source=name)
        preprocessing = model.lexicon.preprocessing
        if analyzer is not None:
            preprocessing = preprocessing_for(analyzer, preprocessing.language)
        seen = seen_ids(seen_by_selector(system, articles.bodies), articles.ids)
        method = registry_name(system.scorer_)
        if near_copies := seen.get("training"):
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
            seen = seen_ids(system.seen(articles.bodies), articles.ids)
            settings |= library_versions(*system.libraries)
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
        **versions(preprocessing, [method]),
    )
    which = "all" if split == "all" else f"the {split} split,"
    title = f"{name or given.source} on {articles.label}: {which} {len(articles):,} articles"
    return Evaluation(title, articles, given, preprocessing, seed, signature, seen)


def library_versions(*libraries: str) -> dict[str, str]:
    """For a signature. XGBoost is published under two names."""
    return {name: version_of(name, f"{name}-cpu") for name in libraries}


def _first_words(text: str, k: int) -> str:
    found, seen = find_words(text), set()
    for (_, _, end), word in zip(found, fold_all([word for word, _, _ in found]), strict=True):
        seen.add(word)
        if len(seen) == k:
            return text[:end]
    return text
