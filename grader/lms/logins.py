"""Which student of the register an LMS's login is."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from ...exercises.roster import Student, comparable
from ...exercises.tables import heading
from ..register import Register
from ..submissions import Submission

# These mean nothing outside the LMS: Canvas's user 101 is not student number 101.
_LOCAL = ("canvas_id", "moodle_participant")

_Login = tuple[tuple[str, str], ...]


class Logins:
    """By identifier, or else by name, or else by a signature that the name does not contradict."""

    def __init__(self, submissions: Sequence[Submission], register: Register) -> None:
        self._register = register
        self._students: dict[_Login, Student] = {}
        logged_in = [one for one in submissions if one.account]
        self._identified: dict[tuple[str, str], Student] = {}
        self._named: defaultdict[str, dict[str, Student]] = defaultdict(dict)
        for student in register.students.values() if logged_in else ():
            self._identified |= {
                (kind, comparable(one)): student for kind, one in student.identifiers.items()
            }
            for name in _squashed(student.name or student.id):
                self._named[name][student.id] = student
        for one in logged_in:
            if student := self._by_identifier(one):
                self._students[_login(one)] = student
        for likely in (self._by_name, self._by_signature):
            taken = {student.id for student in self._students.values()}
            found = {
                _login(one): student
                for one in logged_in
                if _login(one) not in self._students and (student := likely(one)) and student.id not in taken
            }
            # Two logins are two people, so neither is the one student that both would be.
            counts = Counter(student.id for student in found.values())
            self._students |= {login: student for login, student in found.items() if counts[student.id] == 1}

    def student(self, submission: Submission) -> Student | None:
        return self._students.get(_login(submission))

    def stranger(self, submission: Submission) -> Student:
        """For a login that is nobody's in the register. Its id must not be anybody's either."""
        identifier = next(iter(submission.account.values()))
        if identifier in self._register.students:
            identifier = f"{submission.lms.title()} {identifier}"
        return Student(identifier, submission.name, submission.account)

    def _by_identifier(self, submission: Submission) -> Student | None:
        for kind, identifier in submission.account.items():
            student = self._identified.get((kind, comparable(identifier)))
            # Moodle numbers the participants afresh for each assignment.
            if student and (kind != "moodle_participant" or _may_be_called(student, submission.name, all)):
                return student
        shared = [identifier for kind, identifier in submission.account.items() if kind not in _LOCAL]
        student = self._register.find(shared)
        if student is None:
            return None
        # A number or a username of one kind may be someone else's of another.
        own = [one for kind, one in student.identifiers.items() if kind in _LOCAL]
        is_other = _has_other(student, submission, ("email", "canvas_id")) or set(own) & set(shared)
        return None if is_other and not _may_be_called(student, submission.name, all) else student

    def _by_name(self, submission: Submission) -> Student | None:
        found = list(self._named.get(heading(submission.name or ""), {}).values())
        return found[0] if len(found) == 1 and not _has_other(found[0], submission) else None

    def _by_signature(self, submission: Submission) -> Student | None:
        student = self._register.find(submission.signed)
        fits = (
            student and not _has_other(student, submission) and _may_be_called(student, submission.name, any)
        )
        return student if fits else None


def _login(submission: Submission) -> _Login:
    account = tuple(submission.account.items())
    return (
        (*account, ("name", submission.name or "")) if "moodle_participant" in submission.account else account
    )


def _has_other(student: Student, submission: Submission, kinds: Sequence[str] | None = None) -> bool:
    """The register knows the student by another identifier of a kind that the login has."""
    return any(
        comparable(student.identifiers.get(kind, identifier)) != comparable(identifier)
        for kind, identifier in submission.account.items()
        if kind != "moodle_participant" and (kinds is None or kind in kinds)
    )


def _may_be_called(student: Student, name: str | None, enough: Callable[[Iterable[bool]], bool]) -> bool:
    """`any` or `all` of the student's names are in `name`, or one side has none to compare."""
    words = [word for word in _words(student.name or "") if len(word) > 1 or not word.isascii()]
    return not words or not name or enough(word in heading(name) for word in words)


def _words(name: str) -> list[str]:
    return [heading(word) for word in re.split(r"[\s,]+", comparable(name)) if heading(word)]


def _squashed(name: str) -> Iterator[str]:
    """As a file's name has it: without spaces or punctuation, and perhaps with the family name first."""
    words = _words(name)
    return ("".join(words[at:] + words[:at]) for at in range(len(words)))
