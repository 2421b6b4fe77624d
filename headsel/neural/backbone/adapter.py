"""What a pretrained model has learned on top of its own weights. Opening it needs no torch."""

import io
import json
from typing import Any, NamedTuple, Self

import numpy as np

from headsel.common.arrays import Array
from headsel.errors import HeadselError


class Adapter(NamedTuple):
    """Named arrays, and the network that they fit: the pretrained model's name, then its sizes."""

    shape: tuple[Any, ...]
    weights: dict[str, Array]

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        members: dict[str, Any] = {"shape": json.dumps(self.shape), **self.weights}
        np.savez(file, **members)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, saved: bytes) -> Self:
        try:
            weights = dict(np.load(io.BytesIO(saved)))
            return cls(tuple(json.loads(weights.pop("shape").item())), weights)
        except Exception as error:  # a damaged zip file raises many kinds
            raise HeadselError("this model's adapter is damaged; train it again") from error
