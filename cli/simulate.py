"""`exgen simulate`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from .terminal import progress_bar, say


def simulate(
    out: Annotated[Path, Option(metavar="DIR", help="A new or empty folder for the answer files.")],
    set_dir: Annotated[
        Path | None,
        Option("--set", metavar="DIR", help="The set to answer.  [default: the newest under sets/]"),
    ] = None,
    seed: Annotated[str, Option(metavar="S", help="Another seed gives another class.")] = "0",
) -> None:
    """Write a made-up class's answer files, to try `exgen grade` on."""
    from ..grader import simulation

    written = simulation.simulate(set_dir, out, seed=seed, progress=progress_bar)
    say(f"Wrote {len(written):,} made-up answer files in {out}")
