"""DivHSK: keywords from self-attention, and diverse headlines from a model that they guide.

This is the only part of headsel that imports torch, and it does so on first use of a name below.
It follows Venkatesh E, Maurya, Kumar and Desarkar, "DivHSK: Diverse Headline Generation using
Self-Attention based Keyword Selection", Findings of ACL 2023.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from headsel.neural._extra import require_extra
from headsel.neural._keywords import Keywords
from headsel.neural._settings import Settings

if TYPE_CHECKING:
    from headsel.neural._generator import Headline, HeadlineGenerator
    from headsel.neural._keyselect import KeySelect
    from headsel.neural._metrics import score_headlines
    from headsel.neural._model_metrics import BartScore, BertScore
    from headsel.neural._training import train

__all__ = [
    "BartScore",
    "BertScore",
    "Headline",
    "HeadlineGenerator",
    "KeySelect",
    "Keywords",
    "Settings",
    "score_headlines",
    "train",
]

_HOMES = {
    "BartScore": "_model_metrics",
    "BertScore": "_model_metrics",
    "Headline": "_generator",
    "HeadlineGenerator": "_generator",
    "KeySelect": "_keyselect",
    "score_headlines": "_metrics",
    "train": "_training",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    require_extra()
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
