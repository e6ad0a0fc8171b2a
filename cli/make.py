"""`exgen make`, `add` and `export`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from .terminal import progress_bar, say

if TYPE_CHECKING:
    from ..generator.sets import MadeSet

_FORMAT_HELP = "html, pdf, latex, moodle, canvas, qti21, blackboard or gradescope. Repeat it for several."

SetDir = Annotated[Path, Argument(metavar="SET_DIR", help="The set's folder, such as sets/K7Q2.")]


def make(
    assignment: Annotated[
        Path | None, Argument(metavar="[ASSIGNMENT.toml]", help="Your own problems; `exgen init` writes one.")
    ] = None,
    n: Annotated[
        int | None, Option("--n", "-n", help="How many sheets, one a student.  [default: 20]")
    ] = None,
    roster: Annotated[
        Path | None,
        Option(metavar="FILE", help="A class list or an LMS gradebook export: a sheet a student."),
    ] = None,
    family: Annotated[
        list[str] | None,
        Option(
            metavar="NAME",
            help="A problem of this family. Repeat it for several.  [default: linear, risk, error]",
        ),
    ] = None,
    seed: Annotated[
        str | None, Option(metavar="S", help="One seed gives one set.  [default: fresh, and kept in the key]")
    ] = None,
    formats: Annotated[
        list[str] | None, Option("--format", metavar="F", help=f"{_FORMAT_HELP}  [default: html]")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="A new or empty folder.  [default: sets/SET]")
    ] = None,
) -> None:
    """Make a set: a different sheet and worked solution for each student."""
    from ..generator import sets

    made = sets.make(
        assignment,
        n=n,
        roster=roster,
        families=family or (),
        seed=seed,
        formats=formats or ("html",),
        out=out,
        progress=progress_bar,
        on_note=_note,
    )
    _report(made, f"Made {_sheets(made)} of {made.key.max_points.normalize():f} points in {made.path}")


def add(
    set_dir: SetDir,
    n: Annotated[int | None, Option("--n", "-n", help="So many sheets with no name on them.")] = None,
    roster: Annotated[
        Path | None, Option(metavar="FILE", help="A sheet for everyone on this list who has none yet.")
    ] = None,
    student: Annotated[
        list[str] | None,
        Option(metavar="ID", help="A sheet for this late joiner. Repeatable."),
    ] = None,
    resit: Annotated[
        list[str] | None, Option(metavar="ID", help="A second sheet for this student. Repeatable.")
    ] = None,
) -> None:
    """Issue more sheets for late joiners and resits. Issued sheets stay as they are."""
    from ..generator import sets

    made = sets.add(
        set_dir,
        n=n,
        roster=roster,
        students=student or (),
        resits=resit or (),
        progress=progress_bar,
        on_note=_note,
    )
    new = made.key.sheets[len(made.key.sheets) - len(made.new_codes) :]
    listed = [f"  {sheet.code}  {sheet.student or ''}".rstrip() for sheet in new[:50]]
    _report(made, f"Added {_sheets(made)} to {made.path}", *listed)


def export(
    set_dir: SetDir, formats: Annotated[list[str], Option("--format", metavar="F", help=_FORMAT_HELP)]
) -> None:
    """Write an existing set in other formats."""
    from ..generator import sets

    made = sets.export(set_dir, formats, progress=progress_bar, on_note=_note)
    _report(made, f"Exported {', '.join(formats)} to {made.path}")


def _sheets(made: "MadeSet") -> str:
    return f"{len(made.new_codes):,} sheet{'' if len(made.new_codes) == 1 else 's'}"


def _note(note: str) -> None:
    say(f"note: {note}", error=True)


def _report(made: "MadeSet", *lines: str) -> None:
    for line in (*lines, *made.next_steps):
        say(line)
