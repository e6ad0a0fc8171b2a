"""Who gets a sheet when a set is added to."""

from collections import defaultdict
from collections.abc import Sequence

from ..exercises.errors import ExgenError
from ..exercises.key import HANDOUT_FILE, Key
from ..exercises.roster import Student, comparable, student_named


def joining(
    key: Key, listed: Sequence[Student | None], students: Sequence[str], resits: Sequence[str]
) -> list[Student | None]:
    """Those `listed` who have no sheet, then the late joiners, then those who resit."""
    holders: dict[str, Student] = {}
    namesakes: defaultdict[str, dict[str, Student]] = defaultdict(dict)
    for sheet in key.sheets:
        if sheet.student:
            holder = Student(sheet.student, sheet.name, sheet.identifiers)
            holders |= dict.fromkeys(_claims(holder) | {_claim(sheet.code)}, holder)
            namesakes[comparable(sheet.name or sheet.student)][holder.id] = holder

    def holding(student: Student) -> list[Student]:
        by_id = holders.get(_claim(student.id))
        return [by_id] if by_id else list(namesakes[comparable(student.id)].values())

    late = {_claim(student.id): student for student in map(student_named, students)}
    for student in late.values():
        if not student.id:
            raise ExgenError("--student: give the student's ID or address")
        if found := holding(student):
            raise ExgenError(
                f"--student: {found[0].id} has a sheet; for a second one, use --resit with that ID"
            )
    again = []
    for student in map(student_named, resits):
        found = holding(student)
        if not found:
            raise ExgenError(
                f"--resit: no sheet was issued to {student.id}; {HANDOUT_FILE} lists who has one"
            )
        if len(found) > 1:
            raise ExgenError(
                f"--resit: {student.id} may be {' or '.join(one.id for one in found)}; give the ID"
            )
        again += found
    newcomers = [student for student in listed if not (student and holders.keys() & _claims(student))]
    return [*newcomers, *late.values(), *again]


def _claims(student: Student) -> set[str]:
    return set(map(_claim, (student.id, *student.identifiers.values())))


def _claim(identifier: str) -> str:
    """A spreadsheet drops a student number's leading zeros."""
    return comparable(identifier).lstrip("0") if identifier.isdecimal() else comparable(identifier)
