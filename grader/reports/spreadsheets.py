"""`marks.csv`, `totals.csv`, `review.csv` and `totals.xlsx`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from pathlib import Path

from ...exercises.csvfile import write_texts
from ..results import Results, figure

Cell = str | Decimal


def marks_rows(results: Results) -> Iterator[Sequence[Cell]]:
    yield (
        "student",
        "sheet",
        "part",
        "name",
        "typed",
        "read_as",
        "status",
        "reason",
        "points",
        "max_points",
        "comment",
    )
    for script in results.scripts:
        for marked in script.problems:
            for mark in marked.marks:
                verdict = mark.status, " ".join(mark.reasons), mark.points, mark.max_points, mark.comment
                yield (
                    script.student.id,
                    marked.work.sheet,
                    mark.part,
                    mark.name,
                    mark.typed,
                    mark.read_as,
                    *verdict,
                )


def totals_rows(results: Results, pages: Mapping[str, str]) -> Iterator[Sequence[Cell]]:
    key = results.key
    most = key.max_points
    problems = (f"problem_{problem.number}" for problem in key.problems)
    yield "student", "name", "sheet", "points", "max_points", "percent", *problems, "feedback", "source"
    for script in results.scripts:
        student = script.student
        yield (
            *(student.id, student.name or "", " ".join(script.sheets)),
            *(script.points, most, round(100 * script.points / (most or 1), 1)),
            *(marked.points for marked in script.problems),
            pages[student.id],
            "; ".join(submission.source for submission in script.submissions),
        )


def review_rows(results: Results) -> Iterator[Sequence[Cell]]:
    yield "concern", "student", "sheet", "part", "source", "detail"
    for note in results.review:
        yield note.concern, note.student, note.sheet, note.part, note.source, note.detail


def parts_rows(results: Results) -> Iterator[Sequence[Cell]]:
    parts = (question.id for problem in results.key.problems for question in problem.questions)
    yield "student", *parts, "points", "max_points"
    most = results.key.max_points
    for script in results.scripts:
        yield script.student.id, *(mark.points for mark in script.marks), script.points, most


def write_csv(path: Path, rows: Iterable[Sequence[Cell]], *, is_quoted: bool = False) -> None:
    texts = ([figure(cell) if isinstance(cell, Decimal) else cell for cell in row] for row in rows)
    write_texts(path, texts, is_quoted=is_quoted)


def write_workbook(path: Path, worksheets: Mapping[str, Iterable[Sequence[Cell]]]) -> None:
    from xlsxwriter import Workbook

    with Workbook(path, {"constant_memory": True, "tmpdir": path.parent}) as book:
        # A fixed date, so that the same marks give the same bytes.
        book.set_properties({"created": datetime(2000, 1, 1)})
        bold = book.add_format({"bold": True, "bottom": 1})
        for name, rows in worksheets.items():
            sheet = book.add_worksheet(name)
            widths: dict[int, int] = {}
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if isinstance(cell, Decimal):
                        sheet.write_number(row, column, float(cell))
                    elif cell:
                        sheet.write_string(row, column, cell, None if row else bold)
                        widths[column] = max(widths.get(column, 6), min(len(cell), 80))
            for column, width in widths.items():
                sheet.set_column(column, column, width + 2)
            sheet.freeze_panes(1, 1)
