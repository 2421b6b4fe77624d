"""What a tagger has learned, as plain arrays. Opening it needs no torch."""

import io
import json
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, Self

import numpy as np

from headsel.common.arrays import Array

ADAPTER_FILE, BLENDS_FILE = "tagger.npz", "tagger-blends.json"


class Shape(NamedTuple):
    """The network that an adapter fits."""

    encoder: str = "FacebookAI/xlm-roberta-base"
    layers: int = 8
    frozen: int = 2  # the lowest of those layers, which get no adapter
    rank: int = 32


class Adapter(NamedTuple):
    shape: Shape
    weights: dict[str, Array]

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        members: dict[str, Any] = {"shape": json.dumps(self.shape), **self.weights}
        np.savez(file, **members)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, saved: bytes) -> Self:
        weights = dict(np.load(io.BytesIO(saved)))
        return cls(Shape(*json.loads(weights.pop("shape").item())), weights)


@cache
def bundled_adapter() -> bytes:
    return (files("headsel") / "data" / ADAPTER_FILE).read_bytes()


def bundled_blend(language: str) -> Array:
    """The blend's weights for the bundled adapter."""
    blends = json.loads((files("headsel") / "data" / BLENDS_FILE).read_bytes())
    return np.array(blends.get(language, blends["other"]))
