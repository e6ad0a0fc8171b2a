"""The files that take the marks back into an LMS's gradebook."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from ...exercises.key import Key
from ..layout import GRADEBOOK_FOLDER
from ..results import Listing, Script, counted, figure
from ..review import Note
from .gradebook import Column
from .settings import Lms, LmsSettings

_GRAIN = Decimal("0.01")
# The identifiers that each import can match a student by, the surest first.
_MATCHED_BY = {
    "moodle": {"email": "Email address", "username": "Username", "id": "ID number"},
    "canvas": {"canvas_id": "ID", "sis_user_id": "SIS User ID", "sis_login_id": "SIS Login ID"},
    "blackboard": {"username": "Username"},
    "brightspace": {"org_defined_id": "OrgDefinedId", "username": "Username"},
}
# An identifier that only this LMS's gradebook export has.
_TELLING = {"canvas_id": "canvas", "org_defined_id": "brightspace", "moodle_participant": "moodle"}


@dataclass(frozen=True, slots=True)
class _Entry:
    script: Script
    identifiers: dict[str, str]


def uploads(
    key: Key, scripts: Sequence[Script], settings: LmsSettings, enrolled: Set[str]
) -> Iterator[Listing | Note]:
    """A file for each LMS that was asked for, or that the submissions or the roster came from.

    `enrolled` has the ids of the students on the roster. An unknown student can abort an import and an
    empty cell can erase a grade, so neither is ever written.
    """
    for lms, kinds in _MATCHED_BY.items():
        is_listed = _has_roster(lms, scripts, settings, enrolled)
        if not is_listed and not any(one.lms == lms for script in scripts for one in script.submissions):
            continue
        entries = [
            _Entry(one, _identifiers(lms, one, is_listed and one.student.id in enrolled)) for one in scripts
        ]
        if lms != "canvas":
            # These imports match every row by one column.
            kind = max(kinds, key=lambda kind: sum(kind in entry.identifiers for entry in entries))
            kinds = {kind: kinds[kind]}
        known = [entry for entry in entries if entry.identifiers.keys() & kinds]
        if not known:
            cause = _unmatched(lms, [one for one in scripts if one.student.id in enrolled])
            yield Note("not_uploaded", f"no file for {lms.title()}'s gradebook: {cause}")
            continue
        ready = []
        for entry in entries:
            if cause := _held_back(entry, lms, kinds):
                yield Note("not_uploaded", f"left out of {lms}.csv: {cause}", entry.script.student.id)
            else:
                ready.append(entry)
        if not ready:
            yield Note("not_uploaded", f"no file for {lms.title()}'s gradebook: every student is left out")
        else:
            columns = _columns(lms, key, ready, settings)
            where = " and ".join(f"'{one.title}'" for one in columns)
            if lms != "moodle":
                where += f", out of {figure(columns[0].out_of or key.max_points)}"
            yield Listing(
                upload_name(lms),
                tuple(_ROWS[lms](key, ready, kinds, columns)),
                (f"For {lms.title()}'s gradebook: {counted(len(ready), 'student')} under {where}.",),
                is_quoted=lms == "blackboard",
            )


def fulfilled(settings: LmsSettings, made: Sequence[Listing | Note]) -> tuple[Lms, ...]:
    """Those that were asked for and got a file."""
    names = {one.name for one in made if isinstance(one, Listing)}
    return tuple(lms for lms in settings.asked if upload_name(lms) in names)


def upload_name(lms: str) -> str:
    return f"{GRADEBOOK_FOLDER}/{lms}.csv"


def scaled(points: Decimal, most: Decimal, out_of: Decimal | None) -> Decimal:
    """Never above `out_of`, which an import would refuse."""
    out_of = out_of or most
    return min((points * out_of / (most or 1)).quantize(_GRAIN, ROUND_HALF_UP), out_of)


def _has_roster(lms: str, scripts: Sequence[Script], settings: LmsSettings, enrolled: Set[str]) -> bool:
    """The roster's identifiers are this LMS's own."""
    if lms in settings.asked:
        return True
    if settings.gradebook:
        return settings.gradebook.lms == lms
    # The set may have been made from a gradebook export.
    listed = (script.student for script in scripts if script.student.id in enrolled)
    return any(_TELLING.get(kind) == lms for student in listed for kind in student.identifiers)


def _identifiers(lms: str, script: Script, is_listed: bool) -> dict[str, str]:
    """Only those that the LMS itself gave: never one that a student typed."""
    student = script.student
    found = dict(student.identifiers) if is_listed else {}
    for submission in script.submissions:
        if submission.lms == lms:
            found |= submission.account
    # A spreadsheet would run these, and to guard them would change them.
    return {kind: one for kind, one in found.items() if not one.startswith(("=", "+", "-", "@"))}


def _unmatched(lms: str, enrolled: Sequence[Script]) -> str:
    """Why no student can be matched, and what to do."""
    kinds = _MATCHED_BY[lms]
    listed = {kind for script in enrolled for kind in _identifiers(lms, script, is_listed=True)}
    remedy = "give its gradebook export as --roster"
    if title := next((title for kind, title in kinds.items() if kind in listed), None):
        return (
            f"the roster is not {lms.title()}'s own; if each student has the same {title} in both, "
            f"add --gradebook {lms}, or else {remedy}"
        )
    return f"its import needs each student's {' or '.join(kinds.values())}, and none is known; {remedy}"


def _held_back(entry: _Entry, lms: str, kinds: dict[str, str]) -> str | None:
    if not entry.identifiers.keys() & kinds:
        return f"no {next(iter(kinds.values()))} from {lms.title()} is known for this student"
    if any(one.attempt for one in entry.script.submissions):
        for marked in entry.script.problems:
            is_lost = all(mark.part in marked.work.doubts for mark in marked.marks)
            if is_lost and any(mark.status == "unreadable" for mark in marked.marks):
                number = marked.problem.number
                return f"the report lost the answers to problem {number}; mark them in overrides.csv"
    return None


def _columns(lms: str, key: Key, entries: Sequence[_Entry], settings: LmsSettings) -> list[Column]:
    name = " ".join((settings.column or key.title).split())
    gradebook = settings.gradebook
    if gradebook and gradebook.lms == lms and gradebook.columns:
        found = gradebook.required_column(name) if settings.column else gradebook.column(name)
        if found:
            return [found]
    if lms == "moodle":
        # Its export does not give an item's maximum. Unless it was changed, that is 100.
        quiz = _quiz_maximum(key, entries)
        scales = [quiz] if quiz else dict.fromkeys([key.max_points, Decimal(100)])
        return [Column(name, f"{name} (out of {figure(most)})", most) for most in scales]
    return [Column(name, f"{name} Points Grade" if lms == "brightspace" else name)]


def _quiz_maximum(key: Key, entries: Sequence[_Entry]) -> Decimal | None:
    """If the quiz was this set and nothing else."""
    quizzes = {
        (
            attempt.out_of,
            attempt.has_others or {work.sheet[:4] for work in one.work} != {key.set},
            len(one.work),
        )
        for entry in entries
        for one in entry.script.submissions
        if (attempt := one.attempt)
    }
    if len(quizzes) != 1:
        return None
    out_of, has_others, count = quizzes.pop()
    return out_of if not has_others and count == len(key.problems) else None


_Rows = Iterator[Sequence[str | Decimal]]


def _plain_rows(key: Key, entries: Sequence[_Entry], kinds: dict[str, str], columns: list[Column]) -> _Rows:
    yield *kinds.values(), *(column.title for column in columns)
    for entry in entries:
        marks = (scaled(entry.script.points, key.max_points, column.out_of) for column in columns)
        yield *(entry.identifiers.get(kind, "") for kind in kinds), *marks


def _canvas_rows(key: Key, entries: Sequence[_Entry], kinds: dict[str, str], columns: list[Column]) -> _Rows:
    header, *rows = _plain_rows(key, entries, kinds, columns)
    yield "Student", *header[:-1], "Section", header[-1]
    yield (
        "Points Possible",
        *[""] * len(header),
        key.max_points if columns[0].out_of is None else columns[0].out_of,
    )
    for entry, row in zip(entries, rows, strict=True):
        yield entry.script.student.name or entry.script.student.id, *row[:-1], "", row[-1]


def _brightspace_rows(
    key: Key, entries: Sequence[_Entry], kinds: dict[str, str], columns: list[Column]
) -> _Rows:
    header, *rows = _plain_rows(key, entries, kinds, columns)
    yield *header, "End-of-Line Indicator"
    yield from ((*row, "#") for row in rows)


_ROWS: dict[str, Callable[[Key, Sequence[_Entry], dict[str, str], list[Column]], _Rows]] = {
    "moodle": _plain_rows,
    "canvas": _canvas_rows,
    "blackboard": _plain_rows,
    "brightspace": _brightspace_rows,
}
