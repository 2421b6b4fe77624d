"""DivHSK: each cluster of attention heads gives the keywords for a headline of its own."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch

from headsel.neural.backbone.pretrained import copy_model, evaluating
from headsel.neural.divhsk.keywords.attention import AttentionReader, received_attention, unpadded
from headsel.neural.divhsk.keywords.graph import Graph
from headsel.neural.divhsk.keywords.guide import fit_guide, guided
from headsel.neural.divhsk.keywords.picking import Keywords, from_attention
from headsel.neural.divhsk.keywords.words import marks_of
from headsel.neural.divhsk.settings import GUIDE_FILE
from headsel.neural.divhsk.systems.base import Batch, Headlines, System
from headsel.selector import HeadlineSelector

_ENCODER_FOLDER = "keyword-encoder"


class DivHSK(System):
    takes_keywords = True

    def open(self, saved: Path | None) -> None:
        settings, limit = self.settings, self.settings.source_tokens
        self.relearns = settings.keyselect != "frozen"
        self._graph = Graph.open(settings, saved) if settings.related else None
        if settings.guide:
            if saved:  # a new run gets its own in `prepare`
                self._guide = HeadlineSelector.load(saved / GUIDE_FILE)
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
        if self.settings.guide:
            self._guide.save(folder / GUIDE_FILE)
        elif not self.relearns:
            origin, copy = Path(self._reader.tokenizer.name_or_path), folder / _ENCODER_FOLDER
            if origin.is_dir() and origin.resolve() != copy.resolve():
                copy_model(str(origin), copy)

    def prepare(
        self, bodies: Sequence[str], headlines: Headlines, count: int
    ) -> Sequence[Keywords | None]:
        if not self.settings.guide:
            return [None] * len(bodies) if self.relearns else self.select(bodies)
        firsts = [own[0] for own in headlines[:count]]
        self._guide, picked = fit_guide(bodies[:count], firsts, self.settings)
        return [*map(self._widened, picked), *self.select(bodies[count:])]

    def select(self, bodies: Sequence[str]) -> list[Keywords]:
        if self.settings.guide:
            picked = guided(self._guide, bodies, self.settings)
        else:  # the generator checks the articles against its own vocabulary
            picked = self._reader.keywords(bodies, self.settings, check=bool(self.settings.encoder))
        return list(map(self._widened, picked))

    def extras(self, bodies: Sequence[str], headlines: Headlines) -> Batch:
        if not self.relearns:
            return {}
        words, tensors = self._reader.splitter.words(bodies, self.settings.stop_words)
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
            heads = received_attention(encoder, batch)
        read = unpadded(batch["words"], heads)
        picked = [self._widened(from_attention(*own, settings)) for own in read]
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
            attention = encoder(ones, output_attentions=True).attentions[-1].sum()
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
