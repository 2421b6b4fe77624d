"""A headline held against its article."""

from headsel.checking.findings import Finding, written_length
from headsel.checking.rules import Rules

__all__ = ["Finding", "Rules", "written_length"]
