"""The bundled tagger: its network's shape, its adapter and its blends."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from headsel.common.arrays import Array

ADAPTER_FILE, BLENDS_FILE = "tagger.npz", "tagger-blends.json"


class Shape(NamedTuple):
    """The network that an adapter fits."""

    encoder: str = "FacebookAI/xlm-roberta-base"
    layers: int = 8
    frozen: int = 2  # the lowest of those layers, which get no adapter
    rank: int = 32


@cache
def bundled_adapter() -> bytes:
    return (files("headsel") / "data" / ADAPTER_FILE).read_bytes()


def bundled_blend(language: str) -> Array:
    """The blend's weights for the bundled adapter."""
    blends = json.loads((files("headsel") / "data" / BLENDS_FILE).read_bytes())
    return np.array(blends.get(language, blends["other"]))
