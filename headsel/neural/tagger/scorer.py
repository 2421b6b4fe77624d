"""The ranker, with a second opinion from an encoder that reads each word in its context."""

from functools import lru_cache
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array
from scipy.special import logit

from headsel.common.arrays import Array, binary
from headsel.counting import Batch, Counts
from headsel.counting.tally import Example
from headsel.evaluation.seen import seen_by
from headsel.neural.backbone.adapter import Adapter
from headsel.neural.extra import require_extra
from headsel.neural.tagger import blend, pieces
from headsel.neural.tagger.bundled import bundled_adapter, bundled_blend
from headsel.neural.tagger.reader import open_reader
from headsel.scorers import Picks, Ranker, Scorer
from headsel.scorers.picking import check_count

_FEWEST = 50  # articles to adapt on; with fewer, the bundled adapter is the better guess


class Tagger(Scorer):
    """score(w) = P(the headline has w exactly), by the ranker and an adapted XLM-RoBERTa together.

    It starts from a bundled adapter. Fitting trains a ranker, and adapts the encoder to those
    articles that the adapter has not seen; a fifth of them are kept back to weigh the two.
    Adding articles later updates the ranker's counts and leaves the rest.

    Args:
        articles: the most articles to adapt on; 0 keeps the bundled adapter.
        epochs: passes over them.
        encoder: a folder with a copy of `FacebookAI/xlm-roberta-base`, in place of the hub's.
        device: "auto" takes a GPU when there is one.
        seed: for the order of the articles, and for the ranker.
    """

    gives_probabilities = True
    rate = 1.5e-4  # of learning

    def __init__(
        self,
        *,
        articles: int = 500,
        epochs: int = 1,
        encoder: str = "",
        device: str = "auto",
        seed: int = 0,
    ) -> None:
        self.articles = articles
        self.epochs = epochs
        self.encoder = encoder
        self.device = device
        self.seed = seed

    def around(self, ranker: Ranker, language: str) -> Self:
        """The bundled adapter beside a ranker that is already fitted."""
        require_extra()
        ranker.shortlist = 0  # the encoder may favour a word that a shortlist would leave out
        self.ranker_, self.adapter_ = ranker, bundled_adapter()
        self.blend_ = bundled_blend(language)
        return self

    def fit(self, counts: Counts) -> Self:
        most, epochs = check_count(self.articles, "articles", 0), check_count(self.epochs, "epochs")
        self.around(Ranker(seed=self.seed), counts.lexicon.preprocessing.language)
        open_reader(self.adapter_, self.device, self.encoder)  # a failed download should not wait
        self.ranker_.fit(counts)
        sample = counts.tally.sample
        seen = seen_by("adapter", [example.body for example in sample])
        new = [example for example, known in zip(sample, seen, strict=True) if not known][:most]
        if len(new) >= _FEWEST:
            held_out, rest = new[: len(new) // 5], new[len(new) // 5 :]
            pairs = tuple((example.body, _headline(counts, example)) for example in rest)
            self.adapter_ = _adapted(
                self.adapter_, self.device, self.encoder, pairs, self.rate, epochs, self.seed
            )
            self._calibrate(counts, held_out)
        return self

    def update(self, counts: Counts) -> Self:
        self.ranker_.update(counts)
        return self

    def score(self, batch: Batch) -> csr_array:
        probabilities = self.score_forms(batch)
        return batch.scores(probabilities[batch.best_forms(probabilities)])

    def score_forms(self, batch: Batch) -> Array:
        """Each form's probability; a stop word's is 0."""
        rows = blend.evidence(self.ranker_.score_forms(batch), batch.cached(self._tag))
        return blend.probabilities(rows, self.blend_) * batch.is_candidate

    def explain(self, batch: Batch, picks: Picks) -> list[list[str]]:
        """The ranker's reasons, and how far the encoder moved the odds."""
        ours, ranked = self.score_forms(batch), self.ranker_.score_forms(batch)
        tagged, reasons = batch.cached(self._tag), self.ranker_.explain(batch, picks)
        for own, form in zip(reasons, picks.forms.tolist(), strict=True):
            if form >= 0 and not np.isnan(tagged[form]):
                factor = np.exp(logit(ours[form]) - logit(ranked[form]))
                own.append(f"read in its context by the encoder [odds ×{factor:.1f}]")
        return reasons

    def _tag(self, batch: Batch) -> Array:
        return open_reader(self.adapter_, self.device, self.encoder).log_odds(batch)

    def _calibrate(self, counts: Counts, held_out: list[Example]) -> None:
        """With a ranker of its own, since `ranker_` has learned from these articles."""
        tally, rows = counts.tally, [example.row for example in held_out]
        others = np.setdiff1d([example.row for example in tally.sample], rows)
        rest = Counts(tally.take(others), counts.lexicon.preprocessing)
        batch = rest.batch([example.body for example in held_out])
        evidence = blend.evidence(
            Ranker(seed=self.seed, shortlist=0).fit(rest).score_forms(batch), self._tag(batch)
        )
        first, kept = batch.forms.first, batch.is_candidate
        words = batch.known_words[batch.tokens.ids[first]]
        kept = kept & (words >= 0)
        labels = binary(tally.headlines[rows])[batch.tokens.articles[first], words]
        self.blend_ = blend.fit_weights(evidence[kept], labels[kept], self.blend_)


# A comparison fits on the same articles before and after preprocessing; the encoder learns once.
@lru_cache(maxsize=1)
def _adapted(
    start: bytes, device: str, encoder: str, pairs: tuple[tuple[str, str], ...], *schedule: Any
) -> bytes:
    from headsel.neural.tagger.network import Network

    network = Network(Adapter.from_bytes(start), device, encoder)
    bodies, headlines = zip(*pairs, strict=True)
    network.learn(pieces.labelled(bodies, headlines, network.tokenizer), *schedule)
    return network.adapter().to_bytes()


def _headline(counts: Counts, example: Example) -> str:
    tally = counts.tally
    start, end = tally.headline_offsets[example.row : example.row + 2]
    return " ".join(tally.words[word] for word in tally.headline_ids[start:end])
