"""Several headline generators on the same articles, beside the opening words."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from headsel import __version__
from headsel.corpora import Corpus, load_corpus
from headsel.corpora.loading import Source
from headsel.errors import HeadselError
from headsel.evaluation import Predictions
from headsel.evaluation.headlines import Headlines, Marker, PairScorer
from headsel.evaluation.signature import digest_texts
from headsel.evaluation.statistics import check_seed
from headsel.experiment.evaluation import library_versions
from headsel.generation import Generator, make_generator
from headsel.generation.leaks import SeenIds, seen_ids
from headsel.output.headlines import Entry, GeneratorComparison

Run: TypeAlias = str | Generator | Predictions
_OPENING = "opening"


def compare_generators(
    systems: Sequence[str] | Mapping[str, Run | Sequence[Run]],
    corpus: Source,
    *,
    baseline: str = _OPENING,
    seed: int = 0,
    bertscore: PairScorer | None = None,
    bartscore: PairScorer | None = None,
    about: Mapping[str, object] | None = None,
) -> GeneratorComparison:
    """Score each system on all of `corpus`, against all its references.

    Args:
        systems: generators' names, or by label a name, a generator or predictions. A list of
            those under one label is that system's runs, such as one for each seed.
        baseline: the label that the others are tested against.
        seed: for the intervals and tests.
        about: anything else that the signature should say.
    """
    seed, articles = check_seed(seed), load_corpus(corpus)
    if isinstance(systems, str):
        raise HeadselError(f"systems must be a list; for one, pass [{systems!r}]")
    if not isinstance(systems, Mapping):
        if not all(isinstance(name, str) for name in systems):
            raise HeadselError('give each generator or predictions a label: {"mine": generator}')
        systems = {name: name for name in systems}
    labelled = {_OPENING: _OPENING, **systems}
    if baseline not in labelled:
        raise HeadselError(f"the baseline {baseline!r} is not one of {', '.join(labelled)}")
    # A bad file or a mistyped name should not cost an earlier model's minutes.
    ready = {label: _prepare(label, runs, articles) for label, runs in labelled.items()}
    marker = Marker(articles.references, bertscore, bartscore)
    entries = {label: _enter(runs, articles, marker) for label, runs in ready.items()}

    parts = [bertscore, bartscore, *(run for runs in ready.values() for run in runs)]
    libraries = [name for part in parts for name in getattr(part, "libraries", ())]
    written = (own for entry in entries.values() for run in entry.runs for own in run)
    signed = {
        "corpus": articles.label,
        **(about or {}),
        "articles": len(articles),
        **_merged([entries[label].settings for label in systems]),
        **marker.signed,
        "data": digest_texts([*map("\n".join, articles.references), *articles.bodies]),
        "output": digest_texts(map("\n".join, written)),
        "resampling": seed,
        "headsel": __version__,
        **library_versions("regex", *libraries),
    }
    added = None if _OPENING in systems else _OPENING
    return GeneratorComparison(articles, entries, baseline, added, seed, signed)


def _prepare(label: str, given: Any, articles: Corpus) -> list[Generator | Predictions]:
    runs: list[Generator | Predictions] = []
    for run in given if isinstance(given, list | tuple) and given else [given]:
        if isinstance(run, str | Generator):
            runs.append(make_generator(run) if isinstance(run, str) else run)
        elif not isinstance(run, Predictions):
            raise HeadselError(f"{label} must be a generator, its name, or Predictions")
        elif not run.are_headlines:
            raise HeadselError(f"{run.source} gives words, not headlines")
        else:
            runs.append(run.aligned(articles.ids, []))
    return runs


def _enter(runs: list[Generator | Predictions], articles: Corpus, marker: Marker) -> Entry:
    written: list[Headlines] = []
    seen: SeenIds = {}
    settings = []
    for run in runs:
        if isinstance(run, Predictions):
            written.append(run.texts)
            continue
        generator = copy.copy(run)  # weights that it loads on demand go with the copy
        output = Predictions(generator.generate(articles.bodies), source=type(run).__name__)
        written.append(output.aligned(articles.ids, []).texts)
        settings.append(generator.describe())
        for learner, ids in seen_ids(generator.seen(articles.bodies), articles.ids).items():
            earlier = seen.get(learner, [])
            both = [*dict.fromkeys([*(earlier or ()), *(ids or ())])]
            seen[learner] = both or (None if ids is None or earlier is None else [])
    return Entry(written, marker.statistics(written), seen, _merged(settings))


def _merged(settings: Sequence[Mapping[str, object]]) -> dict[str, object]:
    """A setting in which they differ lists all its values."""
    merged: dict[str, object] = {}
    for key in dict.fromkeys(key for own in settings for key in own):
        values = {str(own[key]): own[key] for own in settings if key in own}
        value, *others = values.values()
        is_plain = value is None or isinstance(value, int | float)
        merged[key] = value if is_plain and not others else "/".join(values)
    return merged
