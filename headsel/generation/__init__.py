"""Whatever writes headlines, behind one protocol."""

from headsel.generation.base import Generator, make_generator, register_generator

__all__ = ["Generator", "make_generator", "register_generator"]
