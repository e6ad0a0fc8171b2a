"""Whose marks each row of `overrides.csv` changes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..exercises.key import Sheet
from ..exercises.roster import Student, comparable
from .overrides import Override
from .register import Register
from .review import Note
from .submissions import sheet_code


@dataclass(frozen=True, slots=True)
class Sitting:
    """The sheets that one student worked on."""

    student: Student
    counted: Mapping[int, str]
    """By problem, the sheet that they are marked on."""
    answered: Sequence[str] = ()
    """All that they answered, except those that an LMS drew."""


@dataclass(slots=True)
class Appeals:
    own: defaultdict[str, list[Override]] = field(default_factory=lambda: defaultdict(list))
    on_paper: dict[str, tuple[Student, str]] = field(default_factory=dict)
    """Those who have points here but sent nothing, each with their sheet's code if they have one."""
    notes: list[Note] = field(default_factory=list)


def assign(overrides: Sequence[Override], sittings: Mapping[str, Sitting], register: Register) -> Appeals:
    appeals = Appeals()
    named = {comparable(name): one.student for name, one in sittings.items()}
    latest: dict[tuple[str | None, str], Override] = {}
    for override in overrides:
        student = code = None
        if override.student:
            student = named.get(comparable(override.student)) or register.find([override.student])
            sheet = register.sheets.get(sheet_code(override.student))
            if sheet and (student is None or student.id == sheet.code):
                student, code = _holder(sheet, override, sittings, appeals, register), sheet.code
            if not isinstance(student, Student):
                appeals.notes.append(override.ignored(student or "it matches no student or sheet"))
                continue
            appeals.own[student.id].append(override)
            if student.id not in sittings and override.points is not None:
                issued = register.issued.get(student.id)
                appeals.on_paper.setdefault(student.id, (student, code or (issued.code if issued else "")))
            elif student.id in sittings and not code:
                appeals.notes += _in_doubt(override, sittings[student.id], register)
        if override.points is not None:
            place = student.id if student else None, override.part
            if earlier := latest.get(place):
                appeals.notes.append(earlier.ignored(f"{override.source} is for the same part, and counts"))
            latest[place] = override
    appeals.notes += [
        override.ignored("there is no work from this student to comment on")
        for student, own in appeals.own.items()
        if student not in sittings and student not in appeals.on_paper
        for override in own
    ]
    return appeals


def _holder(
    sheet: Sheet, override: Override, sittings: Mapping[str, Sitting], appeals: Appeals, register: Register
) -> Student | str:
    """The one student whom a sheet's code can mean, or else why there is none."""
    users = [one for one in sittings.values() if one.counted[override.problem] == sheet.code]
    instead = "write the student's id instead"
    if len(users) > 1:
        return f"several students used this sheet; {instead}"
    if users and sheet.student not in (None, users[0].student.id):
        return f"this sheet was issued to {sheet.student}, but {users[0].student.id} answered it; {instead}"
    if users:
        return users[0].student
    former = (one.student for one in sittings.values() if sheet.code in one.answered)
    student = register.students.get(sheet.student or "") or next(former, Student(sheet.code))
    if student.id in sittings:
        other = sittings[student.id].counted[override.problem]
    else:
        _, other = appeals.on_paper.get(student.id, (student, sheet.code))
    if other != sheet.code:
        return f"{student.id}'s mark for this part is from {other or 'a quiz'}, not from this sheet"
    return student


def _in_doubt(override: Override, sitting: Sitting, register: Register) -> list[Note]:
    """A row that names a student may have been written before their resit."""
    sheet = sitting.counted[override.problem]
    first = register.first_issued.get(sitting.student.id)
    is_resit = sheet in sitting.answered and register.sheets[sheet].student == sitting.student.id
    before = [first.code] if first and is_resit else []
    sheets = list(dict.fromkeys([*before, *sitting.answered]))
    if len(sheets) < 2:
        return []
    detail = (
        f"applied to the work on {sheet}, but this student has sheets {' and '.join(sheets)}; "
        "to say which is meant, write its code in place of the student"
    )
    return [Note("override", detail, sitting.student.id, sheet, override.part, override.source)]
