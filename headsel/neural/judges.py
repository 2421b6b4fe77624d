"""Metrics that ask a pretrained model how close a headline is to a reference."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import PurePath
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize
from torch.nn.utils.rnn import pad_sequence

from headsel.common.arrays import Array
from headsel.common.batches import batches, by_length
from headsel.common.notices import Notice, log
from headsel.corpora import Corpus
from headsel.errors import HeadselError
from headsel.evaluation.metrics import visible
from headsel.languages import language
from headsel.neural.backbone.devices import has_bfloat16, pick_device
from headsel.neural.backbone.pretrained import (
    decoder_inputs,
    load_config,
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

_Pair = tuple[str, str]  # a headline and a reference
_PAIRS_AT_ONCE = 1024  # which bounds the states that are held
# The layers that BERTScore's authors found best, where that isn't three quarters of the depth.
_LAYERS = {
    "bart-base": 6,
    "bart-large": 10,
    "bart-large-cnn": 10,
    "bart-large-mnli": 11,
    "bert-base-chinese": 8,
    "bert-base-turkish-cased": 10,
    "deberta-large": 16,
    "deberta-v2-xlarge": 10,
    "deberta-v2-xlarge-mnli": 17,
    "deberta-v2-xxlarge": 21,
    "deberta-v2-xxlarge-mnli": 22,
    "deberta-v3-large": 12,
    "deberta-v3-small": 4,
    "deberta-v3-xsmall": 10,
    "deberta-xlarge": 18,
    "deberta-xlarge-mnli": 40,
    "mdeberta-v3-base": 10,
    "mpnet-base": 8,
    "mt5-base": 11,
    "mt5-large": 19,
    "mt5-small": 8,
    "roberta-base": 10,
    "roberta-large": 17,
    "roberta-large-mnli": 19,
    "t5-base": 11,
    "t5-large": 23,
    "t5-small": 6,
    "xlm-roberta-large": 17,
}


class _Judge:
    """Scores each headline against the reference beside it, and a repeated pair once.

    It works in float32, unless `precision` is "bfloat16" and the hardware has that.
    """

    libraries = "torch", "transformers"
    layer = -1  # whose states are read
    _instead: str  # a model to suggest when this one cannot read the references

    def __init__(
        self,
        model: Any,
        tokenizer: Any,
        *,
        device: str = "auto",
        precision: str = "auto",
        batch_size: int = 12,
    ) -> None:
        self._batch_size, where = check_count(batch_size, "batch_size"), pick_device(device)
        self.bfloat16 = precision == "bfloat16" and has_bfloat16(where)
        self._model, self._tokenizer = model.to(where).eval(), tokenizer
        self._limit = min(512, longest_input(model, tokenizer))

    def __call__(self, predictions: Sequence[str], references: Sequence[str]) -> list[float]:
        self.check(references)
        pairs = list(zip(self._clean(predictions), self._clean(references), strict=True))
        scores: dict[_Pair, float] = {}
        precision = torch.autocast(self._model.device.type, torch.bfloat16, enabled=self.bfloat16)
        with torch.no_grad(), precision:
            for chunk in batches(dict.fromkeys(pairs), _PAIRS_AT_ONCE):
                scores.update(self._scores(chunk))
        return [scores[pair] for pair in pairs]

    def check(self, references: Sequence[str]) -> None:
        """Unknown tokens all match each other, so unreadable text would score very well."""
        rows = self._ids(self._clean(references))
        check_readable(self._tokenizer, rows, "references", self._instead)

    def _scores(self, pairs: list[_Pair]) -> Iterator[tuple[_Pair, float]]:
        raise NotImplementedError

    def _clean(self, texts: Iterable[str]) -> list[str]:
        return [text.strip() for text in blank_reserved(self._tokenizer, map(visible, texts))]

    def _ids(self, texts: list[str]) -> list[list[int]]:
        return self._tokenizer(texts, truncation=True, max_length=self._limit)["input_ids"]

    def _by_length(self, texts: list[str]) -> Iterator[list[int]]:
        return by_length(list(map(len, self._ids(texts))), self._batch_size)

    def _read(self, encoder: Any, texts: Iterable[str]) -> dict[str, tuple[Tensor, Tensor]]:
        """Each distinct text's tokens, and their states."""
        distinct, found = list(dict.fromkeys(texts)), {}
        for rows in self._by_length(distinct):
            batch = encode(self._tokenizer, [distinct[i] for i in rows], self._limit)
            ids, mask = (batch[key].to(encoder.device) for key in ("input_ids", "attention_mask"))
            output = encoder(input_ids=ids, attention_mask=mask, output_hidden_states=True)
            states = output.hidden_states[self.layer].float()
            for at, (i, length) in enumerate(zip(rows, mask.sum(dim=1).tolist(), strict=True)):
                found[distinct[i]] = ids[at, :length], states[at, :length]
        return found


class BertScore(_Judge):
    """BERTScore F1 (Zhang et al. 2020), as `bert_score` gives it without idf or rescaling.

    Each token is matched to the closest one of the other text, by the cosine of their states after
    `layer`. That defaults to the authors' choice for the usual models, and for any other to three
    quarters of its depth, rounded up. Later layers are never loaded.
    """

    _instead = "FacebookAI/xlm-roberta-base"

    def __init__(self, model: str, *, layer: int | None = None, **options: Any) -> None:
        depth = load_config(model).num_hidden_layers
        usual = min(depth, _LAYERS.get(PurePath(model).name, -(-3 * depth // 4)))
        self.layer = usual if layer is None else layer
        if not 0 <= self.layer <= depth:
            raise HeadselError(f"{model} has {depth} layers, so there is no layer {layer}")
        super().__init__(*load_encoder(model, num_hidden_layers=max(1, self.layer)), **options)

    def _scores(self, pairs: list[_Pair]) -> Iterator[tuple[_Pair, float]]:
        # These two can be matched, but need no match. T5 has neither, so its </s> counts.
        frame = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        read = {
            text: (normalize(states).cpu().numpy(), ~np.isin(ids.tolist(), frame))
            for text, (ids, states) in self._read(self._model, chain(*pairs)).items()
        }
        for pair in pairs:
            yield pair, _greedy_f1(*read[pair[0]], *read[pair[1]]) if all(pair) else 0.0


class BartScore(_Judge):
    """BARTScore (Yuan et al. 2021): a headline's mean log-probability per token, given a reference.

    It is below 0, and higher is better. Any sequence-to-sequence model can be the judge.
    """

    _instead = "google/mt5-small"

    def __init__(self, model: str, **options: Any) -> None:
        super().__init__(*load_seq2seq(model), **options)

    def _scores(self, pairs: list[_Pair]) -> Iterator[tuple[_Pair, float]]:
        model = self._model
        read = self._read(model.get_encoder(), (reference for _, reference in pairs))
        for rows in self._by_length([text for text, _ in pairs]):
            batch = [pairs[i] for i in rows]
            ids, states = zip(*(read[reference] for _, reference in batch), strict=True)
            labels = labels_of(self._tokenizer, [text for text, _ in batch], self._limit)
            labels = labels.to(model.device)
            logits = model(
                encoder_outputs=(pad_sequence(list(states), batch_first=True),),
                attention_mask=pad_sequence(list(map(torch.ones_like, ids)), batch_first=True),
                decoder_input_ids=decoder_inputs(model, labels),
                use_cache=False,
            ).logits
            surprise = cross_entropy(logits.flatten(0, 1), labels.flatten(), reduction="none")
            means = surprise.view_as(labels).sum(dim=1) / (labels != IGNORED).sum(dim=1)
            yield from zip(batch, (-means).tolist(), strict=True)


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
    for metric, judge in judges.items():
        names[metric] += " in bfloat16" * judge.bfloat16
        judge.check(list(chain(*articles.references)))  # before minutes are spent on generating
    return judges, names


def _greedy_f1(one: Array, one_counts: Array, other: Array, other_counts: Array) -> float:
    if not (one_counts.any() and other_counts.any()):
        return 0.0
    cosines = one @ other.T
    precision = cosines.max(axis=1)[one_counts].mean()
    recall = cosines.max(axis=0)[other_counts].mean()
    return float(2 * precision * recall / (precision + recall))
