"""Whatever writes headlines, behind one protocol."""

from headsel.generation.base import (
    Brief,
    Draft,
    Generator,
    Written,
    make_generator,
    register_generator,
)
from headsel.generation.guided import Guided

__all__ = [
    "Brief",
    "Draft",
    "Generator",
    "Guided",
    "Written",
    "make_generator",
    "register_generator",
]
