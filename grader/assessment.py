"""From submissions to marked scripts. Nothing here touches a file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..exercises.cores import on_cores
from ..exercises.key import Key, Problem, Variant
from ..exercises.progress import Progress, silent
from ..exercises.roster import Student, comparable
from .attempts import counting, passed_over, unfilled
from .attribution import Claim, attribute
from .lms.attempts import is_unfinished, one_attempt, unfinished_notes
from .lms.settings import Policy
from .marking import Marker
from .marks import Mark, Typed
from .overrides import Override, overridden
from .register import Register
from .results import MarkedProblem, Script
from .review import Note, excerpt
from .submissions import Submission, Work, sheet_code


def assess(
    key: Key,
    register: Register,
    submissions: Sequence[Submission],
    overrides: Sequence[Override] = (),
    progress: Progress = silent,
    attempt: Policy = "best",
) -> tuple[list[Script], list[Note]]:
    """The scripts in the order of their students' ids, and what needs review."""
    claims = attribute(submissions, register)
    notes = [note for claim in claims for note in claim.notes]
    notes += unfinished_notes(claims)
    students: dict[str, Student] = {}
    theirs: defaultdict[str, list[Claim]] = defaultdict(list)
    for claim in claims:
        if claim.student and claim.work and not is_unfinished(claim):
            students.setdefault(claim.student.id, claim.student)
            theirs[claim.student.id].append(claim)
    own_overrides = _assign(overrides, students, theirs, register, notes)
    everyone = [override for override in overrides if override.student is None]
    marker = Marker(key)
    scripts = []
    spare: list[Claim] = []

    def marks_of(claim: Claim) -> list[Mark]:
        known = [work for work in claim.work if 1 <= work.problem <= len(key.problems)]
        return [
            mark for work in known for mark in _marks(marker, key.problems[work.problem - 1], work, register)
        ]

    chosen_work: list[tuple[Student, list[Claim], dict[int, tuple[Claim, Work]]]] = []
    tasks: list[list[Work]] = []
    for student in sorted(students.values(), key=lambda one: comparable(one.id)):
        mine, rivals = one_attempt(theirs[student.id], attempt, marks_of)
        chosen = counting(mine)
        used = [claim for claim in mine if any(claim is one for one, _ in chosen.values())]
        fallback = _whole_sheet(student, used, register)
        chosen_work.append((student, used, chosen))
        tasks.append(
            [
                chosen[problem.number][1] if problem.number in chosen else Work(fallback, problem.number, {})
                for problem in key.problems
            ]
        )
        notes += [*rivals, *passed_over(mine, chosen)]
        spare += [
            claim for claim in mine if claim.submission.is_blank and not any(claim is one for one in used)
        ]

    def mark_all(some: Sequence[list[Work]]) -> Iterator[list[tuple[Mark, ...]]]:
        return (
            [_marks(marker, key.problems[work.problem - 1], work, register) for work in works]
            for works in some
        )

    marked = on_cores(mark_all, tasks, progress, "Marking")
    for (student, used, chosen), works, marks in zip(chosen_work, tasks, marked, strict=True):
        problems = tuple(
            MarkedProblem(problem, work, _variant(work, register), own)
            for problem, work, own in zip(key.problems, works, marks, strict=True)
        )
        script = Script(student, problems, tuple(claim.submission for claim in used))
        scripts.append(script := overridden(script, everyone + own_overrides[student.id]))
        notes += _concerns(script, chosen)
    heard_from = students.keys() | {claim.student.id for claim in claims if claim.student}
    notes += [_missing(one, register) for one in register.expected if one not in heard_from]
    return scripts, [*notes, *unfilled(spare)]


def _whole_sheet(student: Student, used: Sequence[Claim], register: Register) -> str:
    """The sheet that has the problems which the student left out."""
    if used:
        return "" if used[-1].submission.drawn else used[-1].sheets[0]
    sheet = register.issued.get(student.id) or register.sheets.get(student.id)
    return sheet.code if sheet else ""


def _variant(work: Work, register: Register) -> Variant | None:
    return register.sheets[work.sheet].problems[work.problem - 1] if work.sheet else None


def _marks(marker: Marker, problem: Problem, work: Work, register: Register) -> tuple[Mark, ...]:
    variant = _variant(work, register)
    if variant is None:
        return _blanks(problem)
    trusted = {part: typed for part, typed in work.answers.items() if part not in work.doubts}
    return tuple(
        replace(
            mark, typed=_text(work.answers[mark.part]), read_as=work.doubts[mark.part], status="unreadable"
        )
        if mark.part in work.doubts
        else mark
        for mark in marker.mark(problem, variant, trusted)
    )


def _blanks(problem: Problem) -> tuple[Mark, ...]:
    return tuple(
        Mark(one.id, one.name, "", "", "blank", one.max_points * 0, one.max_points)
        for one in problem.questions
    )


def _text(typed: Typed) -> str:
    return typed if isinstance(typed, str) else "; ".join(typed)


def _concerns(script: Script, chosen: dict[int, tuple[Claim, Work]]) -> Iterator[Note]:
    marks = {mark.part: mark for mark in script.marks}
    for claim, work in chosen.values():
        for part, typed in work.answers.items():
            if part not in marks and _text(typed).strip():
                detail = f"the sheet has no such part, so this was not marked: {excerpt(_text(typed))}"
                yield claim.note("unknown_part", detail, work.sheet, part)
            elif part in marks and marks[part].status == "unreadable":
                detail = f"“{excerpt(_text(typed))}” has no mark: {marks[part].read_as}"
                yield claim.note("unreadable_answer", detail, work.sheet, part)
    for claim, work in list(chosen.values())[:1]:
        if script.is_blank:
            yield claim.note("no_answers", "every answer is blank; it may be the unfilled file", work.sheet)


def _missing(student: str, register: Register) -> Note:
    sheet = register.issued.get(student)
    return Note("missing", "no answers were found from this student", student, sheet.code if sheet else "")


def _assign(
    overrides: Sequence[Override],
    students: dict[str, Student],
    theirs: dict[str, list[Claim]],
    register: Register,
    notes: list[Note],
) -> defaultdict[str, list[Override]]:
    """Each student's own overrides. Whoever has points there but sent nothing joins `students`."""
    named = {comparable(one.id): one for one in students.values()}
    users: defaultdict[str, dict[str, Student]] = defaultdict(dict)
    for student, claims in theirs.items():
        for code in (code for claim in claims if not claim.submission.drawn for code in claim.sheets):
            users[code][student] = students[student]

    def find(name: str) -> list[Student]:
        if student := named.get(comparable(name)) or register.find([name]):
            return [student]
        if sheet := register.sheets.get(sheet_code(name)):
            return list(users[sheet.code].values()) or [
                register.students.get(sheet.student or "", Student(sheet.code))
            ]
        return []

    assigned: defaultdict[str, list[Override]] = defaultdict(list)
    latest: dict[tuple[str | None, str], Override] = {}
    for override in overrides:
        found = find(override.student) if override.student else []
        if override.student and len(found) != 1:
            cause = "several students used this sheet" if found else "it matches no student or sheet"
            notes.append(override.ignored(cause))
            continue
        student = found[0].id if found else None
        if override.points is not None:
            students |= {one.id: one for one in found if one.id not in students}
            if earlier := latest.get((student, override.part)):
                notes.append(earlier.ignored(f"{override.source} is for the same part, and counts"))
            latest[student, override.part] = override
        if student:
            assigned[student].append(override)
    notes += [
        override.ignored("there is no work from this student to comment on")
        for student in assigned.keys() - students.keys()
        for override in assigned[student]
    ]
    return assigned
