"""Quality and diversity of several headlines per article, against several references.

Every figure is a function of statistics that add up over articles, so any can be resampled. A
run's statistics are an array of articles by headline positions by the fields below.
"""

from collections.abc import Callable, Mapping, Sequence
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

QUALITY = "bleu", "chrf", "rouge_l", "bertscore", "bartscore"
MEANS = tuple(f"mean_{name}" for name in QUALITY)  # over the positions, and not the first alone
DIVERSITY = "p_bleu", "p_bleu_characters"
FIGURES = *QUALITY, *MEANS, *DIVERSITY, "hmean", "hmean_paper_characters"
# The fields. A later position that an article lacks is all zeros, and a judge not asked is NaN.
# Only the first position has the article's diversity.
_ARTICLES, _ROUGE, _BERT, _BART, _SEVERAL, _CHARACTERS = range(6)
_PAIRS, _BLEU, _CHRF = slice(6, 16), slice(16, 26), slice(26, 44)
FIELDS = _CHRF.stop


def score_headlines(
    predictions: Headlines,
    references: Headlines,
    *,
    bertscore: PairScorer | None = None,
    bartscore: PairScorer | None = None,
) -> dict[str, Any]:
    """Score the first headlines, each position, their mean, and the diversity between positions.

    BLEU-4 (0 to 100) takes all references together, ROUGE-L is the mean over references, and chrF,
    BERTScore and BARTScore take the best one. An article with no headline scores as an empty one.
    A later position covers the articles that have one. A figure that does not apply is None.

    >>> headline = "rain shuts schools across the city"
    >>> scores = score_headlines([[headline, "trains run late"]], [[headline]])
    >>> scores["rouge_l"], scores["positions"][1]["rouge_l"], scores["p_bleu"]
    (1.0, 0.0, 0.0)
    """
    _check(predictions, references)
    marker = Marker(references, bertscore, bartscore)
    totals = marker.statistics(predictions, max(map(len, predictions))).sum(axis=0)[None]
    found = {"articles": len(references), **named(FIGURES, measure(totals[None])[0])}
    return found | by_position(totals) | {"bleu_signature": marker.signed["bleu"]}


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

    def statistics(self, run: Headlines, positions: int) -> Array:
        written = _written(run)
        fields = np.zeros((len(written), max(1, positions), FIELDS))
        for at in range(max(map(len, written))):
            column = [own[at] if at < len(own) else "" for own in written]
            fields[:, at, _BLEU] = ngrams.counts(self._bleu, column)
            fields[:, at, _CHRF] = ngrams.counts(self._chrf, column)
        for row, (texts, references) in enumerate(zip(written, self._references, strict=True)):
            fields[row, len(texts) :] = 0
            fields[row, : len(texts), _ARTICLES] = 1
            for at, text in enumerate(texts):
                fields[row, at, _ROUGE] = fmean(rouge_l(text, own) for own in references)
        present = fields[..., _ARTICLES] > 0
        for field, judge in self._judges.items():
            fields[present, field] = self._best_reference(judge, written) if judge else np.nan
        fields[:, 0] += _diversity(written)
        return fields

    def _best_reference(self, judge: PairScorer, written: Headlines) -> list[float]:
        """For each headline in turn, the best score against any reference."""
        articles = list(zip(written, self._references, strict=True))
        # One call, article by article, lets the judge read a reference once for all positions.
        pairs = [pair for texts, own in articles for pair in product(texts, own)]
        scores = iter(judge([text for text, _ in pairs], [reference for _, reference in pairs]))
        return [max([next(scores) for _ in own]) for texts, own in articles for _ in texts]


def measure(totals: Array, effective_order: bool = False) -> Array:
    """From draws by runs by positions by fields, to draws by `FIGURES`; NaN with no article.

    Each is a mean over the runs, but HMean, which is that of those means.
    """
    quality, first = _quality(totals, effective_order), totals[..., 0, :]
    several = first[..., _SEVERAL]
    # Without effective_order, identical headlines of three words would count as unrelated.
    words = np.where(several > 0.5, ngrams.bleu(first[..., _PAIRS], True) / 100, np.nan)
    diversity = np.stack([words, per(first[..., _CHARACTERS], several)], axis=-1).clip(max=1)
    runs = np.concatenate([quality[..., 0, :], _mean(quality, totals), diversity], axis=-1)
    found = dict(zip((*QUALITY, *MEANS, *DIVERSITY), runs.mean(axis=1).T, strict=True))
    return np.column_stack([*found.values(), *harmonic_means(found).values()])


def harmonic_means(found: Mapping[str, Array]) -> dict[str, Array]:
    """HMean of these figures' quality and diversity: ours, and as the DivHSK authors' code has it.

    Ours has both from 0 to 1. Theirs has BLEU to 100, and P-BLEU on characters.
    """
    both = {
        "hmean": (found["bleu"] / 100, 1 - found["p_bleu"]),
        "hmean_paper_characters": (found["bleu"], 1 - found["p_bleu_characters"]),
    }
    return {name: ratio(2 * one * other, one + other) for name, (one, other) in both.items()}


def by_position(totals: Array) -> dict[str, Any]:
    """From runs by positions by fields: the quality at each of the `positions`, and its `mean`."""
    quality = _quality(totals)
    positions = [
        {"articles": round(articles.mean()), **named(QUALITY, own[articles > 0].mean(axis=0))}
        for articles, own in zip(totals[..., _ARTICLES].T, quality.swapaxes(0, 1), strict=True)
        if articles.any()
    ]
    return {"positions": positions, "mean": named(QUALITY, _mean(quality, totals).mean(axis=0))}


def own_diversity(references: Headlines) -> dict[str, Any]:
    """The P-BLEU between the references of the articles that have several."""
    totals = _diversity(_written(references)).sum(axis=0)
    found = named(FIGURES, measure(totals[None, None, None])[0])
    return {"articles": int(totals[_SEVERAL]), **{name: found[name] for name in DIVERSITY}}


def named(names: Sequence[str], values: Array) -> dict[str, float | None]:
    return {n: None if np.isnan(v) else float(v) for n, v in zip(names, values, strict=True)}


def per(total: Array, count: Array) -> Array:
    """NaN where the count, a sum that may not be exact, is 0."""
    return total / np.where(count > 0.5, count, np.nan)


def _quality(totals: Array, effective_order: bool = False) -> Array:
    """With `QUALITY` in place of the fields."""
    articles = totals[..., [_ARTICLES]]
    both = ngrams.bleu(totals[..., _BLEU], effective_order), ngrams.chrf(totals[..., _CHRF])
    counted = np.where(articles > 0.5, np.stack(both, axis=-1), np.nan)
    return np.concatenate([counted, per(totals[..., [_ROUGE, _BERT, _BART]], articles)], axis=-1)


def _mean(quality: Array, totals: Array) -> Array:
    """Over the positions, each weighted by its articles."""
    articles = totals[..., [_ARTICLES]]
    return per(np.where(articles > 0.5, quality * articles, 0).sum(axis=-2), articles.sum(axis=-2))


def _written(run: Headlines) -> Headlines:
    """Each article's first text, or an empty one, and then those that are not blank."""
    shown = ([visible(text) for text in own] or [""] for own in run)
    return [[first, *filter(str.strip, rest)] for first, *rest in shown]


def _diversity(written: Headlines) -> Array:
    """Articles by fields, with only those filled that hold its headlines against each other."""
    fields = np.zeros((len(written), FIELDS))
    words = ngrams.metric("BLEU")
    # As the authors' code has it: each headline against the rest, on character n-grams.
    characters = ngrams.metric("BLEU", tokenize="char", smooth_method="add-k", effective_order=True)
    for own, article in zip(fields, written, strict=True):
        if len(texts := [text for text in article if text.strip()]) < 2:
            continue
        ones, others = zip(*permutations(texts, 2), strict=True)
        own[_SEVERAL], own[_PAIRS] = 1, ngrams.counts(words, ones, others).sum(axis=0)
        texts = [text.replace(" ", "␣") for text in texts]  # spaces count as characters
        own[_CHARACTERS] = fmean(
            characters.sentence_score(text, texts[:i] + texts[i + 1 :]).score / 100
            for i, text in enumerate(texts)
        )
    return fields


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
