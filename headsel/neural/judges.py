"""Metrics that ask a pretrained model how close a headline is to a reference."""

from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch.nn.functional import cross_entropy, normalize

from headsel.common.batches import batches, by_length
from headsel.common.notices import Notice, log
from headsel.corpora import Corpus
from headsel.errors import HeadselError
from headsel.evaluation.metrics import visible
from headsel.languages import language
from headsel.neural.backbone.devices import pick_device
from headsel.neural.backbone.pretrained import (
    decoder_inputs,
    encode_once,
    load_encoder,
    load_seq2seq,
    longest_input,
)
from headsel.neural.backbone.vocabulary import (
    IGNORED,
    blank_reserved,
    check_readable,
    encode,
    labels_of,
)
from headsel.scorers.picking import check_count
from headsel.text.language import detect_language

BATCH_SIZE = 12


class _ScoringModel:
    libraries = "torch", "transformers"
    _instead: str  # a model to suggest when this one cannot read the references

    def __init__(self, model: Any, tokenizer: Any, device: str, batch_size: int) -> None:
        self._batch_size = check_count(batch_size, "batch_size")
        self._model, self._tokenizer = model.to(pick_device(device)).eval(), tokenizer
        self._limit = min(512, longest_input(model, tokenizer))

    def check(self, references: Sequence[str]) -> None:
        """Unknown tokens all match each other, so unreadable text would score very well."""
        rows = self._tokenizer([*map(visible, references)], truncation=True, max_length=self._limit)
        check_readable(self._tokenizer, rows["input_ids"], "references", self._instead)

    def _clean(self, texts: Iterable[str]) -> list[str]:
        return blank_reserved(self._tokenizer, map(visible, texts))

    def _encode(self, texts: Iterable[str], **options: Any) -> Any:
        batch = encode(self._tokenizer, self._clean(texts), self._limit, **options)
        return batch.to(self._model.device)


class BertScore(_ScoringModel):
    """BERTScore F1 (Zhang et al. 2020), without idf weights or baseline rescaling.

    Each token is matched to the closest one of the other text, by the cosine of their states after
    `layer`. That defaults to three quarters of the model's depth, rounded up.
    """

    _instead = "FacebookAI/xlm-roberta-base"

    def __init__(
        self,
        model: str,
        *,
        layer: int | None = None,
        device: str = "auto",
        batch_size: int = BATCH_SIZE,
    ) -> None:
        super().__init__(*load_encoder(model), device, batch_size)
        depth = self._model.config.num_hidden_layers
        self.layer = -(-3 * depth // 4) if layer is None else layer
        if not 0 <= self.layer <= depth:
            raise HeadselError(f"{model} has {depth} layers, so there is no layer {layer}")

    def __call__(self, predictions: Sequence[str], references: Sequence[str]) -> list[float]:
        self.check(references)
        scores = []
        for chunk in batches(zip(predictions, references, strict=True), 1024):  # to bound memory
            states = self._states(list(dict.fromkeys(text for pair in chunk for text in pair)))
            scores += [_greedy_f1(*states[one], *states[other]) for one, other in chunk]
        return scores

    def _states(self, texts: list[str]) -> dict[str, tuple[torch.Tensor, torch.Tensor]]:
        """Each text's unit vectors, and which of them are its own rather than special tokens."""
        found = {}
        for rows in by_length([len(text) for text in texts], self._batch_size):
            batch = self._encode([texts[i] for i in rows], return_special_tokens_mask=True)
            is_text = batch.pop("special_tokens_mask").cpu() == 0
            with torch.no_grad():
                states = self._model(**batch, output_hidden_states=True).hidden_states[self.layer]
            vectors, real = normalize(states, dim=2).cpu(), batch["attention_mask"].cpu() == 1
            for at, i in enumerate(rows):
                found[texts[i]] = vectors[at, real[at]], is_text[at, real[at]]
        return found


class BartScore(_ScoringModel):
    """BARTScore (Yuan et al. 2021): a headline's mean log-probability per token, given a reference.

    It is below 0, and higher is better. Any sequence-to-sequence model can be the judge.
    """

    _instead = "google/mt5-small"

    def __init__(self, model: str, *, device: str = "auto", batch_size: int = BATCH_SIZE) -> None:
        super().__init__(*load_seq2seq(model), device, batch_size)

    def __call__(self, predictions: Sequence[str], references: Sequence[str]) -> list[float]:
        self.check(references)
        scores: dict[int, float] = {}
        # A reference's pairs stay together, so that it is encoded once.
        order = sorted(range(len(references)), key=lambda i: (len(references[i]), references[i]))
        for rows in batches(order, self._batch_size):
            source = encode_once(self._model, self._encode(references[i] for i in rows))
            written = self._clean(predictions[i] for i in rows)
            labels = labels_of(self._tokenizer, written, self._limit).to(self._model.device)
            with torch.no_grad():
                shifted = decoder_inputs(self._model, labels)
                logits = self._model(**source, decoder_input_ids=shifted, use_cache=False).logits
            surprise = cross_entropy(logits.flatten(0, 1), labels.flatten(), reduction="none")
            means = surprise.view_as(labels).sum(dim=1) / (labels != IGNORED).sum(dim=1)
            scores.update(zip(rows, (-means).tolist(), strict=True))
        return [scores[i] for i in range(len(predictions))]


def load_judges(
    articles: Corpus,
    bertscore: str | None,
    layer: int | None,
    bartscore: str | None,
    **options: Any,
) -> tuple[dict[str, BertScore | BartScore], dict[str, str]]:
    """Each metric's judge, and its name. None is the language's default, and "none" is no judge."""
    english = language(detect_language(articles.bodies)).english_models
    bertscore = bertscore or f"FacebookAI/{'' if english else 'xlm-'}roberta-base"
    if not bartscore and not english:
        log(Notice("judge", "BARTScore's default model is English, so it needs --bartscore-model"))
    bartscore = bartscore or ("facebook/bart-large-cnn" if english else "none")
    judges: dict[str, BertScore | BartScore] = {}
    names = {}
    if bertscore.lower() != "none":
        judges["bertscore"] = bert = BertScore(bertscore, layer=layer, **options)
        names["bertscore"] = f"{bertscore} layer {bert.layer}"
    if bartscore.lower() != "none":
        judges["bartscore"], names["bartscore"] = BartScore(bartscore, **options), bartscore
    for judge in judges.values():  # before minutes are spent on generating
        judge.check([text for own in articles.references for text in own])
    return judges, names


def _greedy_f1(
    one: torch.Tensor, one_is_text: torch.Tensor, other: torch.Tensor, other_is_text: torch.Tensor
) -> float:
    if not (one_is_text.any() and other_is_text.any()):
        return 0.0
    cosines = one @ other.T
    precision = cosines.amax(dim=1)[one_is_text].mean()
    recall = cosines.amax(dim=0)[other_is_text].mean()
    return (2 * precision * recall / (precision + recall)).item()
