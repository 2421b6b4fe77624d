"""DivHSK: each cluster of attention heads gives the keywords for a headline of its own."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import torch

from headsel.corpora import Corpus
from headsel.neural.backbone.pretrained import copy_model
from headsel.neural.divhsk.keywords.attention import AttentionReader, received_attention
from headsel.neural.divhsk.keywords.graph import Graph
from headsel.neural.divhsk.keywords.guide import Guide
from headsel.neural.divhsk.keywords.keyselect import AttentionKeywords
from headsel.neural.divhsk.keywords.picking import Keywords
from headsel.neural.divhsk.keywords.words import Splitter, marks_of
from headsel.neural.divhsk.settings import GUIDE_FILE
from headsel.neural.divhsk.systems.base import System, Tensors
from headsel.selector import HeadlineSelector

_ENCODER_FOLDER = "keyword-encoder"


class DivHSK(System):
    takes_keywords = True

    def open(self, saved: Path | None) -> None:
        settings, limit = self.settings, self.settings.source_tokens
        self.relearns = settings.keyselect != "frozen"
        self._graph = Graph.open(settings, saved) if settings.related else None
        self._splitter = Splitter(self.tokenizer, limit)
        if settings.guide:
            self.source = (
                Guide(HeadlineSelector.load(saved / GUIDE_FILE), settings) if saved else None
            )
            return
        if self.relearns:
            reader = AttentionReader(self.model.get_encoder(), self.tokenizer, limit)
        else:
            name = settings.encoder or settings.checkpoint
            if saved and (saved / _ENCODER_FOLDER).is_dir():
                name = str(saved / _ENCODER_FOLDER)
            reader = AttentionReader.load(name, self.model.device.type, max_tokens=limit)
        self.source = AttentionKeywords(reader, settings)

    def save(self, folder: Path) -> None:
        if self._graph:
            self._graph.save(folder)
        if isinstance(self.source, Guide):
            self.source.selector.save(folder / GUIDE_FILE)
        elif isinstance(self.source, AttentionKeywords) and not self.relearns:
            origin, copy = Path(self.source.reader.tokenizer.name_or_path), folder / _ENCODER_FOLDER
            if origin.is_dir() and origin.resolve() != copy.resolve():
                copy_model(str(origin), copy)

    def prepare(self, corpus: Corpus) -> Sequence[Keywords] | None:
        if self.settings.encoder and isinstance(self.source, AttentionKeywords):
            self.source.reader.check_readable(corpus.bodies)
        if not self.settings.guide:
            return None
        self.source, picked = Guide.for_training(self.settings, corpus.bodies, corpus.headlines)
        return list(map(self._widened, picked))

    def targets(self, references: Sequence[str]) -> list[tuple[str, float]]:
        return [(headline, 1.0) for headline, _ in super().targets(references)]

    def select(self, bodies: Sequence[str]) -> list[Keywords | None]:
        return [picked and self._widened(picked) for picked in super().select(bodies)]

    def extras(self, bodies: Sequence[str], headlines: Sequence[Sequence[str]]) -> Tensors:
        if self.settings.keyselect != "learned":
            return {}
        words, tensors = self._splitter.content_words(bodies, self.settings.language)
        return tensors | marks_of(words, headlines, self.settings.language)

    def extra_loss(self, batch: Mapping[str, torch.Tensor]) -> torch.Tensor | float:
        """Picking has no gradient, so cluster i's attention is drawn to reference i's words.

        Each content word that the reference has costs −log of its share of the cluster's attention.
        These are summed or averaged, as the cross-entropy of a headline's tokens is.
        """
        if self.settings.keyselect != "learned":
            return 0.0
        heads = received_attention(self.model.get_encoder(), batch["pieces"], batch["is_piece"])
        clusters = [own.mean(dim=1) for own in heads.tensor_split(self.settings.clusters, dim=1)]
        attention = (torch.stack(clusters, dim=1) @ batch["shares"].mT).float() + 1e-9
        surprise = -(attention / attention.sum(dim=2, keepdim=True)).log()
        marks = batch["marks"]
        count = 1 if self.settings.cross_entropy == "sum" else marks.sum(dim=2).clamp(min=1)
        return ((surprise * marks).sum(dim=2) / count).sum(dim=1).mean()

    def _widened(self, picked: Keywords) -> Keywords:
        """The paper's WordNet ablation: each keyword brings its nearest words in the graph."""
        if (graph := self._graph) is None:
            return picked

        def widen(words: tuple[str, ...]) -> tuple[str, ...]:
            count = self.settings.related
            return tuple(each for word in words for each in (word, *graph.related(word, count)))

        return Keywords(widen(picked.theme), tuple(map(widen, picked.general)))
