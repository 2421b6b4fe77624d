"""Several systems scored on the same articles by the same judges."""

import logging
from typing import Any

from headsel.corpora import Corpus
from headsel.neural._corpus import divide, merge_references
from headsel.neural._generator import HeadlineGenerator
from headsel.neural._metrics import Headlines, score_headlines
from headsel.neural._model_metrics import BartScore, BertScore
from headsel.report.tables import Column, Table
from headsel.text.language import detect_language

_QUALITY = {
    "bleu": Column("BLEU", ".2f"),
    "rouge_l": Column("ROUGE-L", ".3f"),
    "bertscore": Column("BERTScore", ".3f"),
    "bartscore": Column("BARTScore", ".2f"),
    "hmean": Column("HMean", ".3f"),
    "hmean_paper": Column("HMean (paper)", ".3f"),
}
_OVERALL = {
    "p_bleu": Column("P-BLEU", ".3f"),
    "p_bleu_characters": Column("P-BLEU (characters)", ".3f"),
    "rouge_l_error": Column("standard error of ROUGE-L", ".3f"),
}
_DECODING = ("top_k", "top_p", "temperature", "seed", "source_tokens", "target_tokens")

logger = logging.getLogger(__name__)


class Evaluation:
    def __init__(self, corpus: Corpus, split: str, limit: int | None) -> None:
        part = merge_references(corpus) if split == "all" else divide(corpus)[split]
        self.articles = part.take(range(len(part))[:limit])
        self._about: dict[str, Any] = {
            "corpus": corpus.label,
            "split": split,
            "articles": len(self.articles),
        }
        self._judges: dict[str, BertScore | BartScore] = {}
        self._rows: list[dict[str, Any]] = []

    def load_judges(
        self, bertscore: str | None, layer: int | None, bartscore: str | None, device: str
    ) -> None:
        """None stands for the language's default model, and "none" leaves the metric out."""
        english = detect_language(self.articles.bodies) == "en"
        bertscore = bertscore or f"FacebookAI/{'' if english else 'xlm-'}roberta-base"
        if not bartscore and not english:
            logger.warning("BARTScore's default model is English, so it needs --bartscore-model")
        bartscore = bartscore or ("facebook/bart-large-cnn" if english else "none")
        if bertscore.lower() != "none":
            self._judges["bertscore"] = judge = BertScore(bertscore, layer=layer, device=device)
            self._about["bertscore"] = f"{bertscore} layer {judge.layer}"
        if bartscore.lower() != "none":
            self._judges["bartscore"] = BartScore(bartscore, device=device)
            self._about["bartscore"] = bartscore
        for scorer in self._judges.values():  # before minutes are spent on generating
            scorer.check([text for own in self.articles.references for text in own])

    def add_model(self, name: str, **options: Any) -> None:
        generator = HeadlineGenerator.load(name, **options)
        written = generator.generate(self.articles.bodies)
        self.add_predictions(name, [[headline.text for headline in own] for own in written])
        self._rows[-1]["decoding"] = {key: getattr(generator.settings, key) for key in _DECODING}

    def add_predictions(self, name: str, headlines: Headlines) -> None:
        scores = score_headlines(headlines, self.articles.references, **self._judges)
        self._rows.append({"system": name, **scores})

    @property
    def signature(self) -> str:
        """What it takes to repeat the figures. A setting in which the systems differ lists all."""
        about = dict(self._about)
        if decoded := [row["decoding"] for row in self._rows if "decoding" in row]:
            for key in _DECODING:
                about[key] = "/".join(dict.fromkeys(str(own[key]) for own in decoded))
        about["bleu"] = self._rows[0]["bleu_signature"]
        return "; ".join(f"{key} {value}" for key, value in about.items())

    def to_dict(self) -> dict[str, Any]:
        return {"corpus": self._about["corpus"], "signature": self.signature, "rows": self._rows}

    def tables(self) -> list[Table]:
        """Quality by headline position, then each system's diversity."""
        quality = [
            [row["system"], str(position), *(scores[key] for key in _QUALITY)]
            for row in self._rows
            for position, scores in [*enumerate(row["positions"], 1), ("mean", row["mean"])]
        ]
        overall = [[row["system"], *(row[key] for key in _OVERALL)] for row in self._rows]
        notes = ["A lower P-BLEU means more diverse headlines.", self.signature]
        return [
            Table([Column("system"), Column("headline"), *_QUALITY.values()], quality),
            Table([Column("system"), *_OVERALL.values()], overall, notes=notes),
        ]
