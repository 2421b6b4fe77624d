from .base import Check as Check
from .base import Checks as Checks
from .base import Pair as Pair
from .base import Verdict as Verdict
from .checker import WordCheck as WordCheck
from .findings import Finding as Finding
from .findings import written_length as written_length
from .rules import Rules as Rules
