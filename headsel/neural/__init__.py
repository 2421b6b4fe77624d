"""DivHSK: keywords from self-attention, and diverse headlines from a model that they guide.

This is the only part of headsel that imports torch, and it does so on first use of a name below.
It follows Venkatesh E, Maurya, Kumar and Desarkar, "DivHSK: Diverse Headline Generation using
Self-Attention based Keyword Selection", Findings of ACL 2023.
"""

from typing import TYPE_CHECKING, Any

from headsel.common.lazy import lazy_names
from headsel.neural.divhsk.keywords.picking import Keywords
from headsel.neural.divhsk.settings import Settings
from headsel.neural.extra import require_extra

if TYPE_CHECKING:
    from headsel.evaluation import score_headlines
    from headsel.neural.divhsk.generator import Headline, HeadlineGenerator
    from headsel.neural.divhsk.keywords.keyselect import KeySelect
    from headsel.neural.divhsk.training.run import train
    from headsel.neural.judges import BartScore, BertScore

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

_NEED_TORCH = {
    "BartScore": ".judges",
    "BertScore": ".judges",
    "Headline": ".divhsk.generator",
    "HeadlineGenerator": ".divhsk.generator",
    "KeySelect": ".divhsk.keywords.keyselect",
    "train": ".divhsk.training.run",
}
_find = lazy_names(__name__, _NEED_TORCH | {"score_headlines": "headsel.evaluation"})


def __getattr__(name: str) -> Any:
    if name in _NEED_TORCH:
        require_extra()
    return _find(name)


def __dir__() -> list[str]:
    return __all__
