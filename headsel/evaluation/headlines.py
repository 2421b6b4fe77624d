"""Quality and diversity of several headlines per article, against several references."""

from collections.abc import Callable, Sequence
from itertools import permutations, product, zip_longest
from statistics import fmean, stdev
from typing import Any

from headsel.errors import HeadselError
from headsel.evaluation.metrics import rouge_l

Headlines = Sequence[Sequence[str]]  # per article
# Scores each prediction against the reference beside it; higher is better.
PairScorer = Callable[[Sequence[str], Sequence[str]], list[float]]


def score_headlines(
    predictions: Headlines,
    references: Headlines,
    *,
    bertscore: PairScorer | None = None,
    bartscore: PairScorer | None = None,
) -> dict[str, Any]:
    """Score each headline position, their mean, and the diversity between positions.

    BLEU-4 (0 to 100) takes all references together, ROUGE-L is the mean over references, and
    BERTScore and BARTScore take the best one. A missing headline counts as an empty one. A figure
    that does not apply is None.

    >>> headline = "rain shuts schools across the city"
    >>> scores = score_headlines([[headline, "trains run late"]], [[headline]])
    >>> [position["rouge_l"] for position in scores["positions"]], scores["p_bleu"]
    ([1.0, 0.0], 0.0)
    """
    _check(predictions, references)
    width = max(1, *map(len, predictions))
    columns = [[row[i] if i < len(row) else "" for row in predictions] for i in range(width)]
    p_bleu = pairwise_bleu(columns) if width > 1 else None
    bleu, streams = _bleu(), list(zip_longest(*references))
    rouge = [
        [
            fmean(rouge_l(text, reference) for reference in own)
            for text, own in zip(column, references, strict=True)
        ]
        for column in columns
    ]
    bert, bart = (_best_reference(judge, columns, references) for judge in (bertscore, bartscore))
    positions = [
        {
            "bleu": bleu.corpus_score(column, streams).score,
            "rouge_l": fmean(rouge[i]),
            "bertscore": bert[i],
            "bartscore": bart[i],
        }
        for i, column in enumerate(columns)
    ]
    figures = {name: [position[name] for position in positions] for name in positions[0]}
    mean = {name: None if None in own else fmean(own) for name, own in figures.items()}
    for row in [*positions, mean]:
        row |= harmonic_means(row["bleu"] or 0.0, p_bleu)
    by_article = [fmean(scores) for scores in zip(*rouge, strict=True)]
    return {
        "articles": len(predictions),
        "positions": positions,
        "mean": mean,
        "rouge_l_error": stdev(by_article) / len(by_article) ** 0.5 if by_article[1:] else None,
        "p_bleu": p_bleu,
        "p_bleu_characters": character_self_bleu(columns) if width > 1 else None,
        "bleu_signature": str(bleu.get_signature()),
    }


def pairwise_bleu(columns: Headlines) -> float:
    """P-BLEU: corpus BLEU of every headline against each other one of its article, from 0 to 1."""
    pairs = list(permutations(columns, 2))
    ones = [text for one, _ in pairs for text in one]
    others = [text for _, other in pairs for text in other]
    # Without effective_order, identical headlines of three words would count as wholly different.
    return min(1.0, _bleu(effective_order=True).corpus_score(ones, [others]).score / 100)


def character_self_bleu(columns: Headlines) -> float:
    """P-BLEU as the authors' code has it: each headline against the rest, on character n-grams."""
    bleu = _bleu(tokenize="char", smooth_method="add-k", effective_order=True)
    scores = []
    for article in zip(*columns, strict=True):
        texts = [text.replace(" ", "␣") for text in article]  # spaces count as characters
        for i, text in enumerate(texts):
            scores.append(bleu.sentence_score(text, texts[:i] + texts[i + 1 :]).score)
    return min(1.0, fmean(scores) / 100)


def harmonic_means(bleu: float, p_bleu: float | None) -> dict[str, float | None]:
    """HMean of quality and diversity: ours with both from 0 to 1, the paper's with BLEU to 100.

    >>> harmonic_means(bleu=50, p_bleu=0.5)
    {'hmean': 0.5, 'hmean_paper': 0.9900990099009901}
    """
    if p_bleu is None:
        return {"hmean": None, "hmean_paper": None}
    diversity = 1 - p_bleu
    return {
        name: 2 * quality * diversity / (quality + diversity) if quality else 0.0
        for name, quality in (("hmean", bleu / 100), ("hmean_paper", bleu))
    }


def _bleu(**options: Any) -> Any:
    from sacrebleu.metrics.bleu import BLEU  # slow to import, and picking words never needs it

    return BLEU(**options)


def _best_reference(
    scorer: PairScorer | None, columns: Headlines, references: Headlines
) -> Sequence[float | None]:
    """For each position, the mean over articles of the best score against any reference."""
    if scorer is None:
        return [None] * len(columns)
    articles = list(zip(zip(*columns, strict=True), references, strict=True))
    # One call, article by article, lets the scorer read a reference once for all positions.
    pairs = [pair for headlines, own in articles for pair in product(headlines, own)]
    scores = iter(scorer([text for text, _ in pairs], [reference for _, reference in pairs]))
    best = [[max([next(scores) for _ in own]) for _ in headlines] for headlines, own in articles]
    return [fmean(position) for position in zip(*best, strict=True)]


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
