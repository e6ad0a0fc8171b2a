"""`exgen check`."""

from pathlib import Path
from typing import Annotated

import typer

from .terminal import say


def check(file: Annotated[Path, typer.Argument(help="An answer file.")]) -> None:
    """Show how the answers in a file will be read.

    This is for students. It needs no key, and does not tell whether an answer is right. The exit status
    is 1 if anything cannot be read.
    """
    from ..grader.checking import check_file

    lines = check_file(file)
    for line in lines:
        shown = {
            "read": line.text,
            "blank": "(blank)",
            "unsure": f"cannot tell: {line.text}",
            "unreadable": f"CANNOT BE READ: {line.text}",
        }
        say(f"{line.label + ':':8} {shown[line.status]}")
    unreadable = [line.label for line in lines if line.status == "unreadable"]
    unsure = [line.label for line in lines if line.status == "unsure"]
    say()
    if unsure:
        say(
            f"This file does not say what is asked in {', '.join(unsure)}. To be sure, put your answers "
            "in the answer file that came with your sheet, and keep its # lines."
        )
    if unreadable:
        say(f"Put right before you hand in: {', '.join(unreadable)}.")
        raise typer.Exit(1)
    say(f"Everything {'else ' * bool(unsure)}can be read. This does not tell whether it is right.")
