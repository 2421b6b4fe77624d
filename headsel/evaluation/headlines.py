"""Quality and diversity of several headlines per article, against several references.

Every figure is a function of statistics that add up over articles, so any can be resampled. A
system's statistics are an array of articles by runs by headline positions by the fields below.
"""

from collections.abc import Callable, Sequence
from itertools import permutations, product
from statistics import fmean
from typing import Any

import numpy as np

from headsel.common.arrays import Array, ratio
from headsel.errors import HeadselError
from headsel.evaluation import ngrams
from headsel.evaluation.metrics import rouge_l, visible

Headlines = Sequence[Sequence[str]]  # per article
# Scores each prediction against the reference beside it; higher is better.
PairScorer = Callable[[Sequence[str], Sequence[str]], list[float]]

DIVERSITY = "p_bleu", "p_bleu_characters"
# The fields. One that does not apply is NaN, and each position repeats its article's diversity.
_ARTICLES, _ROUGE, _BERT, _BART, _CHARACTERS = range(5)
_PAIRS, _BLEU, _CHRF = slice(5, 15), slice(15, 25), slice(25, 43)


def score_headlines(
    predictions: Headlines,
    references: Headlines,
    *,
    bertscore: PairScorer | None = None,
    bartscore: PairScorer | None = None,
) -> dict[str, Any]:
    """Score each headline position, their mean, and the diversity between positions.

    BLEU-4 (0 to 100) takes all references together, ROUGE-L is the mean over references, and chrF,
    BERTScore and BARTScore take the best one. A missing headline counts as an empty one. A figure
    that does not apply is None.

    >>> headline = "rain shuts schools across the city"
    >>> scores = score_headlines([[headline, "trains run late"]], [[headline]])
    >>> [position["rouge_l"] for position in scores["positions"]], scores["p_bleu"]
    ([1.0, 0.0], 0.0)
    """
    _check(predictions, references)
    marker = Marker(references, bertscore, bartscore)
    return summarise(marker.statistics([predictions])) | {"bleu_signature": marker.signed["bleu"]}


class Marker:
    """References and judges, ready to score any number of systems against."""

    def __init__(
        self, references: Headlines, bertscore: PairScorer | None, bartscore: PairScorer | None
    ) -> None:
        _check(references, references)
        self._references = [list(map(visible, own)) for own in references]
        self._judges = {_BERT: bertscore, _BART: bartscore}
        self._bleu, self._chrf = (ngrams.metric(n, self._references) for n in ("BLEU", "CHRF"))
        self.signed = {
            "bleu": str(self._bleu.get_signature()),
            "chrf": str(self._chrf.get_signature()),
        }

    def statistics(self, runs: Sequence[Headlines]) -> Array:
        width = max(1, *(len(own) for run in runs for own in run))
        return np.stack([self._one_run(_columns(run, width)) for run in runs], axis=1)

    def _one_run(self, columns: Headlines) -> Array:
        fields = _diversity(columns)
        for at, column in enumerate(columns):
            fields[:, at, _BLEU] = ngrams.counts(self._bleu, column)
            fields[:, at, _CHRF] = ngrams.counts(self._chrf, column)
            fields[:, at, _ROUGE] = [
                fmean(rouge_l(text, reference) for reference in own)
                for text, own in zip(column, self._references, strict=True)
            ]
        for field, judge in self._judges.items():
            if judge is not None:
                fields[..., field] = _best_reference(judge, columns, self._references)
        return fields


def figures(totals: Array, effective_order: bool = False) -> dict[str, Array]:
    """Each figure as the mean over positions, from totals whose last axes are positions, fields."""
    first = totals[..., 0, :]
    means = (totals[..., : _PAIRS.start] / totals[..., [_ARTICLES]]).mean(axis=-2)
    bleu = ngrams.bleu(totals[..., _BLEU], effective_order).mean(axis=-1)
    characters = np.minimum(1, means[..., _CHARACTERS])
    # Without effective_order, identical headlines of three words would count as wholly different.
    words = np.minimum(1, ngrams.bleu(np.nan_to_num(first[..., _PAIRS]), True) / 100)
    words = np.where(np.isnan(characters), np.nan, words)
    return {
        "bleu": bleu,
        "rouge_l": means[..., _ROUGE],
        "bertscore": means[..., _BERT],
        "bartscore": means[..., _BART],
        **harmonic_means(bleu, words),
        "chrf": ngrams.chrf(totals[..., _CHRF]).mean(axis=-1),
        "hmean_paper_characters": harmonic_means(bleu, characters)["hmean_paper"],
        "p_bleu": words,
        "p_bleu_characters": characters,
    }


def summarise(statistics: Array) -> dict[str, Any]:
    """The figures of `score_headlines`, each the mean over runs."""
    totals, n = statistics.sum(axis=0), len(statistics)
    *positions, mean = (
        {name: number(runs.mean()) for name, runs in figures(part).items()}
        for part in [*np.split(totals, totals.shape[1], axis=1), totals]
    )
    by_article = statistics[..., _ROUGE].mean(axis=(1, 2))
    return {
        "articles": n,
        "positions": list(map(_quality, positions)),
        "mean": _quality(mean),
        "rouge_l_error": float(by_article.std(ddof=1)) / n**0.5 if n > 1 else None,
        **{name: mean[name] for name in DIVERSITY},
    }


def own_diversity(references: Headlines) -> dict[str, Any]:
    """The P-BLEU between the references of the articles that have several."""
    several = [own for own in references if len(own) > 1]
    if not several:
        return {"articles": 0, **dict.fromkeys(DIVERSITY)}
    groups = ([own for own in several if len(own) == n] for n in sorted({*map(len, several)}))
    totals = sum(_diversity(_columns(own, len(own[0])))[:, :1].sum(axis=0) for own in groups)
    found = figures(np.nan_to_num(totals)[None])
    return {"articles": len(several), **{name: number(found[name][0]) for name in DIVERSITY}}


def lacks_four_grams(statistics: Array) -> bool:
    """Whether some position shares no run of four words with its references, which sinks BLEU."""
    return not statistics[..., _BLEU][..., 5].sum(axis=0).all()


def harmonic_means(bleu: Array | float, p_bleu: Array | float) -> dict[str, Array]:
    """HMean of quality and diversity: ours with both from 0 to 1, the paper's with BLEU to 100.

    >>> [round(float(mean), 2) for mean in harmonic_means(bleu=50, p_bleu=0.5).values()]
    [0.5, 0.99]
    """
    diversity = 1 - p_bleu
    return {
        name: ratio(np.asarray(2 * quality * diversity), quality + diversity)
        for name, quality in (("hmean", bleu / 100), ("hmean_paper", bleu))
    }


def number(value: float) -> float | None:
    return None if np.isnan(value) else float(value)


def _quality(scores: dict[str, float | None]) -> dict[str, float | None]:
    return {name: value for name, value in scores.items() if name not in DIVERSITY}


def _columns(rows: Headlines, width: int) -> Headlines:
    return [[visible(row[at]) if at < len(row) else "" for row in rows] for at in range(width)]


def _diversity(columns: Headlines) -> Array:
    """Articles by positions by fields, with only those filled that need no reference."""
    fields = np.full((len(columns[0]), len(columns), _CHRF.stop), np.nan)
    fields[..., _ARTICLES] = 1
    if len(columns) > 1:
        held = [ngrams.metric("BLEU", [[text] for text in column]) for column in columns]
        pairs = permutations(range(len(columns)), 2)
        counts = [ngrams.counts(held[other], columns[one]) for one, other in pairs]
        fields[..., _PAIRS] = np.sum(counts, axis=0)[:, None]
        fields[..., _CHARACTERS] = _character_self_bleu(columns)[:, None]
    return fields


def _character_self_bleu(columns: Headlines) -> Array:
    """P-BLEU as the authors' code has it: each headline against the rest, on character n-grams."""
    bleu = ngrams.metric("BLEU", tokenize="char", smooth_method="add-k", effective_order=True)
    scores = []
    for article in zip(*columns, strict=True):
        texts = [text.replace(" ", "␣") for text in article]  # spaces count as characters
        for i, text in enumerate(texts):
            scores.append(bleu.sentence_score(text, texts[:i] + texts[i + 1 :]).score)
    return np.reshape(scores, (-1, len(columns))).mean(axis=1) / 100


def _best_reference(
    scorer: PairScorer, columns: Headlines, references: Headlines
) -> list[list[float]]:
    """For each article and position, the best score against any reference."""
    articles = list(zip(zip(*columns, strict=True), references, strict=True))
    # One call, article by article, lets the scorer read a reference once for all positions.
    pairs = [pair for headlines, own in articles for pair in product(headlines, own)]
    scores = iter(scorer([text for text, _ in pairs], [reference for _, reference in pairs]))
    return [[max([next(scores) for _ in own]) for _ in headlines] for headlines, own in articles]


def _check(predictions: Headlines, references: Headlines) -> None:
    if len(predictions) != len(references):
        raise HeadselError(
            f"There are predictions for {len(predictions)} articles, "
            f"but references for {len(references)}"
        )
    if any(isinstance(row, str) for row in [*predictions, *references]):
        raise HeadselError("Give a list of headlines for each article, not one string")
    if not references or not all(references):
        raise HeadselError("Scoring needs at least one article, and a reference for each")
