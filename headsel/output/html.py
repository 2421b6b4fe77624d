"""Self-contained web pages. Templates extend base.html.j2, and every value is escaped."""

from collections.abc import Iterator

from jinja2 import Environment, PackageLoader, StrictUndefined

from headsel import __version__

_CONTROL = dict.fromkeys({*range(0x20), *range(0x7F, 0xA0)} - {ord("\t"), ord("\n")}, " ")


def _without_control_codes(value: object) -> object:
    """A page goes to standard output, which may be a terminal."""
    return value.translate(_CONTROL) if isinstance(value, str) else value


_TEMPLATES = Environment(
    loader=PackageLoader("headsel.output"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    finalize=_without_control_codes,
)


def generate(template: str, **values: object) -> Iterator[str]:
    """The page in pieces, reading any iterator among `values` only as the page needs it."""
    return _TEMPLATES.get_template(template).generate(version=__version__, **values)
