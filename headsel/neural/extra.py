"""Tell a user without the `neural` extra what to install."""

from importlib.util import find_spec

from headsel.errors import HeadselError

_MODULES = ("torch", "transformers", "accelerate", "ot")


def missing_modules() -> list[str]:
    """The extra's modules that are not installed. Nothing is imported to find out."""
    return [name for name in _MODULES if find_spec(name) is None]


def require_extra() -> None:
    if missing := missing_modules():
        raise HeadselError(
            f"This needs the `neural` extra (missing: {', '.join(missing)}). "
            'In the headsel source folder, run: pip install ".[neural]"'
        )
