"""From submissions to marked scripts. Nothing here touches a file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..exercises.cores import on_cores
from ..exercises.key import Key, Problem, Variant
from ..exercises.progress import Progress, silent
from ..exercises.roster import Student, comparable
from .appeals import Sitting, assign
from .attempts import Counted, counting, passed_over, unfilled
from .attribution import Claim, attribute
from .lms.attempts import is_unfinished, one_attempt, unfinished_notes
from .lms.settings import Policy
from .marking import Marker
from .marks import Mark, Typed
from .overrides import Override, overridden
from .register import Register
from .results import MarkedProblem, Script
from .review import Note, excerpt
from .submissions import Submission, Work


@dataclass(frozen=True, slots=True)
class _Entry:
    """One student's work, ready to be marked."""

    student: Student
    works: list[Work]
    """One for each problem."""
    used: Sequence[Claim]
    chosen: dict[int, Counted]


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
    notes = list(unfinished_notes(claims))
    students: dict[str, Student] = {}
    theirs: defaultdict[str, list[Claim]] = defaultdict(list)
    for claim in claims:
        if claim.student and claim.work and not is_unfinished(claim):
            students.setdefault(claim.student.id, claim.student)
            theirs[claim.student.id].append(claim)
        else:
            notes += [*claim.notes, *_gone([claim])]
    marker = Marker(key)
    parts = {question.id for problem in key.problems for question in problem.questions}

    def marks_of(claim: Claim) -> list[Mark]:
        known = [work for work in claim.work if 1 <= work.problem <= len(key.problems)]
        return [
            mark for work in known for mark in _marks(marker, key.problems[work.problem - 1], work, register)
        ]

    entries: list[_Entry] = []
    spare: list[Claim] = []
    for name, student in students.items():
        mine, rivals = one_attempt(theirs[name], attempt, marks_of)
        chosen = counting(mine, parts)
        used = [claim for claim in mine if any(one.uses(claim) for one in chosen.values())]
        last = max(reversed(used), key=lambda claim: (claim.sitting, claim.submission.round))
        entries.append(_entry(key, student, "" if last.submission.drawn else last.sheets[0], used, chosen))
        # What a later run has replaced needs nobody's eye.
        rest = [
            one for one in theirs[name] if one not in used and one.submission.round >= last.submission.round
        ]
        notes += [note for claim in (*used, *rest) for note in claim.notes]
        notes += [*rivals, *passed_over(mine, chosen, parts), *_gone(used)]
        spare += [claim for claim in rest if claim.submission.is_blank and claim in mine]
    sittings = {entry.student.id: _sitting(entry, theirs[entry.student.id]) for entry in entries}
    appeals = assign(overrides, sittings, register)
    entries += [_entry(key, student, sheet, (), {}) for student, sheet in appeals.on_paper.values()]
    entries.sort(key=lambda entry: comparable(entry.student.id))

    def mark_all(some: Sequence[list[Work]]) -> Iterator[list[tuple[Mark, ...]]]:
        return (
            [_marks(marker, key.problems[work.problem - 1], work, register) for work in works]
            for works in some
        )

    everyone = [override for override in overrides if override.student is None]
    scripts = []
    marked = on_cores(mark_all, [entry.works for entry in entries], progress, "Marking")
    for entry, marks in zip(entries, marked, strict=True):
        problems = tuple(
            MarkedProblem(problem, work, _variant(work, register), own)
            for problem, work, own in zip(key.problems, entry.works, marks, strict=True)
        )
        script = Script(entry.student, problems, tuple(claim.submission for claim in entry.used))
        scripts.append(script := overridden(script, everyone + appeals.own[entry.student.id]))
        notes += _concerns(script, entry.chosen)
    heard_from = appeals.on_paper.keys() | {claim.student.id for claim in claims if claim.student}
    notes += [_missing(one, register) for one in register.expected if one not in heard_from]
    return scripts, [*notes, *appeals.notes, *unfilled(spare)]


def _entry(
    key: Key, student: Student, sheet: str, used: Sequence[Claim], chosen: dict[int, Counted]
) -> _Entry:
    """`sheet` has the problems which the student left out."""
    numbers = (problem.number for problem in key.problems)
    works = [chosen[number].work if number in chosen else Work(sheet, number, {}) for number in numbers]
    return _Entry(student, works, used, chosen)


def _sitting(entry: _Entry, claims: Sequence[Claim]) -> Sitting:
    written = (claim for claim in claims if not claim.submission.drawn and not claim.submission.is_blank)
    answered = list(dict.fromkeys(code for claim in written for code in claim.sheets))
    return Sitting(entry.student, {work.problem: work.sheet for work in entry.works}, answered)


def _gone(claims: Sequence[Claim]) -> list[Note]:
    detail = "this work is no longer in that place, but it still counts; --fresh forgets it"
    return [claim.note("file_gone", detail) for claim in claims if claim.submission.is_gone]


def _variant(work: Work, register: Register) -> Variant | None:
    return register.sheets[work.sheet].problems[work.problem - 1] if work.sheet else None


def _marks(marker: Marker, problem: Problem, work: Work, register: Register) -> tuple[Mark, ...]:
    variant = _variant(work, register)
    if variant is None:
        return _blanks(problem)
    return tuple(
        replace(
            mark, typed=_text(work.answers[mark.part]), read_as=work.doubts[mark.part], status="unreadable"
        )
        if mark.part in work.doubts
        else mark
        for mark in marker.mark(problem, variant, work.trusted)
    )


def _blanks(problem: Problem) -> tuple[Mark, ...]:
    return tuple(
        Mark(one.id, one.name, "", "", "blank", one.max_points * 0, one.max_points)
        for one in problem.questions
    )


def _text(typed: Typed) -> str:
    return typed if isinstance(typed, str) else "; ".join(typed)


def _concerns(script: Script, chosen: dict[int, Counted]) -> Iterator[Note]:
    marks = {mark.part: mark for mark in script.marks}
    for found in chosen.values():
        work = found.work
        for part, typed in work.answers.items():
            claim = found.claim(part)
            if part not in marks and _text(typed).strip():
                detail = f"the sheet has no such part, so this was not marked: {excerpt(_text(typed))}"
                yield claim.note("unknown_part", detail, work.sheet, part)
            elif part in marks and marks[part].status == "unreadable":
                detail = f"“{excerpt(_text(typed))}” has no mark: {marks[part].read_as}"
                yield claim.note("unreadable_answer", detail, work.sheet, part)
    if script.is_blank:
        first = next(iter(chosen.values()))
        detail = "every answer is blank; it may be the unfilled file"
        yield first.latest.note("no_answers", detail, first.work.sheet)


def _missing(student: str, register: Register) -> Note:
    sheet = register.issued.get(student)
    return Note("missing", "no answers were found from this student", student, sheet.code if sheet else "")
