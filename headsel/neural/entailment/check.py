"""The meaning check. Torch is imported only once its model is at hand."""

import hashlib
import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from threading import Lock
from typing import NamedTuple

from scipy.special import expit

from headsel.checking import Check, Pair, Verdict
from headsel.checking.findings import finding
from headsel.neural.backbone.adapter import Adapter
from headsel.neural.backbone.hub import local_copy
from headsel.neural.entailment.premise import best_sentences
from headsel.neural.extra import require_extra
from headsel.text.tokens import Tokens

ADAPTER_FILE, CALIBRATION_FILE = "entailment.npz", "entailment-calibration.json"
_loading = Lock()


class Calibration(NamedTuple):
    """What an adapter's log-odds mean.

    The line turns them into true log-odds, where wrong headlines are as common as right ones.
    Above the threshold for its article's script, or else for "other", a headline is warned of.
    """

    slope: float
    intercept: float
    thresholds: dict[str, float]


class MeaningCheck(Check):
    """Reads each headline against the sentences of its article that are most like it."""

    def __init__(self, adapter: Adapter, calibration: Calibration, device: str = "auto") -> None:
        local_copy(adapter.shape[0])
        from headsel.neural.entailment.network import Network

        self.network, self.calibration = Network(adapter, device), calibration
        self._adapter = adapter
        self._lock = Lock()  # a tokenizer serves one thread at a time

    def check(self, pairs: Sequence[Pair]) -> list[Verdict]:
        premises = [best_sentences(pair.body, pair.headline, pair.cut) for pair in pairs]
        rows = [row for row, premise in enumerate(premises) if premise]
        with self._lock:
            pieces = [self.network.pieces(premises[row], pairs[row].headline) for row in rows]
            found = self.network.log_odds(pieces)
        slope, intercept, thresholds = self.calibration
        scripts = Tokens([pair.body for pair in pairs]).scripts
        verdicts = [Verdict()] * len(pairs)
        for row, odds in zip(rows, found, strict=True):
            text, start, end = premises[row][0]
            warning = finding("meaning.unsupported", spans=[(start, end)], sentence=text)
            warns = odds > thresholds.get(scripts[row] or "other", thresholds["other"])
            doubt = float(expit(slope * odds + intercept))
            verdicts[row] = Verdict((warning,) if warns else (), doubt=doubt, checks=("meaning",))
        return verdicts

    def describe(self) -> str:
        digest = hashlib.sha256(json.dumps(self.calibration).encode())
        for weights in self._adapter.weights.values():
            digest.update(weights.tobytes())
        return f"{self._adapter.shape[0]}+{digest.hexdigest()[:8]}"


def load_check() -> MeaningCheck:
    """The bundled check, of which a process has one. The first use ever downloads its model."""
    require_extra()
    with _loading:
        return _bundled()


@cache
def _bundled() -> MeaningCheck:
    data = files("headsel") / "data"
    calibration = Calibration(**json.loads((data / CALIBRATION_FILE).read_bytes()))
    return MeaningCheck(Adapter.from_bytes((data / ADAPTER_FILE).read_bytes()), calibration)
