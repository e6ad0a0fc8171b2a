"""`exgen grade`."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .terminal import progress_bar, say

if TYPE_CHECKING:
    from ..grader.results import Change, Results


def grade(
    paths: Annotated[list[Path], typer.Argument(help="Answer files, tables, zips, or folders of them.")],
    set_dir: Annotated[
        Path | None,
        typer.Option("--set", metavar="DIR", help="The set's folder. By default it is found under sets/."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where results go. By default, grades/ in the set.")
    ] = None,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The class list, if the set was made without it.")
    ] = None,
    tolerance: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RULE",
            help="2%, absolute=0.005 or default; 3:2% is for problem 3 alone. It holds for later runs too.",
        ),
    ] = None,
    solutions: Annotated[
        bool | None,
        typer.Option(
            "--solutions/--no-solutions",
            help="Show the worked solution in feedback (the default). It holds for later runs too.",
        ),
    ] = None,
    attempt: Annotated[
        str | None,
        typer.Option(
            metavar="WHICH", help="The quiz attempt that counts: best (the default), first or last."
        ),
    ] = None,
    gradebook: Annotated[
        list[str] | None,
        typer.Option(
            metavar="LMS",
            help="Also write an import file for moodle, canvas, blackboard or brightspace. "
            "By default, for the LMS that the submissions or the roster came from.",
        ),
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The gradebook's column for the marks. By default, the set's title."
        ),
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Forget the submissions of earlier runs.")] = False,
) -> None:
    """Mark submissions, and write feedback and a class report.

    A run adds to the runs before it, so a late file can be graded alone.
    """
    from ..grader import grading

    results = grading.grade(
        paths,
        set_dir=set_dir,
        out=out,
        roster=roster,
        tolerance=tolerance,
        solutions=solutions,
        attempt=attempt,
        gradebook=gradebook,
        column=column,
        fresh=fresh,
        progress=progress_bar,
    )
    for line in _summary(results):
        say(line)


def _summary(results: "Results") -> Iterator[str]:
    from ..grader import layout
    from ..grader.regrading import describe
    from ..grader.results import counted, figure

    mean, median = results.mean_and_median
    yield (
        f"Graded {counted(len(results.scripts), 'student')} against {results.set_dir}: "
        f"mean {mean:.1f}, median {median:.1f}, out of {figure(results.key.max_points)}."
    )
    if blank := len(results.scripts) - len(results.attempted):
        yield f"The mean and median leave out {counted(blank, 'student')} whose answers are all blank."
    yield from results.remarks
    if results.tolerances:
        yield f"Tolerance: {describe(results.tolerances)}; --tolerance default restores the set's own."
    if results.changes:
        yield f"Marks changed for {counted(len(results.changes), 'student')}:"
        yield from map(_change, results.changes)
    elif results.changes is not None:
        yield "No marks changed."
    yield from (line for listing in results.listings for line in listing.summary)
    concerns = Counter(note.concern.replace("_", " ") for note in results.review)
    listed = ", ".join(f"{concern} ({count})" for concern, count in concerns.items())
    yield f"To review: {listed}." if concerns else "Nothing needs review."
    yield ""
    for label, name in [
        ("Report", layout.REPORT_FILE),
        ("Totals", layout.TOTALS_FILE),
        ("Marks", layout.MARKS_FILE),
        ("Review", layout.REVIEW_FILE),
        ("Feedback", layout.FEEDBACK_FOLDER),
        *(("Gradebook", listing.name) for listing in results.listings),
    ]:
        yield f"  {label:9} {results.out / name}"


def _change(change: "Change") -> str:
    from ..grader.results import figure

    before, after = ("none" if total is None else figure(total) for total in (change.before, change.after))
    parts = f" ({', '.join(change.parts)})" if change.parts else ""
    return f"  {change.student}: {before} -> {after}{parts}"
