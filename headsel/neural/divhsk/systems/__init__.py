"""The paper's seven systems. Each says how it differs from plain fine-tuning, and no more."""

from headsel.neural.divhsk.systems.base import System
from headsel.neural.divhsk.systems.divhsk import DivHSK
from headsel.neural.divhsk.systems.mixcs import MixCS
from headsel.neural.divhsk.systems.mixd import MixD
from headsel.neural.divhsk.systems.mokge import MoKGE

SYSTEMS: dict[str, type[System]] = {
    "divhsk": DivHSK,
    "t5-dsa": System,
    "t5-wmd": System,
    "t5-avg": System,
    "mixd": MixD,
    "mixcs": MixCS,
    "mokge": MoKGE,
}
