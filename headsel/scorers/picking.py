"""From scores to the words that a user sees."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, issparse

from headsel.common.arrays import Array, keep_top, offsets_of, ranges, rows_of, take
from headsel.counting.batch import Batch
from headsel.errors import HeadselError
from headsel.scorers.base import Picks, Scorer


@dataclass(frozen=True, slots=True)
class Word:
    """A word picked for a headline.

    Attributes:
        word: as the article spells it, or as training headlines do if the article lacks it.
        score: greater is better. The ranker's is the probability that the headline has the word.
        spans: each (start, end) with `article[start:end] == word`, in code points.
        reasons: why it was picked, if that was asked for.
    """

    word: str
    score: float
    spans: tuple[tuple[int, int], ...] = ()
    reasons: tuple[str, ...] = ()


def check_count(value: object, name: str, least: int = 1, otherwise: str = "") -> int:
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < least:
        raise HeadselError(
            f"{name} must be a whole number from {least} up{otherwise}; got {value!r}"
        )
    return int(value)


def check_k(k: object) -> int:
    return check_count(k, "k", otherwise=", or 'auto'")


def pick(scorer: Scorer, batch: Batch) -> Picks:
    """The best terms by `scorer.score`, each in its best form by `scorer.score_forms`."""
    scores, merit = scorer.score(batch), np.asarray(scorer.score_forms(batch), dtype=float)
    name = f"{type(scorer).__name__}.score"
    if not issparse(scores) or scores.shape[0] != len(batch):
        raise HeadselError(f"{name} must return a sparse matrix with a row for each article")
    if scores.shape[-1] > batch.counts.shape[1] or scores.ndim != 2:
        raise HeadselError(f"{name} must return a column for each term of the batch, no more")
    scores = csr_array(scores, dtype=float)
    scores.sum_duplicates()
    if not np.isfinite(scores.data).all():
        raise HeadselError(f"{name} returned a score that is not a finite number")
    if merit.shape != batch.forms.tf.shape:
        raise HeadselError(f"{name}_forms must return a number for each of `batch.forms`")
    return _top_k(batch, scores, batch.best_forms(merit))


def _top_k(batch: Batch, scores: csr_array, forms: Array) -> Picks:
    """Each article's best `batch.k` terms, shown as `forms` gives for each entry.

    Ties go to the term that comes earlier in the article, and then to the smaller string.
    """
    k = min(batch.k or scores.shape[1], scores.shape[1])
    scores = keep_top(scores, k)
    rows, terms = rows_of(scores.indptr), scores.indices
    entries = batch.entries(rows, terms)
    tie_break = take(batch.first, entries, 0)
    outside = np.flatnonzero(entries < 0)
    names = [batch.term(term) for term in terms[outside].tolist()]
    alphabetical = sorted(range(len(names)), key=names.__getitem__)
    tie_break[outside[alphabetical]] = len(batch.tokens) + np.arange(len(outside))

    sizes = np.minimum(np.diff(scores.indptr), k)
    best = np.lexsort((tie_break, -scores.data, rows))[ranges(scores.indptr[:-1], sizes)]
    return Picks(offsets_of(sizes), terms[best], scores.data[best], take(forms, entries[best], -1))


def to_words(
    batch: Batch, picks: Picks, reasons: list[list[str]] | None = None
) -> list[list[Word]]:
    """Picks as their articles write them."""
    tokens, of_token = batch.tokens, batch.forms.of_token
    used = np.flatnonzero(np.isin(of_token, picks.forms, kind="table"))
    spans = zip(tokens.starts[used].tolist(), tokens.ends[used].tolist(), strict=True)
    forms, spellings = of_token[used].tolist(), tokens.spellings(used)
    uses: dict[int, dict[str, list[tuple[int, int]]]] = {}
    for form, spelling, span in zip(forms, spellings, spans, strict=True):
        uses.setdefault(form, {}).setdefault(spelling, []).append(span)

    words = []
    fields = picks.terms.tolist(), picks.scores.tolist(), picks.forms.tolist()
    for place, (term, score, form) in enumerate(zip(*fields, strict=True)):
        why = tuple(reasons[place]) if reasons else ()
        if form < 0:
            words.append(Word(batch.lexicon.shown[term] or _any_word(batch, term), score, (), why))
            continue
        word, places = max(uses[form].items(), key=lambda use: len(use[1]))
        words.append(Word(word, score, tuple(places), why))
    return picks.by_article(words)


def _any_word(batch: Batch, term: int) -> str:
    """A word for a term that neither the article nor any headline has. Only users' scorers ask."""
    return batch.lexicon.words[np.argmax(batch.lexicon.term_of_word == term)]
