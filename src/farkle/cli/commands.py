"""The commands. Only the module of the one that is asked for is imported."""

import io
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from farkle.cli.options import EachOptionOnce
from farkle.cli.output import TerminalListener, complain
from farkle.cli.remedies import COMMAND_LINE
from farkle.errors import OUT_OF_MEMORY, FarkleError
from farkle.messages import worded
from farkle.progress import listening

MODULES = {
    "advise": "advising",
    "score": "advising",
    "answers": "studying",
    "table": "studying",
    "card": "studying",
    "solve": "solving",
    "play": "playing",
    "review": "learning",
    "train": "learning",
    "progress": "learning",
    "compare": "contests",
    "simulate": "contests",
    "grade": "bots",
    "tournament": "bots",
    "export": "bots",
    "dice": "dice",
    "loadout": "dice",
    "coach": "coaching",
    "serve": "serving",
    "rules": "rules",
    "cache": "cache",
}
"""By command: the module with a function of that name, or else with an `app` of subcommands."""


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"farkle {version('farkle-solver')}")
        raise typer.Exit


def farkle(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Exact answers about the dice game Farkle, under your own house rules.

    Start with: farkle advise 1 2 2 2 4 5
    """


def make_app(names: Iterable[str] = MODULES) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(farkle)
    for name in names:
        module = import_module(f"farkle.cli.{MODULES[name]}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(cls=EachOptionOnce)(getattr(module, name))
    return app


def run(arguments: list[str]) -> None:
    """Run a command. Anything that the user can mend ends in one message and exit code 2."""
    app = make_app([name for name in arguments[:1] if name in MODULES] or MODULES)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A legacy console cannot show every name.
    try:
        with listening(TerminalListener()):
            try:
                app(arguments, prog_name="farkle")
            finally:
                sys.stdout.flush()
    except FarkleError as error:
        complain(worded(error, COMMAND_LINE))
        sys.exit(2)
    except MemoryError:
        complain(OUT_OF_MEMORY)
        sys.exit(2)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            complain(f"Cannot use {error.filename or 'the output'}: {error.strerror}.")
        # Python would try the same output again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
