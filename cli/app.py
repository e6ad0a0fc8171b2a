"""The `exgen` command. Each command imports what it needs when it runs, so that start-up stays quick."""

import gc
import os
import signal
import sys
from typing import Annotated

import typer

from .. import __version__
from ..exercises.errors import ExgenError
from .author import families, init, templates
from .check import check
from .grade import grade
from .make import add, export, make
from .simulate import simulate
from .solve import solve
from .terminal import say

app = typer.Typer(
    no_args_is_help=True, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False
)


def _show_version(wanted: bool) -> None:
    if wanted:
        say(f"exgen {__version__}")
        raise typer.Exit


@app.callback()
def exgen(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Give each student their own Bayesian decision problems, and grade what comes back.

    \b
    To try it:
      exgen make --n 20
      exgen simulate --out submissions
      exgen grade submissions
    """


app.command()(make)
app.command()(add)
app.command()(export)
app.command()(grade)
app.command()(check)
app.command()(simulate)
app.command()(solve)
app.command()(init)
app.command()(families)
app.command()(templates)


def main() -> None:
    # Our matrices are tiny, and starting a pool of threads for them costs more than a small set does.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Little of what we make is garbage, so looking for it often is wasted time.
    gc.set_threshold(50_000)
    # Unwinding removes what is half written.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="exgen")
    except ExgenError as error:
        say(f"error: {error}", error=True)
        sys.exit(1)
    except OSError as error:
        say(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}", error=True)
        sys.exit(1)
