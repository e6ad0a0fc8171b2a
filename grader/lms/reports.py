"""What the readers of quiz reports share."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from ...exercises.codes import VARIANT_CODE
from ...exercises.tables import Row
from ..submissions import Work

_OPENING_CODE = re.compile(rf"[\W_]{{0,5}}(?=[A-Z])(?:{VARIANT_CODE.pattern})(?!\d)", re.IGNORECASE)
_POINTS = re.compile(r"-?\d{1,9}(?:[.,]\d{1,20})?")
_SAMPLE_ROWS = 200


def variant_in(question: str) -> tuple[str, int] | None:
    """The sheet and the problem that a question's text starts by naming."""
    found = _OPENING_CODE.match(question)
    return (found[1].upper(), int(found[2])) if found else None


def points_in(cell: str) -> Decimal | None:
    return Decimal(cell.replace(",", ".")) if _POINTS.fullmatch(cell) else None


def columns_with(pattern: re.Pattern[str], rows: Sequence[Row], columns: range) -> Iterator[int]:
    """Titles are translated, so a column is known by what it holds."""
    sample = rows[:_SAMPLE_ROWS]
    return (column for column in columns if any(pattern.match(row.cell(column)) for row in sample))


def repeated_problem(work: Sequence[Work]) -> str | None:
    """Why an attempt cannot be graded, if it has two variants of one problem."""
    seen: dict[tuple[str, int], Work] = {}
    for one in work:
        if seen.setdefault((one.sheet[:4], one.problem), one) is not one:
            return f"not graded: the attempt has two questions of problem {one.problem}; a quiz must draw one"
    return None
