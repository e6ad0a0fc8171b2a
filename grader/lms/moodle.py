"""Moodle's Responses report, in any language: a row an attempt, and two or three columns a question."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...exercises.errors import ExgenError
from ...exercises.roster import comparable, email_column, student_columns, student_in
from ...exercises.tables import TITLE_ROWS, Row, Table
from ..review import Note, excerpt
from ..submissions import Attempt, Submission, Work
from .reports import columns_with, points_in, repeated_problem, variant_in

RIGHT_ANSWERS_ONLY = (
    "Moodle's report has the right answers but not the students' own; under 'Show the' tick 'responses', "
    "press 'Show report' and download it again"
)
_NO_QUESTION_TEXT = (
    "Moodle's report does not say which variant each student drew; under 'Show the' tick 'question text', "
    "press 'Show report' and download it again"
)
_NO_CODES = "no question in Moodle's report starts with a variant code; was the quiz made by exgen?"
_NO_RESPONSES = "Moodle's report has no responses; under 'Show the' tick 'responses', and download it again"

# The label of the first box is in the student's language: `part 1: `, `partie 1 : `, `1. zatia: `.
_FIRST_LABEL = re.compile(r"([^\d:：;\n]{0,30})1([^\d:：;\n]{0,30}[:：])")
_RESPONSE = re.compile(rf"{_FIRST_LABEL.pattern}(?:.*; \1[2]\2|[^\n]*$)")
_TIME = re.compile(r"(?=.{0,60}$)(?=.*(?:\d{4}|\d/\d\d?/\d)).*\d[:.]\d\d(?!\.?\d)")
_OUT_OF = re.compile(r"[^\d\n]+/\s?(\d+(?:[.,]\d+)?)")
_MARK_OUT_OF = re.compile(r".*/\s?\d+(?:[.,]\d+)?")
_RIGHT_ANSWER = re.compile(r"right|richtig|corr?e[ct]|giusta|juist|rätt|正|标准|правиль", re.IGNORECASE)
_NOTHING = ("-", "")


@dataclass(frozen=True, slots=True)
class _Layout:
    who: dict[str, int]
    started: int | None
    grade: int | None
    out_of: str
    questions: list[int]
    """Each one's response is in the next column."""
    has_others: bool


def read_responses(table: Table, source: str) -> list[Submission | Note] | None:
    """None if the table is not such a report."""
    top = table.rows[:TITLE_ROWS]
    first = next((at for at, row in enumerate(table.rows) if any(map(_is_of_question, row.cells[3:]))), 0)
    # Students who never started, if they are listed, may come before the first attempt.
    headers = [row for row in top[:first] if len(row.cells) > 3 and "-" not in row.cells]
    if not headers:
        return None
    header = max(headers, key=lambda row: len(row.cells))
    rows = [row for row in table.rows if row.number > header.number and row.cells != header.cells]
    layout = _layout(header, rows)
    if layout is None:
        return None
    doubtful = _doubtful_rows(rows, layout)
    found = list(_attempts(rows, layout, doubtful, source))
    if layout.has_others:
        detail = "the quiz has questions that exgen did not write; they are not marked"
        found.append(Note("set_aside", detail, source=source))
    return found


def split_response(response: str, count: int) -> list[str | None] | None:
    """The text of each of `count` boxes, or None if the response does not have that many.

    Moodle escapes nothing, so a student may type a label. A box is None if it is then unclear what it holds.
    """
    first = _FIRST_LABEL.match(response)
    if first is None:
        return None
    labels = [f"; {first[1]}{number}{first[2]}" for number in range(2, count + 1)]
    earliest, latest = [(0, first.end())], [(len(response), len(response))]
    for label in labels:
        if (start := response.find(label, earliest[-1][1])) < 0:
            return None
        earliest.append((start, start + len(label)))
    for label in reversed(labels):
        start = response.rfind(label, 0, latest[0][0])
        latest.insert(0, (start, start + len(label)))
    if f"; {first[1]}{count + 1}{first[2]}" in response[earliest[-1][1] :]:
        return None
    earliest.append(latest[-1])
    latest.insert(0, earliest[0])
    return [
        response[earliest[at][1] : earliest[at + 1][0]].strip()
        if earliest[at : at + 2] == latest[at : at + 2]
        else None
        for at in range(count)
    ]


def _is_of_question(cell: str) -> bool:
    return bool(variant_in(cell) or _RESPONSE.match(cell))


def _layout(header: Row, rows: Sequence[Row]) -> _Layout | None:
    titles = header.cells
    columns = range(len(titles))
    # A bare code is an answer to a form's question, not a question's text.
    questions = [
        at for at in columns if any(len(row.cell(at)) > 20 and variant_in(row.cell(at)) for row in rows)
    ]
    responses = [at for at in columns if any(_RESPONSE.match(row.cell(at)) for row in rows)]
    lead = range(min([*questions, *responses], default=0))
    started = next(
        columns_with(_TIME, [row for row in rows if "-" not in row.cells[-1:]] or rows, lead), None
    )
    grade = next((at for at in lead if _OUT_OF.fullmatch(titles[at])), None)
    if grade is None and (started is None or len(lead) < started + 3):
        return None
    if not questions:
        has_text = any("_____" in cell for row in rows for cell in row.cells)
        raise ExgenError(_NO_CODES if has_text else _NO_QUESTION_TEXT)
    if any(at + 1 in questions or at + 1 == len(titles) for at in questions):
        raise ExgenError(_NO_RESPONSES)
    if any(_RIGHT_ANSWER.search(titles[at + 1]) for at in questions):
        raise ExgenError(RIGHT_ANSWERS_ONLY)
    last_lead = grade if started is None else max(started + 2, grade or 0)
    # One spare column before the questions is the overall feedback; another question would take two.
    before = [
        at for at in range((last_lead or 0) + 1, questions[0]) if not _MARK_OUT_OF.fullmatch(titles[at])
    ]
    ours = {at + offset for at in questions for offset in range(3)}
    has_others = len(before) > 1 or any(at not in ours for at in columns[questions[0] :])
    out_of = "" if grade is None else titles[grade].rpartition("/")[2].strip()
    return _Layout(_who(titles[: started or grade], rows), started, grade, out_of, questions, has_others)


def _who(titles: Sequence[str], rows: Sequence[Row]) -> dict[str, int]:
    who = student_columns(titles)
    if not {"first", "last"} <= who.keys():
        # The two names come first, whatever their titles.
        who = {kind: at for kind, at in who.items() if kind in ("id", "username", "email")}
        who |= {kind: at for at, kind in enumerate(("last", "first")) if at not in who.values()}
    if "email" not in who and (emails := email_column(rows)) is not None and emails not in who.values():
        who["email"] = emails
    return who


def _doubtful_rows(rows: Sequence[Row], layout: _Layout) -> set[int]:
    """Rows that may be one student's attempts, or may be different students'."""
    students = {row.number: student for row in rows if (student := student_in(row, layout.who))}
    counts = Counter(comparable(student.id) for student in students.values())
    names: defaultdict[str, set[str | None]] = defaultdict(set)
    for student in students.values():
        names[comparable(student.id)].add(student.name)
    return {
        number
        for number, student in students.items()
        if len(names[who := comparable(student.id)]) > 1 or (not student.identifiers and counts[who] > 1)
    }


def _attempts(
    rows: Sequence[Row], layout: _Layout, doubtful: set[int], source: str
) -> Iterator[Submission | Note]:
    for row in rows:
        asked = [at for at in layout.questions if row.cell(at) not in _NOTHING]
        if not asked:
            continue
        place, student = f"{source}, row {row.number}", student_in(row, layout.who)
        variants = {at: variant_in(row.cell(at)) for at in asked}
        work = tuple(
            Work(*variant, {}, response=row.cell(at + 1)) for at, variant in variants.items() if variant
        )
        if student is None:
            yield Note("unreadable_row", "not graded: the row names no student", source=place)
        elif fault := repeated_problem(work) or _fault(row, variants, doubtful):
            yield Note("unreadable_row", fault, student.id, source=place)
        else:
            ends = [at for at in (layout.grade, layout.started and layout.started + 1) if at]
            attempt = Attempt(
                started=row.cell(layout.started),
                is_finished=all(row.cell(at) != "-" for at in ends),
                out_of=points_in(layout.out_of),
                has_others=layout.has_others,
            )
            yield Submission(
                place,
                work,
                () if student.identifiers else (student.id,),
                student.identifiers,
                student.name,
                drawn=True,
                lms_points=points_in(row.cell(layout.grade)),
                lms="moodle",
                attempt=attempt,
            )


def _fault(row: Row, variants: dict[int, tuple[str, int] | None], doubtful: set[int]) -> str | None:
    if row.number in doubtful:
        return (
            "not graded: the report does not tell this student from another; "
            "have Moodle show ID numbers or usernames in reports"
        )
    if uncoded := [at for at, variant in variants.items() if variant is None]:
        return f"not graded: a question does not start with its variant code: {excerpt(row.cell(uncoded[0]))}"
    return None
