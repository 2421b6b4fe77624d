"""The inference model, with a small adapter on its upper layers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSequenceClassification

from headsel.neural.backbone.adapter import Adapter
from headsel.neural.backbone.devices import has_bfloat16, pick_device
from headsel.neural.backbone.lora import AdaptedModel, adapt
from headsel.neural.backbone.pretrained import load, load_tokenizer

PREMISE, HEADLINE = 150, 64  # pieces at most
_REACH = PREMISE + HEADLINE + 3  # with the marks around them
_SHORTEST = 24  # pieces of a sentence that are worth reading where the rest has no room
_JOINERS = dict.fromkeys([0x200B, 0x200C, 0x200D])  # the tokenizer would break a word at each


class Shape(NamedTuple):
    """The network that an adapter fits."""

    model: str = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
    frozen: int = 4  # the lowest layers, which get no adapter
    rank: int = 16


class Network(AdaptedModel):
    """The log-odds that a premise contradicts a headline, and does not entail it."""

    def __init__(self, adapter: Adapter, device: str = "auto") -> None:
        super().__init__()
        shape, self.device = Shape(*adapter.shape), pick_device(device)
        self.tokenizer = load_tokenizer(shape.model)
        # Its weights are published in float16, and the large table of pieces can stay so.
        self.model = load(AutoModelForSequenceClassification, shape.model, dtype=torch.float16)
        self.model.requires_grad_(False).to(self.device)
        encoder = self.model.deberta.encoder.float()
        self.model.pooler.float()
        self.model.classifier.float().requires_grad_(True)
        self._distances = _distances(encoder)
        if has_bfloat16(self.device):  # the last layer's attention scores are too large for it
            encoder.layer[:-1].bfloat16()
            self._distances[:-1] = [table.bfloat16() for table in self._distances[:-1]]
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(0)
            adapt(encoder.layer[shape.frozen :], shape.rank)
        self.to(self.device).eval()
        self.load_adapter(adapter, shape.model)

    def pieces(self, sentences: Sequence[tuple[int, str]], headline: str) -> list[int]:
        """As many of the best sentences as there is room for, in their order, and the headline."""
        texts = [text.translate(_JOINERS) for text in (headline, *(s for _, s in sentences))]
        claim, *read = self.tokenizer(texts, add_special_tokens=False, split_special_tokens=True)[
            "input_ids"
        ]
        room, kept = PREMISE, {}
        for (number, _), pieces in zip(sentences, read, strict=True):
            if room >= min(len(pieces), _SHORTEST):
                kept[number] = pieces[:room]
                room -= len(kept[number])
        premise = [piece for number in sorted(kept) for piece in kept[number]]
        start, end = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        return [start, *premise, end, *claim[:HEADLINE], end]

    def forward(self, pairs: Sequence[list[int]]) -> torch.Tensor:
        """The model's own pass, but for work that it repeats or throws away."""
        rows = [torch.tensor(pieces) for pieces in pairs]
        pieces = pad_sequence(rows, batch_first=True, padding_value=-1).to(self.device)
        states = self.model.deberta.embeddings(pieces.clamp(min=0))
        padding = torch.zeros_like(states[..., 0]).masked_fill(pieces < 0, -1e4)[:, None, None]
        layers = self.model.deberta.encoder.layer
        for layer, distances in zip(layers, self._distances, strict=True):
            states = states.to(distances)
            attended = _attend(layer.attention.self, states, padding.to(states), *distances)
            wanted = slice(1 if layer is layers[-1] else None)  # the classifier reads one piece
            states = layer.attention.output(attended[:, wanted], states[:, wanted])
            states = layer.output(layer.intermediate(states), states)
        logits = self.model.classifier(self.model.pooler(states))
        labels = self.model.config.label2id
        return logits[:, labels["contradiction"]] - logits[:, labels["entailment"]]


@torch.no_grad()
def _distances(encoder: Any) -> list[torch.Tensor]:
    """Each layer's keys and queries for the distances from -_REACH up. No adapter changes them."""
    buckets = encoder.get_rel_pos(torch.empty(1, _REACH + 1, 1))[0, :, 0]
    signed = torch.cat([-buckets.flip(0), buckets[1:]]) + encoder.position_buckets
    table = encoder.get_rel_embedding()[signed.to(encoder.rel_embeddings.weight.device)]
    attentions = [layer.attention.self for layer in encoder.layer]
    return [
        _heads(each, torch.stack([each.key_proj(table.flip(0)), each.query_proj(table)]))
        for each in attentions
    ]


def _attend(
    attention: Any,
    states: torch.Tensor,
    padding: torch.Tensor,
    distance_keys: torch.Tensor,
    distance_queries: torch.Tensor,
) -> torch.Tensor:
    """DeBERTa's attention: content to content, content to distance, and distance to content."""
    projections = attention.query_proj, attention.key_proj, attention.value_proj
    queries, keys, values = (_heads(attention, each(states)).contiguous() for each in projections)
    scores = queries @ keys.mT + _by_distance(queries, distance_keys)
    scores = scores + _by_distance(keys, distance_queries).mT
    weights = padding.add(scores, alpha=(3 * keys.shape[-1]) ** -0.5).softmax(-1)
    return (weights @ values).transpose(1, 2).flatten(2)


def _by_distance(vectors: torch.Tensor, table: torch.Tensor) -> torch.Tensor:
    """At [i, j], vector i times the table's row for j - i. Shifting each row needs no gather."""
    length = vectors.shape[-2]
    products = (vectors @ table[:, _REACH - length : _REACH + length].mT).flatten(-2)
    return products[..., length:].unflatten(-1, (length, -1))[..., :length]


def _heads(attention: Any, states: torch.Tensor) -> torch.Tensor:
    return states.unflatten(-1, (attention.num_attention_heads, -1)).transpose(-2, -3)
