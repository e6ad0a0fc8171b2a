"""Canvas Classic's Student Analysis: a row an attempt, and two columns for each variant that was drawn."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from ...exercises.errors import ExgenError
from ...exercises.tables import TITLE_ROWS, Row, Table, heading
from ..review import Note
from ..submissions import Attempt, Submission, Work
from .reports import columns_with, points_in, repeated_problem, variant_in

_QUESTION = re.compile(r"\d+:\s")
_TIME = re.compile(r"\d{4}-\d\d-\d\d[ T]\d|\d\d?[/.]\d\d?[/.]\d+ +\d")
_BETWEEN_BOXES = re.compile(r"(?<!\\),")
# Name, id, section and section id come before the time.
_LEAST_LEAD = 4


def read_student_analysis(table: Table, source: str) -> list[Submission | Note] | None:
    """None if the table is not such a report."""
    header = next((row for row in table.rows[:TITLE_ROWS] if _question_columns(row)), None)
    if header is None:
        return None
    rows = [row for row in table.rows if row.number > header.number and row.cells != header.cells]
    questions = _question_columns(header)
    lead = range(questions[0])
    submitted = next(columns_with(_TIME, rows, lead), None)
    named = {heading(header.cells[at]): at for at in lead}
    if submitted is None and "sectionid" not in named:
        return None
    variants = {at: found for at in questions if (found := variant_in(header.cells[at].partition(":")[2]))}
    if not variants:
        raise ExgenError(
            "no question in Canvas's report starts with a variant code; was the quiz made by exgen?"
        )
    if not rows:
        raise ExgenError("Canvas's report has no attempts")
    if "id" not in named and (submitted or 0) < _LEAST_LEAD:
        raise ExgenError("Canvas's report names no students, as in an anonymous survey")
    columns = {"name": 0, "id": 1} | named
    if submitted is not None and submitted + 1 in lead:
        columns.setdefault("attempt", submitted + 1)
    has_others = any(points_in(header.cell(at + 1)) for at in questions if at not in variants)
    found = list(_attempts(header, rows, variants, columns, submitted, has_others, source))
    if has_others:
        detail = "the quiz has questions that exgen did not write; they are not marked"
        found.append(Note("set_aside", detail, source=source))
    return found


def split_response(response: str, count: int) -> list[str | None] | None:
    """The text of each of `count` boxes, or None if the response does not have that many."""
    boxes = _BETWEEN_BOXES.split(response) if response else [""] * count
    return [box.replace("\\,", ",").strip() for box in boxes] if len(boxes) == count else None


def _question_columns(header: Row) -> list[int]:
    """A question's text heads the answers, and its points head the next column."""
    return [
        at
        for at, title in enumerate(header.cells)
        if _QUESTION.match(title)
        and (points_in(header.cell(at + 1)) is not None or variant_in(title.partition(":")[2]))
    ]


def _attempts(
    header: Row,
    rows: Sequence[Row],
    variants: dict[int, tuple[str, int]],
    columns: dict[str, int],
    submitted: int | None,
    has_others: bool,
    source: str,
) -> Iterator[Submission | Note]:
    problems = {problem for _, problem in variants.values()}
    # The newest comes first, and attempts that cannot be told apart otherwise keep their order.
    for row in reversed(rows):
        place, name, user = f"{source}, row {row.number}", row.cell(columns["name"]), row.cell(columns["id"])
        drawn = [at for at in variants if row.cell(at) or row.cell(at + 1)]
        work = tuple(
            Work(*variants[at], {}, lms_points=points_in(row.cell(at + 1)), response=row.cell(at))
            for at in sorted(drawn, key=lambda at: variants[at][1])
        )
        if fault := _fault(row, header, user, work, problems):
            yield Note("unreadable_row", fault, name, source=place)
            continue
        sis_id, number = row.cell(columns.get("sisid")), row.cell(columns.get("attempt"))
        possible = [points for at in drawn if (points := points_in(header.cell(at + 1))) is not None]
        earned = [one.lms_points for one in work if one.lms_points is not None]
        yield Submission(
            place,
            work,
            account=({"sis_user_id": sis_id} if sis_id else {}) | {"canvas_id": user},
            name=name or None,
            drawn=True,
            lms_points=sum(earned, Decimal(0)) if len(earned) == len(work) else None,
            lms="canvas",
            attempt=Attempt(
                started=row.cell(submitted),
                number=int(number) if number.isdecimal() and len(number) < 6 else 0,
                out_of=sum(possible, Decimal(0)) if len(possible) == len(work) else None,
                has_others=has_others,
            ),
        )


def _fault(row: Row, header: Row, user: str, work: Sequence[Work], problems: set[int]) -> str | None:
    if len(row.cells) > len(header.cells):
        return "not graded: the row has more cells than the header"
    if not user.isdecimal():
        return "not graded: the row has no Canvas id"
    if absent := problems - {one.problem for one in work}:
        return f"not graded: no question of the attempt starts with a code of problem {min(absent)}"
    return repeated_problem(work)
