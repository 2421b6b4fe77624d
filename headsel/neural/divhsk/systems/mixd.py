"""MixD, after Shen et al. 2019: one encoder, and a decoder for each headline."""

import copy
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from torch import nn

from headsel.neural.divhsk.systems.base import System


class MixD(System):
    """Decoder i learns reference i. All start as the checkpoint's, and share its vocabulary."""

    def open(self, saved: Path | None) -> None:
        self.decoders = self.settings.clusters
        children = self.model.get_decoder().named_children()
        self._first = {name: part for name, part in children if name != "embed_tokens"}
        self._others = [nn.ModuleDict(copy.deepcopy(self._first)) for _ in range(self.decoders - 1)]
        self.attach(nn.ModuleList(self._others))

    @contextmanager
    def decoder(self, number: int) -> Iterator[None]:
        self._use(self._others[number - 1] if number else self._first)
        try:
            yield
        finally:
            self._use(self._first)

    def _use(self, parts: Mapping[str, nn.Module]) -> None:
        for name, part in parts.items():
            self.model.get_decoder().add_module(name, part)
