"""Options that several commands share, and what turns their values into library objects."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any, TypeVar

import click

from headsel.common.notices import Notify, log
from headsel.corpora import INPUT_FORMATS, Article, Reading, read_text
from headsel.corpora.loading import read_sources
from headsel.corpora.streams import STANDARD_INPUT, StrPath

if TYPE_CHECKING:
    from headsel.text import Analyzer

_Command = TypeVar("_Command", bound=Callable[..., Any])
FILE = click.Path(exists=True, dir_okay=False)


def together(*options: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    """Several options as one decorator. The help lists them in this order."""
    return lambda command: reduce(lambda inner, option: option(inner), options[::-1], command)


# The fields of a `Reading`, so a command can take them as `**columns` and pass them on.
column_options = together(
    *(
        click.option(
            f"--{role}-column",
            metavar="NAME",
            help=f"The column that holds the {role}, if its name is unusual; a.b is nested.",
        )
        for role in ("headline", "body", "id")
    ),
    click.option(
        "--input-format",
        type=click.Choice(INPUT_FORMATS, case_sensitive=False),
        help="The input's format, where its extension does not say.",
    ),
    click.option(
        "--skip-bad", is_flag=True, help="Go on past records that can't be read, and count them."
    ),
)
input_options = together(column_options, click.argument("files", nargs=-1, metavar="[FILE|-]..."))
language_option = click.option(
    "--language",
    metavar="CODE|NAME",
    help="The articles' language, such as mr or Marathi.  [default: told from the text]",
)
text_options = together(
    language_option,
    click.option(
        "--stop-words",
        type=FILE,
        help="A stop list to use in place of the language's: one word a line, or comma separated.",
    ),
    click.option(
        "--strip-tags", is_flag=True, help="Drop a Latin topic tag from the start of a headline."
    ),
)


def format_option(*formats: str, help: str | None = None) -> Callable[[_Command], _Command]:
    """Add `output_format`. The first format is the default."""
    choice = click.Choice(formats, case_sensitive=False)
    return click.option(
        "--format", "output_format", type=choice, default=formats[0], show_default=True, help=help
    )


def k_option(default: str | None, description: str) -> Callable[[_Command], _Command]:
    """Add `k`: a number, "auto", or the default."""
    return click.option(
        "-k", metavar="N|auto", default=default, callback=_parse_k, help=description
    )


def _parse_k(_: click.Context, __: click.Parameter, value: str | None) -> int | str | None:
    if value is None or value.lower() == "auto":
        return value and "auto"
    if not value.isdecimal() or int(value) < 1:
        raise click.BadParameter(f"k must be a whole number from 1 up, or auto; got {value!r}")
    return int(value)


def build_analyzer(language: str | None, stop_words_path: StrPath | None) -> "Analyzer":
    """The analyzer that `text_options` describe."""
    from headsel.text import Analyzer

    stop_words = None if stop_words_path is None else read_stop_words(stop_words_path)
    return Analyzer(language=language, stop_words=stop_words)


def read_stop_words(path: StrPath) -> list[str]:
    """The words of a stop list. They may be quoted, as in a spreadsheet's or a JSON list."""
    text = " ".join(line.partition("#")[0] for line in read_text(path).splitlines())
    words = (word.strip("\"'[]") for word in text.replace(",", " ").replace(";", " ").split())
    return list(dict.fromkeys(filter(None, words)))


def input_articles(
    files: Sequence[StrPath], checks: bool = False, notify: Notify = log, **columns: Any
) -> Iterator[Article]:
    """The articles of each file in turn, or of standard input if there is no file."""
    if not files and sys.stdin.isatty():
        click.echo("Reading standard input; end it with Ctrl-D (Ctrl-Z on Windows).", err=True)
    yield from read_sources(
        files or [STANDARD_INPUT], Reading(**columns), checks=checks, notify=notify
    )
