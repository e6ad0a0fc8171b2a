"""Whose work each submission is, and on which sheet."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from msgspec.structs import replace

from ..exercises.roster import Student, comparable
from .lms.logins import Logins
from .register import Register
from .review import Concern, Note
from .submissions import SHEET_CODE, Submission, Work

_SIMILAR = 0.8


@dataclass(slots=True, eq=False)
class Claim:
    """A submission, traced to a student and to sheets of the key."""

    submission: Submission
    student: Student | None
    work: list[Work] = field(default_factory=list)
    """What can be marked: its codes are in the key."""
    notes: list[Note] = field(default_factory=list)
    is_borrowed: bool = False
    """It was done on a sheet that was issued to someone else."""
    is_credited: bool = False
    """It is the work of a student in the register, and nothing about that is in doubt."""
    sitting: int = 0
    """On the student's own sheet: how many were issued to them before it."""

    @property
    def sheets(self) -> list[str]:
        return list(dict.fromkeys(work.sheet for work in self.work))

    def note(self, concern: Concern, detail: str, sheet: str = "", part: str = "") -> Note:
        student = self.student.id if self.student else ""
        return Note(concern, detail, student, sheet or " ".join(self.sheets), part, self.submission.source)


def attribute(submissions: Sequence[Submission], register: Register) -> list[Claim]:
    """A claim for each submission, in the same order. Every claim that has work has a student."""
    logins = Logins(submissions, register)
    claims = [_claim(submission, register, logins) for submission in submissions]
    _settle_unissued_sheets(claims, register)
    for claim in claims:
        claim.is_credited = bool(claim.student and claim.student.id in register.students and not claim.notes)
        if claim.work and not claim.is_borrowed and not claim.submission.drawn:
            claim.sitting = register.sittings.get(claim.sheets[0], 0)
    return claims


def _claim(submission: Submission, register: Register, logins: Logins) -> Claim:
    known = logins.student(submission) if submission.account else register.find(submission.signed)
    claim = Claim(submission, known or (logins.stranger if submission.account else _stranger)(submission))
    codes = {
        code: _find_sheet(claim, code, register) for code in sorted({one.sheet for one in submission.work})
    }
    claim.work = [replace(work, sheet=code) for work in submission.work if (code := codes[work.sheet])]
    owners = [
        owner for code in claim.sheets if (owner := register.sheets[code].student) and not submission.drawn
    ]
    if owners and (claim.student is None or claim.student.id != owners[0]):
        _settle_owner(claim, register.students[owners[0]], is_known=known is not None)
    elif claim.work and claim.student and register.expected and not known:
        claim.notes.append(
            claim.note("unknown_student", "graded, but the roster has nobody by this name or id")
        )
    return claim


def _stranger(submission: Submission) -> Student | None:
    return Student(submission.signed[0], submission.name or None) if submission.signed else None


def _find_sheet(claim: Claim, code: str, register: Register) -> str | None:
    if code in register.sheets:
        return code
    own = register.issued.get(claim.student.id) if claim.student and not claim.submission.drawn else None
    if own and not code:
        return own.code
    likely = register.sheets_like(code)
    if own and (own.code in likely or _is_similar(code, own.code, 0.75)):
        detail = f"{code} is no sheet's code; graded as {own.code}, which was issued to this student"
        claim.notes.append(claim.note("mistyped_sheet", detail, code))
        return own.code
    if not code:
        cause = "there is no sheet code; add a line such as `sheet: ABCD-2345`, or a `sheet` column"
    elif likely:
        cause = f"{code} is no sheet's code; it is likely {' or '.join(likely)}"
    elif SHEET_CODE.fullmatch(code) and not code.startswith(register.set):
        cause = f"{code} is not a code of set {register.set}; it may belong to another set"
    else:
        cause = f"{code} is no sheet's code"
    hint = f"; this student's sheet is {own.code}" if own else ""
    claim.notes.append(claim.note("unknown_sheet", f"not graded: {cause}{hint}", code))
    return None


def _settle_owner(claim: Claim, owner: Student, *, is_known: bool) -> None:
    signer = claim.student
    if signer is None:
        claim.student = owner
    elif not is_known and _resembles(claim.submission, owner):
        claim.student = owner
        detail = f"signed {signer.id}, whom the roster does not list; credited to the sheet's owner"
        claim.notes.append(claim.note("unknown_student", detail))
    else:
        claim.is_borrowed = True
        detail = f"this sheet was issued to {owner.id}, but the work is signed {signer.id} and stays theirs"
        claim.notes.append(claim.note("wrong_sheet", detail))


def _resembles(submission: Submission, student: Student) -> bool:
    """A slip in an id, a private address, or part of a name."""
    claims = [submission.name or ""] if submission.account else submission.signed
    names = [student.id, student.name or "", *student.identifiers.values()]
    typed, known = ([comparable(one).partition("@")[0] for one in texts] for texts in (claims, names))
    pairs = [(one, other) for one in typed for other in known if one and other]
    return any(_is_similar(one, other, _SIMILAR) or _shares_words(one, other) for one, other in pairs)


def _shares_words(one: str, other: str) -> bool:
    fewer, more = sorted((set(re.findall(r"\w{2,}", text)) for text in (one, other)), key=len)
    return bool(fewer) and fewer <= more


def _is_similar(one: str, other: str, least: float) -> bool:
    return SequenceMatcher(None, one, other).ratio() >= least


def _settle_unissued_sheets(claims: Sequence[Claim], register: Register) -> None:
    """Where the key names nobody, signatures and sheet codes must tell students apart between them."""
    spellings: dict[str, Student] = {}
    sheets: defaultdict[str, set[str]] = defaultdict(set)
    for claim in claims:
        if claim.student and claim.student.id not in register.students:
            claim.student = spellings.setdefault(comparable(claim.student.id), claim.student)
            if not claim.submission.drawn and not claim.submission.account:
                sheets[claim.student.id].update(claim.sheets)
    signers: defaultdict[str, dict[str, Student]] = defaultdict(dict)
    for claim in claims:
        if claim.student and claim.work and not claim.submission.drawn:
            name, code = claim.student.id, claim.sheets[0]
            # Two students may have one name, though not one number or address.
            if len(sheets.get(name, ())) > 1 and not re.search(r"[\d@]", name):
                claim.student = Student(f"{name} ({code})", claim.student.name)
                detail = f"several sheets are signed {name}; each is graded as another student's"
                claim.notes.append(claim.note("duplicate", detail))
            signers[code][claim.student.id] = claim.student
    for claim in filter(lambda claim: claim.work, claims):
        code = claim.sheets[0]
        users = signers[code] if not claim.submission.drawn else {}
        if claim.student is None:
            is_theirs = len(users) == 1 or (users and claim.submission.is_blank)
            claim.student = next(iter(users.values())) if is_theirs else Student(code)
        if len(users) > 1 and not register.sheets[code].student and not claim.submission.is_blank:
            detail = (
                f"{len(users)} students answered this sheet, and each is graded: {', '.join(list(users)[:5])}"
            )
            claim.notes.append(claim.note("shared_sheet", detail))
