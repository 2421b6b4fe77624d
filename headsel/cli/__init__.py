"""The `headsel` command. Each subcommand is a module here, imported only when it runs."""

import io
import logging
import signal
import sys
import threading
from importlib import import_module
from typing import Any

import click

from headsel import __version__
from headsel.errors import HeadselError
from headsel.output.escaping import escape_terminal

_SECTIONS = {
    "For editors": {
        "select": "Pick headline words for articles.",
        "suggest": "Draft headlines for articles.",
        "check": "Hold headlines against their articles.",
        "serve": "Serve a page for editors, and an API.",
        "train": "Train a model on your archive, and save it.",
    },
    "For researchers": {
        "compare": "Train selection methods on a corpus, and compare them.",
        "evaluate": "Score models, generators or predictions against real headlines.",
        "sweep": "Score a system at each value of a setting.",
        "convergence": "Show how EM converges, iteration by iteration.",
        "human": "Write blind sheets for judges, and tally them.",
        "analyze": "Show what preprocessing does to each word.",
        "corpora": "List the named corpora, or show one's statistics.",
        "neural": "DivHSK: attention keywords and T5 headlines.",
    },
}
_COMMANDS = [name for section in _SECTIONS.values() for name in section]


class _Notices(logging.Handler):
    """Says no notice twice running, as when a corpus and then its answers give the same one."""

    _last = ""

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) != self._last:
            click.echo(f"Notice: {escape_terminal(message)}", err=True)
        self._last = message


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"headsel.cli.{cmd_name}").command if cmd_name in _COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _COMMANDS))
        for heading, section in _SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), what) for name, what in section.items()])

    def invoke(self, ctx: click.Context) -> Any:
        """Run a subcommand, and turn a user's mistake into one line, safe for a terminal."""
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except (BrokenPipeError, click.exceptions.NoArgsIsHelpError):
            raise  # click ends these quietly
        except click.UsageError as error:
            raise click.UsageError(escape_terminal(error.format_message())) from error
        except HeadselError as error:
            raise click.ClickException(escape_terminal(str(error))) from error
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise click.ClickException(escape_terminal(cause)) from error
        return result


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="headsel")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Pick the words that belong in a news article's headline, Telugu first."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if threading.current_thread() is threading.main_thread():
        # Leave as after Ctrl-C, so that workers are stopped and half-written files removed.
        usual = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
        ctx.call_on_close(lambda: signal.signal(signal.SIGTERM, usual))
    logger, notices = logging.getLogger("headsel"), _Notices(logging.WARNING)
    logger.addHandler(notices)
    ctx.call_on_close(lambda: logger.removeHandler(notices))
