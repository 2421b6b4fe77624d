"""DivHSK: each cluster of attention heads gives the keywords for a headline of its own."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch

from headsel.corpora import Corpus
from headsel.neural.backbone.pretrained import copy_model, evaluating
from headsel.neural.divhsk.keywords.attention import AttentionReader, received_attention
from headsel.neural.divhsk.keywords.graph import Graph
from headsel.neural.divhsk.keywords.guide import Guide
from headsel.neural.divhsk.keywords.picking import Keywords, from_attention
from headsel.neural.divhsk.keywords.words import marks_of
from headsel.neural.divhsk.settings import GUIDE_FILE
from headsel.neural.divhsk.systems.base import Batch, System
from headsel.selector import HeadlineSelector

_ENCODER_FOLDER = "keyword-encoder"


class DivHSK(System):
    takes_keywords = True

    def open(self, saved: Path | None) -> None:
        settings, limit = self.settings, self.settings.source_tokens
        self.relearns = settings.keyselect != "frozen"
        self._graph = Graph.open(settings, saved) if settings.related else None
        self._guide = None
        if settings.guide:
            self._guide = (
                Guide(HeadlineSelector.load(saved / GUIDE_FILE), settings) if saved else None
            )
        elif self.relearns:
            own = settings.keyselect == "separate"
            encoder = self._own_encoder() if own else self.model.get_encoder()
            self._reader = AttentionReader(encoder, self.tokenizer, limit)
        else:
            name = settings.encoder or settings.checkpoint
            if saved and (saved / _ENCODER_FOLDER).is_dir():
                name = str(saved / _ENCODER_FOLDER)
            self._reader = AttentionReader.load(name, self.model.device.type, max_tokens=limit)

    def save(self, folder: Path) -> None:
        if self._graph:
            self._graph.save(folder)
        if self._guide:
            self._guide.selector.save(folder / GUIDE_FILE)
        elif not self.relearns:
            origin, copy = Path(self._reader.tokenizer.name_or_path), folder / _ENCODER_FOLDER
            if origin.is_dir() and origin.resolve() != copy.resolve():
                copy_model(str(origin), copy)

    def prepare(self, corpus: Corpus) -> Sequence[Keywords]:
        if not self.settings.guide:
            return ()
        self._guide, picked = Guide.for_training(self.settings, corpus.bodies, corpus.headlines)
        return list(map(self._widened, picked))

    def select(self, bodies: Sequence[str]) -> list[Keywords]:
        guide, settings = self._guide, self.settings
        check = bool(settings.encoder)  # the generator checks for its own vocabulary
        picked = guide.select(bodies) if guide else self._reader.keywords(bodies, settings, check)
        return list(map(self._widened, picked))

    def extras(self, bodies: Sequence[str], headlines: Sequence[Sequence[str]]) -> Batch:
        if not self.relearns:
            return {}
        words, tensors = self._reader.splitter.content_words(bodies, self.settings.stop_words)
        return {"words": words, **tensors, **marks_of(words, headlines, self.settings.language)}

    def choose(self, batch: Batch) -> tuple[torch.Tensor | float, Sequence[Keywords]]:
        """Picking has no gradient, so cluster i's attention is drawn to reference i's words.

        Each content word that the reference has costs −log of its share of the cluster's attention.
        These are summed or averaged, as the cross-entropy of a headline's tokens is. The same pass,
        which has no dropout, gives the step's keywords.
        """
        if not self.relearns:
            return 0.0, ()
        settings, encoder = self.settings, self._reader.encoder
        learns = settings.keyselect != "shared"
        with evaluating(encoder, gradient=learns and torch.is_grad_enabled()):
            heads = received_attention(encoder, batch["pieces"], batch["is_piece"])
        with torch.autocast(heads.device.type, enabled=False):
            heads = heads @ batch["shares"].mT
        picked = [
            self._widened(from_attention(words, own[:, : len(words)], settings))
            for words, own in zip(batch["words"], heads.detach().cpu().numpy(), strict=True)
        ]
        clusters = [own.mean(dim=1) for own in heads.tensor_split(settings.clusters, dim=1)]
        attention, marks = torch.stack(clusters, dim=1) + 1e-9, batch["marks"]
        surprise = -(attention / attention.sum(dim=2, keepdim=True)).log()
        count = 1 if settings.cross_entropy == "sum" else marks.sum(dim=2).clamp(min=1)
        return ((surprise * marks).sum(dim=2) / count).sum(dim=1).mean() if learns else 0.0, picked

    def _own_encoder(self) -> Any:
        """A copy of the generator's. What follows its last attention cannot learn, so is frozen."""
        encoder = deepcopy(self.model.get_encoder())
        weights = [each for each in encoder.parameters() if each.requires_grad]
        ones = torch.ones(1, 2, dtype=torch.long, device=self.model.device)
        with evaluating(encoder, gradient=True):
            attention = received_attention(encoder, ones, ones).sum()
            gradients = torch.autograd.grad(attention, weights, allow_unused=True)
        for each, gradient in zip(weights, gradients, strict=True):
            each.requires_grad_(gradient is not None)
        self.attach(encoder)
        return encoder

    def _widened(self, picked: Keywords) -> Keywords:
        """The paper's WordNet ablation: each keyword brings its nearest words in the graph."""
        if (graph := self._graph) is None:
            return picked

        def widen(words: tuple[str, ...]) -> tuple[str, ...]:
            count = self.settings.related
            return tuple(each for word in words for each in (word, *graph.related(word, count)))

        return Keywords(widen(picked.theme), tuple(map(widen, picked.general)))
