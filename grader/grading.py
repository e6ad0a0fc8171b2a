"""A grading run, from the files that came back to the grades folder."""

from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path

from msgspec.structs import replace

from ..exercises.errors import ExgenError
from ..exercises.key import Tolerance, load_key
from ..exercises.progress import Progress, silent
from ..exercises.roster import read_roster
from .assessment import assess
from .copying import copying_notes
from .finding import find_set
from .intake.files import location_of
from .intake.receiving import Intake, receive
from .layout import GRADEBOOK_FOLDER, GRADES_FOLDER, OVERRIDES_FILE
from .ledger import Merged, merge
from .lms.attempts import attempt_remarks
from .lms.boxes import with_answers
from .lms.differences import differences
from .lms.settings import changed_settings
from .lms.uploads import fulfilled, uploads
from .overrides import Override, read_overrides
from .record import changes, load_record, points_of
from .register import Register
from .regrading import changed_tolerances, tolerance_remarks, with_tolerances
from .reports.folder import write_results
from .results import Listing, Results, Script, counted
from .review import Note, by_urgency
from .submissions import Submission
from .trials import trial_notes

AnyPath = str | PathLike[str]


def grade(
    paths: AnyPath | Sequence[AnyPath],
    *,
    set_dir: AnyPath | None = None,
    out: AnyPath | None = None,
    roster: AnyPath | None = None,
    tolerance: Tolerance | str | Sequence[str] | None = None,
    solutions: bool | None = None,
    attempt: str | None = None,
    gradebook: str | Sequence[str] | None = None,
    column: str | None = None,
    fresh: bool = False,
    progress: Progress = silent,
) -> Results:
    """Grade the files, folders and zips at `paths`, together with what earlier runs read into `out`.

    `tolerance` takes what `--tolerance` does, such as `"2%"` or `["1:2%", "3:absolute=0.01"]`. `solutions`
    says whether feedback shows the worked solution. `attempt` is `"best"`, `"first"` or `"last"`. `gradebook`
    names an LMS to write an import file for, and `column` the place in it. All these and `roster` hold for
    later runs too. `fresh` forgets the submissions of earlier runs.
    """
    inputs = [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]
    students = tuple(read_roster(Path(roster))) if roster is not None else ()
    intake = receive(inputs, progress)
    roster_location = location_of(Path(roster)) if roster is not None else None
    received = [file for file in intake.received if file.location != roster_location]
    codes = {work.sheet for file in received for one in file.submissions for work in one.work}
    if not codes and set_dir is None:
        raise _nothing_to_grade(inputs, [note for file in received for note in file.notes])
    folder, remarks = find_set(codes) if set_dir is None else (Path(set_dir), [])
    key = set_key = load_key(folder)
    grades = folder / GRADES_FOLDER if out is None else Path(out)

    record = load_record(grades, key, fresh=fresh)
    settings = [tolerance] if isinstance(tolerance, str | Tolerance) else tolerance or ()
    tolerances = changed_tolerances(record.tolerances, settings, key)
    key = with_tolerances(key, tolerances)
    lms = changed_settings(record.lms, attempt, gradebook, column, None if roster is None else Path(roster))
    register = Register(key, students or record.roster)
    received = list(with_answers(received, set_key))
    merged = merge(record.ledger, received, {location_of(path) for path in inputs}, register)
    rows = read_overrides(folder / OVERRIDES_FILE, key)

    submissions = merged.ledger.submissions
    overrides = [row for row in rows if isinstance(row, Override)]
    scripts, notes = assess(key, register, submissions, overrides, progress, lms.attempt)
    counting = [one for script in scripts for one in script.submissions]
    notes += [note for file in merged.ledger.noted for note in file.notes]
    notes += [row for row in rows if isinstance(row, Note)]
    notes += [*trial_notes(counting, merged.left_out), *_own_files(intake)]
    notes += copying_notes(key, scripts, progress)
    if not scripts:
        raise _nothing_to_grade(inputs, notes)

    enrolled = set(register.expected)
    for_lms = list(uploads(key, scripts, lms, enrolled))
    if not fulfilled(lms, for_lms):
        # To ask for a file that cannot be written must not cost the one that could.
        lms = replace(lms, asked=tuple(dict.fromkeys((*record.lms.asked, *lms.asked))))
        for_lms = list(uploads(key, scripts, lms, enrolled))
    lms = replace(lms, asked=fulfilled(lms, for_lms))
    listings = (*differences(set_key, scripts), *(one for one in for_lms if isinstance(one, Listing)))
    notes += [one for one in for_lms if isinstance(one, Note)]
    points = points_of(scripts)
    record = replace(
        record,
        ledger=merged.ledger,
        roster=students or record.roster,
        tolerances=tolerances,
        lms=lms,
        solutions=record.solutions if solutions is None else solutions,
    )
    results = Results(
        key,
        folder,
        grades,
        tuple(scripts),
        tuple(sorted(notes, key=by_urgency)),
        None if record.points is None else tuple(changes(record.points, points)),
        tolerances,
        (
            *remarks,
            *_history(merged, counting),
            *_remarks(intake, record.solutions),
            *attempt_remarks(key, submissions, lms.attempt),
            *_gradebook_remarks(notes, listings, record.pages),
            *tolerance_remarks(set_key, tolerances, scripts),
        ),
        listings,
        _names(register, scripts),
    )
    write_results(results, replace(record, points=points), progress)
    return results


def _nothing_to_grade(inputs: Sequence[Path], notes: Sequence[Note]) -> ExgenError:
    causes = sorted((note for note in notes if note.source), key=by_urgency)
    if not causes:
        return ExgenError(f"{', '.join(map(str, inputs))}: there are no submissions to grade")
    others = f" (and {counted(len(causes) - 1, 'other')})" if len(causes) > 1 else ""
    return ExgenError(f"nothing could be graded: {causes[0].source}: {causes[0].detail}{others}")


def _own_files(intake: Intake) -> Iterator[Note]:
    for folder, count in intake.own.items():
        yield Note("set_aside", f"not submissions: {counted(count, 'file')} that exgen wrote", source=folder)


def _names(register: Register, scripts: Sequence[Script]) -> dict[str, str]:
    students = (*register.students.values(), *(script.student for script in scripts))
    return {one.id: one.name for one in students if one.name and one.name != one.id}


def _history(merged: Merged, counting: Sequence[Submission]) -> Iterator[str]:
    counts = set(map(id, counting))
    if kept := sum(id(one) in counts for one in merged.earlier):
        yield f"Kept {counted(kept, 'submission')} from earlier runs; --fresh forgets them."
    replaced = [one for one in merged.overtaken if id(one) not in counts]
    if outdated := len(replaced) + sum(not one.made_up for one in merged.left_out):
        some = counted(outdated, "submission")
        yield f"Left out {some} that a later file replaced; --fresh forgets that file."


def _gradebook_remarks(
    notes: Sequence[Note], listings: Sequence[Listing], before: Sequence[str]
) -> Iterator[str]:
    for note in notes:
        if note.concern == "not_uploaded" and not note.student:
            yield f"There is {note.detail}."
    for name in before:
        if name.startswith(GRADEBOOK_FOLDER) and all(name != listing.name for listing in listings):
            yield f"Removed {name}: this run does not write it, so it would go out of date."


def _remarks(intake: Intake, solutions: bool) -> Iterator[str]:
    if intake.clutter:
        yield f"Ignored {counted(intake.clutter, 'system file')}."
    if not solutions:
        yield "Feedback leaves out the worked solutions; --solutions puts them in."
