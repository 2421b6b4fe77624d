"""The inference model, with a small adapter on its upper layers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForSequenceClassification

from headsel.common.batches import by_length
from headsel.common.progress import track
from headsel.neural.backbone.adapter import Adapter
from headsel.neural.backbone.devices import has_bfloat16, pick_device
from headsel.neural.backbone.hub import local_copy
from headsel.neural.backbone.lora import AdaptedModel, adapt, merge
from headsel.neural.backbone.pretrained import load, load_tokenizer
from headsel.neural.backbone.vocabulary import blank_reserved
from headsel.neural.entailment.premise import with_figures_of
from headsel.text.sentences import Sentence

PREMISE, HEADLINE = 150, 64  # pieces at most
_REACH = PREMISE + HEADLINE + 3  # with the marks around them
_SHORTEST = 24  # pieces of a sentence that are worth reading where the rest has no room
_PIECES_AT_ONCE = 16_384  # on a GPU
_JOINERS = dict.fromkeys([0x200B, 0x200C, 0x200D])  # the tokenizer would break a word at each


class Shape(NamedTuple):
    """The network that an adapter fits."""

    model: str = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
    frozen: int = 4  # the lowest layers, which get no adapter
    rank: int = 16


class Network(AdaptedModel):
    """The log-odds that a premise contradicts a headline, and does not entail it."""

    def __init__(self, adapter: Adapter, device: str = "auto", exact: bool = False) -> None:
        """Only an adapter with no weights, which starts afresh, can learn.

        A CPU that has bfloat16 uses it, unless `exact`. A GPU's batches need float32 to agree.
        """
        super().__init__()
        shape, self.device = Shape(*adapter.shape), pick_device(device)
        source = local_copy(shape.model)
        self.tokenizer = load_tokenizer(source)
        # Its weights are published in float16, and the large table of pieces can stay so.
        self.model = load(AutoModelForSequenceClassification, source, dtype=torch.float16)
        self.model.requires_grad_(False).to(self.device)
        encoder = self.model.deberta.encoder.float()
        self.model.deberta.embeddings.LayerNorm.float()
        self.model.pooler.float()
        self.model.classifier.float().requires_grad_(True)
        self._distances = _distances(encoder)
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(0)
            adapt(encoder.layer[shape.frozen :], shape.rank)
        self.to(self.device).eval()
        self.load_adapter(adapter, shape.model)
        if adapter.weights:
            merge(encoder)
        if self.device.type == "cpu" and has_bfloat16(self.device) and not exact:
            self._distances[:-1] = [table.bfloat16() for table in self._distances[:-1]]
            for weights in encoder.layer[:-1].parameters():  # the last layer's scores are too large
                weights.data = weights.data if weights.requires_grad else weights.data.bfloat16()

    def pieces(self, sentences: Sequence[Sentence], headline: str) -> list[int]:
        """As many of the best sentences as there is room for, in their order, and the headline."""
        texts = [headline, *(with_figures_of(headline, each.text) for each in sentences)]
        texts = [text.translate(_JOINERS) for text in texts]
        encoded = self.tokenizer(blank_reserved(self.tokenizer, texts), add_special_tokens=False)
        claim, *read = encoded["input_ids"]
        room, kept = PREMISE, []
        for sentence, pieces in zip(sentences, read, strict=True):
            if room >= min(len(pieces), _SHORTEST):
                kept.append((sentence.start, pieces[:room]))
                room -= min(len(pieces), room)
        premise = [piece for _, pieces in sorted(kept) for piece in pieces]
        start, end = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        return [start, *premise, end, *claim[:HEADLINE], end]

    def log_odds(self, pairs: Sequence[list[int]]) -> list[float]:
        """A GPU takes pairs of like length together.

        One pair is enough to fill a CPU, and read alone, it depends on its batch in no digit.
        """
        found = [0.0] * len(pairs)
        budget = 0 if self.device.type == "cpu" else _PIECES_AT_ONCE
        groups = by_length(list(map(len, pairs)), budget=budget)
        for rows in track(groups, "Checking meaning", len(pairs), size=len):
            with torch.inference_mode():
                values = self([pairs[row] for row in rows]).tolist()
            for row, value in zip(rows, values, strict=True):
                found[row] = value
        return found

    def forward(self, pairs: Sequence[list[int]]) -> torch.Tensor:
        """The model's own pass, but for work that it repeats or throws away."""
        rows = [torch.tensor(pieces) for pieces in pairs]
        pieces = pad_sequence(rows, batch_first=True, padding_value=-1).to(self.device)
        embeddings = self.model.deberta.embeddings
        states = embeddings.LayerNorm(embeddings.word_embeddings(pieces.clamp(min=0)).float())
        padding = torch.zeros_like(states[..., 0]).masked_fill(pieces < 0, -1e4)[:, None, None]
        layers = self.model.deberta.encoder.layer
        for layer, distances in zip(layers, self._distances, strict=True):
            states = states.to(distances)
            wanted = states[:, :1] if layer is layers[-1] else states  # the classifier reads one
            attended = _attend(layer.attention.self, wanted, states, padding, *distances)
            states = layer.attention.output(attended, wanted)
            states = layer.output(layer.intermediate(states), states)
        logits = self.model.classifier(self.model.pooler(states))
        labels = self.model.config.label2id
        return logits[:, labels["contradiction"]] - logits[:, labels["entailment"]]


def _distances(encoder: Any) -> list[torch.Tensor]:
    """Each layer's keys and queries for the distances from -_REACH up. No adapter changes them."""
    buckets = encoder.get_rel_pos(torch.empty(1, _REACH + 1, 1))[0, :, 0]
    signed = torch.cat([-buckets.flip(0), buckets[1:]]) + encoder.position_buckets
    table = encoder.get_rel_embedding()[signed.to(encoder.rel_embeddings.weight.device)]
    attentions = [layer.attention.self for layer in encoder.layer]
    rows = [
        _heads(each, torch.stack([each.key_proj(table.flip(0)), each.query_proj(table)]))
        for each in attentions
    ]
    return [each.mT.contiguous() for each in rows]


def _attend(
    attention: Any,
    wanted: torch.Tensor,
    states: torch.Tensor,
    padding: torch.Tensor,
    distance_keys: torch.Tensor,
    distance_queries: torch.Tensor,
) -> torch.Tensor:
    """DeBERTa's attention: content to content, content to distance, and distance to content.

    `wanted` is all of the `states`, or the first alone.
    """
    queries = _heads(attention, attention.query_proj(wanted)).contiguous()
    keys = _heads(attention, attention.key_proj(states)).contiguous()
    values = _heads(attention, attention.value_proj(states))
    length = states.shape[1]
    scores = (queries @ keys.mT).add_(_by_distance(queries, distance_keys, length))
    turned = _by_distance(keys, distance_queries, length).mT[..., : wanted.shape[1], :]
    scores += turned.contiguous()  # adding it as it lies takes four times as long
    weights = padding.to(scores).add(scores, alpha=(3 * keys.shape[-1]) ** -0.5).softmax(-1)
    return (weights @ values).transpose(1, 2).flatten(2)


def _by_distance(vectors: torch.Tensor, table: torch.Tensor, length: int) -> torch.Tensor:
    """At [i, j], vector i times the table's column for j - i. Shifting each row needs no gather."""
    products = (vectors @ table[..., _REACH - length : _REACH + length]).flatten(-2)
    return products[..., length:].unflatten(-1, (vectors.shape[-2], -1))[..., :length]


def _heads(attention: Any, states: torch.Tensor) -> torch.Tensor:
    return states.unflatten(-1, (attention.num_attention_heads, -1)).transpose(-2, -3)
