"""The encoder's opinion of a batch's words. Torch is imported when it is first asked for."""

import hashlib
from functools import lru_cache
from threading import Lock
from typing import Any

import numpy as np

from headsel.common.arrays import Array
from headsel.counting import Batch
from headsel.neural.backbone.adapter import Adapter
from headsel.neural.extra import require_extra
from headsel.neural.tagger import pieces

_REMEMBERED = 4096  # articles


class Reader:
    """The encoder's log-odds for each form, or NaN for one that it doesn't reach.

    `compare` and the editor's page ask about an article again and again, so the last answers are
    kept, under a digest and without their text.
    """

    def __init__(self, network: Any) -> None:
        self._network, self._lock = network, Lock()
        self._known: dict[bytes, Array] = {}

    def log_odds(self, batch: Batch) -> Array:
        found = np.full(len(batch.forms.first), np.nan)
        with self._lock:  # a tokenizer serves one thread at a time
            articles = pieces.read(batch.tokens, batch.forms, self._network.tokenizer)
            keys = [
                hashlib.sha256(np.concatenate(article[:3]).data).digest() for article in articles
            ]
            new = {key: a for key, a in zip(keys, articles, strict=True) if key not in self._known}
            known = self._known | dict(
                zip(new, self._network.log_odds([*new.values()]), strict=True)
            )
            self._known = dict(list(known.items())[-_REMEMBERED:])
        for key, article in zip(keys, articles, strict=True):
            found[article.forms] = known[key]
        return found


@lru_cache(maxsize=2)
def open_reader(adapter: bytes, device: str, encoder: str) -> Reader:
    require_extra()
    from headsel.neural.tagger.network import Network

    return Reader(Network(Adapter.from_bytes(adapter), device, encoder))
