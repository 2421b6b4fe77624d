"""The parts that need the `neural` extra: the tagger, the judges, and DivHSK.

This is the only part of headsel that imports torch, and it does so on first use of a name in
__init__.pyi. DivHSK follows Venkatesh E, Maurya, Kumar and Desarkar, "DivHSK: Diverse Headline
Generation using Self-Attention based Keyword Selection", Findings of ACL 2023.
"""

from typing import Any

import lazy_loader

from headsel.neural.extra import require_extra

_find, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> Any:
    if name in __all__ and name not in ("Keywords", "Settings"):
        require_extra()
    return _find(name)
