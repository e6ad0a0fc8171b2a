"""Who is in the class, and which sheet is whose."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ..exercises.codes import ALPHABET
from ..exercises.key import Key, Sheet
from ..exercises.roster import Student, comparable


class Register:
    """The students that the key names, with what a roster adds to them."""

    def __init__(self, key: Key, roster: Sequence[Student] = ()) -> None:
        self.set = key.set
        self.sheets = {sheet.code: sheet for sheet in key.sheets}
        self.students: dict[str, Student] = {}
        self.issued: dict[str, Sheet] = {}
        """Each student's latest sheet."""
        self.first_issued: dict[str, Sheet] = {}
        self.sittings: dict[str, int] = {}
        """By code: how many sheets its student had before it."""
        self._exact: defaultdict[str, set[str]] = defaultdict(set)
        self._loose: defaultdict[str, set[str]] = defaultdict(set)
        for sheet in key.sheets:
            if sheet.student:
                before = self.issued.get(sheet.student)
                self.sittings[sheet.code] = self.sittings[before.code] + 1 if before else 0
                self.issued[sheet.student] = sheet
                self.first_issued.setdefault(sheet.student, sheet)
                self._enter(Student(sheet.student, sheet.name, sheet.identifiers))
        merged = [self._merged(student) for student in roster]
        for student in merged:
            self._enter(student)
        self.expected = [student.id for student in merged] or list(self.issued)
        """Who should hand in."""

    def find(self, claims: Iterable[str]) -> Student | None:
        """The student named by the first claim that fits one student alone. An exact fit comes first."""
        claims = list(claims)
        for index, form in ((self._exact, comparable), (self._loose, _loosely)):
            for claim in claims:
                if len(found := index.get(form(claim), ())) == 1:
                    return self.students[next(iter(found))]
        return None

    def sheets_like(self, code: str) -> list[str]:
        """The codes that are one slip of the keyboard away."""
        letters = code.replace("-", "")
        near = {f"{one[:4]}-{one[4:]}" for one in (*_slips(letters), self.set + letters)}
        return sorted(near & self.sheets.keys())

    def _merged(self, student: Student) -> Student:
        same = {
            one
            for claim in (student.id, *student.identifiers.values())
            for one in self._exact.get(comparable(claim), ())
        }
        # One student's Canvas id may be another's student number, so the chosen ids decide first.
        known = self.students.get(student.id) or (self.students[same.pop()] if len(same) == 1 else None)
        if known is None:
            return student
        return Student(known.id, student.name or known.name, known.identifiers | student.identifiers)

    def _enter(self, student: Student) -> None:
        self.students[student.id] = student
        identifiers = [student.id, *student.identifiers.values()]
        for identifier in identifiers:
            self._exact[comparable(identifier)].add(student.id)
        short = [identifier.partition("@")[0] for identifier in identifiers]
        for alias in filter(None, map(_loosely, [*identifiers, *short, student.name or ""])):
            self._loose[alias].add(student.id)


def _loosely(claim: str) -> str:
    """Words in any order, and numbers without the zeros that a spreadsheet drops."""
    return " ".join(sorted(word.lstrip("0") or "0" for word in re.findall(r"\w+", comparable(claim))))


def _slips(letters: str) -> Iterator[str]:
    for at in range(len(letters) + 1):
        before, after = letters[:at], letters[at:]
        yield before + after[1:]
        yield before + after[1::-1] + after[2:]
        for letter in ALPHABET:
            yield before + letter + after
            yield before + letter + after[1:]
