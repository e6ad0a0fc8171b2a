"""`overrides.csv`: the lecturer's own marks and comments. It is only ever read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from ..exercises.errors import ExgenError, suggest
from ..exercises.key import Key, Question
from ..exercises.tables import TITLE_ROWS, Row, heading, read_bytes, read_tables
from .marks import Mark
from .results import Script, figure
from .review import Note

_COLUMNS = ("student", "part", "points", "comment")
_EVERYONE = ("*", "all", "everyone")


@dataclass(frozen=True, slots=True)
class Override:
    student: str | None
    """An identifier or a sheet code. None is everyone."""
    part: str
    points: Decimal | None
    """None leaves the mark, and only adds the comment."""
    comment: str
    source: str

    @property
    def problem(self) -> int:
        return int(self.part[:-1])

    def ignored(self, cause: str) -> Note:
        return Note("override", f"not applied: {cause}", self.student or "*", "", self.part, self.source)


def read_overrides(path: Path, key: Key) -> list[Override | Note]:
    """A faulty row becomes a note. A faulty file is an error, since all its marks would revert."""
    try:
        tables = read_tables(read_bytes(path)) if path.exists() else []
    except ExgenError as error:
        raise ExgenError(f"{path}: {error}") from None
    if not tables:
        return []
    rows = tables[0].rows
    for start, header in enumerate(rows[:TITLE_ROWS]):
        titles = [heading(cell).replace("comments", "comment") for cell in header.cells]
        if set(_COLUMNS[:3]) <= set(titles):
            questions = {one.id: one for problem in key.problems for one in problem.questions}
            body = (row for row in rows[start + 1 :] if row.cells != header.cells)
            return [_override(row, titles, questions, f"{path.name}, row {row.number}") for row in body]
    raise ExgenError(f"{path}: the header is missing; the first line should be {','.join(_COLUMNS)}")


def overridden(script: Script, overrides: Sequence[Override]) -> Script:
    """Of several overrides for one part, the last counts."""
    if not overrides:
        return script

    def apply(mark: Mark) -> Mark:
        for override in overrides:
            if override.part == mark.part and override.points is None:
                mark = replace(mark, comment=f"{mark.comment} {override.comment}".strip())
            elif override.part == mark.part and override.points is not None:
                mark = replace(mark, status="overridden", points=override.points, comment=override.comment)
        return mark

    problems = (replace(marked, marks=tuple(map(apply, marked.marks))) for marked in script.problems)
    return replace(script, problems=tuple(problems))


def _override(row: Row, titles: list[str], questions: dict[str, Question], source: str) -> Override | Note:
    student, part, points, comment = (
        row.cell(titles.index(one)) if one in titles else "" for one in _COLUMNS
    )
    overflow = row.cells[len(titles) :]
    who = None if student.casefold() in _EVERYONE else str(student)
    override = Override(who, heading(part), None, ", ".join([comment, *overflow]), source)
    if not student:
        return replace(override, student="?").ignored("it names no student; write * for everyone")
    if override.part not in questions:
        return override.ignored(f"there is no part '{part}'; {suggest(part, questions)}")
    if (overflow and titles[-1] != "comment") or (points and comment.isdigit()):
        return override.ignored("a comma has split a cell; write 0.5 rather than 0,5, or use quotes")
    if not points:
        return override if comment else override.ignored("it has neither points nor a comment")
    most = questions[override.part].max_points
    if points.casefold() == "full":
        return replace(override, points=most)
    if not re.fullmatch(r"[0-9]{1,9}[.,]?|[0-9]{0,9}[.,][0-9]{1,15}", points) or (
        (value := Decimal(points.replace(",", "."))) > most
    ):
        return override.ignored(f"points must be `full` or a number from 0 to {figure(most)}, not '{points}'")
    return replace(override, points=value)
